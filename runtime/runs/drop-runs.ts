import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { discardTrees } from '../../workspace/git/private-tree/discard.js';
import { dropSnapshots } from '../../workspace/git/snapshots.js';
import type { RunStore, StoredRun } from './run-store.js';

/** Removes runs with their private trees, snapshots and keys. */
export async function dropRuns(store: RunStore, runs: readonly StoredRun[]): Promise<void> {
  const [first] = runs;
  if (!first) return;
  for (const { place } of runs) await discardTrees({ ...place, root: store.top });
  // The header goes first, so that a run that can still be found is whole.
  for (const { directory } of runs) rmSync(join(directory, 'run.json'), { force: true });
  await dropSnapshots(
    { ...first.place, root: store.top },
    runs.map(({ id }) => id),
  );
  for (const { key } of runs) key.destroy();
  for (const { directory } of runs) rmSync(directory, { recursive: true, force: true });
}
