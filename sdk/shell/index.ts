export { commandsIn, lastCommandOf, parses } from './commands.js';
export { makefileLines } from './makefile-lines.js';
export { changesTheShell, mayHideFailure, pipesToDisplay, type Stage, stagesOf } from './stages.js';
export { fixedWord as word, quote, type ShellWord as Word, shellText as textOf, valuesOf } from './words.js';
