// An editor's buffers take the place of their files, so that all that reads a playbook sees what is being typed.
import { AsyncLocalStorage } from 'node:async_hooks';
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessItFails } from '../errors/unless-it-fails.js';

/** Texts by the real paths of their files. Like those of `readText`, they have no BOM, and lines that end in LF. */
export type Unsaved = ReadonlyMap<string, string>;

const current = new AsyncLocalStorage<Unsaved>();

/** These texts hold for `work` and all that it awaits, and for nothing else in the process. */
export function withUnsaved<Result>(texts: Unsaved, work: () => Result): Result {
  return current.run(texts, work);
}

/** With links followed, as far as the path exists. */
export function realPathOf(path: string): string {
  const real = unlessItFails(() => realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)));
}

export function unsavedText(file: string): string | undefined {
  return current.getStore()?.get(realPathOf(file));
}

/** The names of a folder's unsaved files, which need not be on the disk yet. */
export function unsavedIn(folder: string): string[] {
  const files = [...(current.getStore()?.keys() ?? [])];
  return files.filter((file) => dirname(file) === realPathOf(folder)).map((file) => basename(file));
}
