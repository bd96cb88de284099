import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE_FOLDER } from '../../plugins/check/measure/run-job.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { dropRuns } from './drop-runs.js';
import type { RunStore, StoredRun } from './run-store.js';

export interface PruneOptions {
  readonly olderThanMs: number;
  /** So many of the newest runs stay, whatever their age. */
  readonly keep: number;
  /** Paused and interrupted runs go too, and can then be neither resumed nor undone. */
  readonly unfinished: boolean;
}

export function prunable(store: RunStore, { olderThanMs, keep, unfinished }: PruneOptions): StoredRun[] {
  const statuses = ['finished', 'undone', ...(unfinished ? ['paused', 'interrupted'] : [])];
  const runs = store.list();
  const old = runs
    .filter(({ header }) => !header.batch)
    .slice(keep)
    .filter((run) => Date.now() - Date.parse(run.header.started) >= olderThanMs)
    .filter((run) => statuses.includes(run.state().status) && !run.lock.liveOwner);
  const ids = new Set(old.map(({ id }) => id));
  // The items of a batch go with it.
  return runs.filter(({ id, header }) => ids.has(header.batch?.run ?? id));
}

export async function prune(store: RunStore, runs: readonly StoredRun[]): Promise<void> {
  for (const { place } of runs) for (const plugin of builtInPlugins) await plugin.discard?.(place);
  await dropRuns(store, runs);
  // A run that is still going may be using the checkers' caches.
  if (runs.length > 0 && !store.list().some(({ lock }) => lock.liveOwner))
    rmSync(join(store.directory, CACHE_FOLDER), { recursive: true, force: true });
}
