import type { shell } from '../../../../sdk/index.js';

export interface Syntax {
  /** Options that take no value, or take it only after `=`. */
  readonly flags: readonly string[];
  readonly valued: readonly string[];
  /** After so many words that are no options, the rest are for the command that it runs. */
  readonly stopsAfter?: (words: readonly string[]) => boolean;
}

export interface Options {
  readonly words: readonly string[];
  /** What follows `--`, or the word at which it stops. */
  readonly rest: readonly shell.Word[];
  has(...names: string[]): boolean;
  values(...names: string[]): string[];
}

/** Reads a runner's arguments. Null for an option that is not known, since that may change what is run. */
export function readOptions(args: readonly shell.Word[], { flags, valued, stopsAfter }: Syntax): Options | null {
  const words: string[] = [];
  const given: [name: string, value: string][] = [];
  let at = 0;
  for (; at < args.length && args[at]?.value !== '--' && !stopsAfter?.(words); at++) {
    const { value, isFixed } = args[at] as shell.Word;
    // An unquoted pattern, such as lint:*, matches no file and reaches the runner as it is.
    if (!isFixed && /[$`]/.test(value)) return null;
    const [name = '', attached] = value.split(/=(.*)/s);
    if (!value.startsWith('-')) words.push(value);
    else if (flags.includes(name)) given.push([name, attached ?? '']);
    else if (valued.includes(name)) given.push([name, attached ?? args[++at]?.value ?? '']);
    else return null;
  }
  const values = (...names: string[]): string[] =>
    given.flatMap(([name, value]) => (names.includes(name) ? [value] : []));
  return {
    words,
    rest: args.slice(args[at]?.value === '--' ? at + 1 : at),
    values,
    has: (...names) => values(...names).length > 0,
  };
}
