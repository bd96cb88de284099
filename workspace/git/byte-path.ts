import type { Stats } from 'node:fs';
import { entryAt } from '../files/entry-at.js';

/**
 * A path from the top of a work tree, one character for each byte. File names need not be UTF-8, and in this form
 * they pass through maps, JSON and git unharmed.
 */
export type BytePath = string;

export const toBytes = (text: string): BytePath => Buffer.from(text).toString('latin1');
export const toText = (path: BytePath): string => Buffer.from(path, 'latin1').toString();

/** The absolute path, for `node:fs`. */
export function under(folder: string, path: BytePath): Buffer {
  return Buffer.from(`${toBytes(folder)}/${path}`, 'latin1');
}

/** The folders above a path, outermost first, without the top. */
export function foldersOf(path: BytePath): BytePath[] {
  return [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index));
}

/** The run's own records, which are never stored, restored, diffed or committed. */
export function isRecord(path: BytePath): boolean {
  return /(^|\/)\.fixbook\/(issues|runs)\//.test(path);
}

/** An `lstat` that, like git, finds nothing beyond a symlink. It remembers folders, so use it for one pass only. */
export function statter(top: string): (path: BytePath) => Stats | undefined {
  const real = new Map<BytePath, boolean>();
  const isReal = (folder: BytePath): boolean => {
    if (!real.has(folder)) real.set(folder, entryAt(under(top, folder))?.isDirectory() ?? false);
    return real.get(folder) === true;
  };
  return (path) => (foldersOf(path).every(isReal) ? entryAt(under(top, path)) : undefined);
}

/** Whether git could store it. Sockets, pipes and folders are not content. */
export function isContent(stats: Stats | undefined): stats is Stats {
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

export const pathsOf = (files: readonly { readonly path: BytePath }[]): BytePath[] => files.map(({ path }) => path);
