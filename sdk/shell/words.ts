import { shellWord } from '../../engine/data/shell-word.js';

export interface ShellWord {
  /** Without its quotes. */
  readonly value: string;
  readonly text: string;
  /** It has no glob, variable or substitution, so `value` is what the program gets. */
  readonly isFixed: boolean;
}

/** An argument list as a person would type it, and as a shell reads it back. */
export function quote(argv: readonly string[]): string {
  return argv.map(shellWord).join(' ');
}

export const fixedWord = (value: string): ShellWord => ({ value, text: quote([value]), isFixed: true });
export const valuesOf = (words: readonly ShellWord[]): string[] => words.map(({ value }) => value);
export const shellText = (words: readonly ShellWord[]): string => words.map(({ text }) => text).join(' ');
