export { makefileLines } from './makefile-lines.js';
export { changesTheShell, mayHideFailure, pipesToDisplay, type Stage, stagesOf } from './stages.js';
export {
  commandsIn,
  fixedWord as word,
  lastCommandOf,
  parses,
  quote,
  type ShellWord as Word,
  shellText as textOf,
  valuesOf,
} from './words.js';
