import { countChanges, type FileChange, patchBetween, withoutSides } from '../../workspace/git/snapshots.js';
import { archivedChange } from './archive.js';
import { withLedgerUpToNow } from './ledger.js';
import type { StoredRun } from './run-store.js';

/** What a run's own steps have done to the files. */
export async function changesOf(run: StoredRun): Promise<{ files: FileChange[]; patch: Buffer }> {
  const history = run.history();
  const [first] = history.snapshots;
  if (!first) return { files: [], patch: Buffer.alloc(0) };
  const last = history.stop && history.snapshots.at(-1);
  if (run.header.batch) return { files: await filesChanged(run, first, last), patch: await patchOf(run, first, last) };
  const place = await withLedgerUpToNow(run.place, history);
  const span = { since: first, until: last, whose: 'own' } as const;
  const [files, patch] = await Promise.all([countChanges(place, span), patchBetween(place, span)]);
  return { files: files.map(withoutSides), patch };
}

export async function filesChanged(run: StoredRun, from: string, to?: string): Promise<FileChange[]> {
  if (run.header.batch) return archivedChange(run, from, to).files;
  return (await countChanges(run.place, { since: from, until: to })).map(withoutSides);
}

/** An item of a batch has only whole patches, so `paths` does not narrow those. */
export async function patchOf(run: StoredRun, from: string, to?: string, paths?: readonly string[]): Promise<Buffer> {
  if (run.header.batch) return Buffer.from(archivedChange(run, from, to).patch, 'base64');
  return patchBetween(run.place, { since: from, until: to }, { paths });
}
