import { changesBetween, type FileChange, patchBetween } from '../../plugins/git/snapshots.js';
import { archivedChange } from './archive.js';
import type { StoredRun } from './run-store.js';

/** What a run did to the files. For one that is running or was killed, that is everything since it began. */
export async function changesOf(run: StoredRun): Promise<{ files: FileChange[]; patch: Buffer }> {
  const { snapshots, stop } = run.history();
  const [first] = snapshots;
  if (!first) return { files: [], patch: Buffer.alloc(0) };
  const last = stop && snapshots.at(-1);
  const [files, patch] = await Promise.all([filesChanged(run, first, last), patchOf(run, first, last)]);
  return { files, patch };
}

export async function filesChanged(run: StoredRun, from: string, to?: string): Promise<FileChange[]> {
  return (run.header.batch ? archivedChange(run, from, to) : await changesBetween(run.place, from, to)).files;
}

/** An item of a batch has only whole patches, so `paths` does not narrow those. */
export async function patchOf(run: StoredRun, from: string, to?: string, paths?: readonly string[]): Promise<Buffer> {
  if (run.header.batch) return Buffer.from(archivedChange(run, from, to).patch, 'base64');
  return patchBetween(run.place, from, to, paths);
}
