import { changesBetween, type FileChange, patchBetween } from '../../plugins/git/snapshots.js';
import type { StoredRun } from './run-store.js';

/** What a run did to the files. For one that is running or was killed, that is everything since it began. */
export async function changesOf(run: StoredRun): Promise<{ files: FileChange[]; patch: Buffer }> {
  const { snapshots, stop } = run.history();
  const [first] = snapshots;
  if (!first) return { files: [], patch: Buffer.alloc(0) };
  const last = stop && snapshots.at(-1);
  const [{ files }, patch] = await Promise.all([
    changesBetween(run.place, first, last),
    patchBetween(run.place, first, last),
  ]);
  return { files, patch };
}
