import { glob } from '../../engine/expressions/text-functions.js';

/** A glob that starts with `**` reaches above the project's root too. */
export function isAmong(path: string, globs: readonly string[]): boolean {
  return glob(path, globs) || (path.startsWith('../') && glob(path.replace(/^(\.\.\/)+/, '_/'), globs));
}

/** The globs, and what is in the folders that they match. */
export function withContents(globs: readonly string[]): string[] {
  return globs
    .map((one) => one.replace(/^(!?)\.?\//, '$1').replace(/\/$/, ''))
    .flatMap((one) => (one === '.' || one === '' ? '**' : [one, `${one}/**`]));
}

export const isWithin = (path: string, globs: readonly string[]): boolean => isAmong(path, withContents(globs));
