import { parse } from 'unbash';
import { commandsUnder, wordsOf } from './tree.js';
import type { ShellWord } from './words.js';

/** Whether some text is whole: it leaves no quote, bracket or block open. */
export const parses = (text: string): boolean => !parse(text).errors?.length;

/**
 * The words of the command that an argument would reach if it were added to some text, each with its place there. None
 * after a pipe, a comment or a block, or where the command runs only when another has failed.
 */
export function lastCommandOf(text: string): (ShellWord & { readonly start: number })[] {
  const { commands, errors } = parse(text);
  const list = commands.at(-1)?.command;
  const chained = list?.type === 'AndOr' && !list.operators.includes('||') ? list.commands.at(-1) : list;
  // `time jest` is a pipeline of one.
  const last = chained?.type === 'Pipeline' && chained.commands.length === 1 ? chained.commands[0] : chained;
  if (errors?.length || last?.type !== 'Command' || !last.name || last.end !== text.trimEnd().length) return [];
  const nodes = [last.name, ...last.args];
  return wordsOf(last).map((word, index) => ({ ...word, start: nodes[index]?.pos ?? 0 }));
}

/** The words of every simple command in some text, however deep it lies. */
export function commandsIn(text: string): ShellWord[][] {
  return commandsUnder(parse(text))
    .map(wordsOf)
    .filter((words) => words.length > 0);
}
