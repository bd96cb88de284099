import type { Workplace } from '../../../engine/actions/action-context.js';
import { type BytePath, statter } from '../byte-path.js';
import { differences } from '../store/compare.js';
import { listTouched } from '../store/scan.js';
import type { Snapshot } from '../store/snapshot.js';
import { type Store, withStore } from '../store/store.js';
import { busyAmong } from './busy-files.js';
import { divide } from './own-files.js';
import { ownHistory } from './own-history.js';
import { ownRecords } from './own-records.js';

export interface Meanwhile {
  readonly paths: string[];
  readonly rewritten: string[];
  readonly busy: string[];
  readonly branch_moved: boolean;
}

/** What others have done since a snapshot. */
export function meanwhile(place: Workplace, since: string): Promise<Meanwhile> {
  return withStore(place, async (store) => {
    const shown = (list: Iterable<BytePath>): string[] => [...list].map((path) => store.tree.shown(path)).sort();
    const start = store.load(since);
    const records = await ownRecords(store, start);
    const [changes, git] = await Promise.all([differences(store, start), ownHistory(store, start)]);
    const paths = (await divide(store, changes, records)).others.map(({ path }) => path);
    const explained = new Set([...changes, ...(records ?? []).flatMap(({ files }) => files)].map(({ path }) => path));
    const written = records ? await writtenSince(store, start) : [];
    return {
      paths: shown(paths),
      rewritten: shown(written.filter((path) => !explained.has(path))),
      busy: shown(busyAmong(store.tree.top, paths)),
      branch_moved: git !== null && git.ownBranch !== git.now.branch,
    };
  });
}

async function writtenSince(store: Store, { filesIndex, takenAt }: Snapshot): Promise<BytePath[]> {
  const stat = statter(store.tree.top);
  return [...(await listTouched(store, filesIndex)).keys()].filter((path) => {
    const stats = stat(path);
    return stats !== undefined && Math.min(stats.mtimeMs, stats.ctimeMs) > takenAt + 1;
  });
}
