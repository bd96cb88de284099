import type { Workplace } from '../../../engine/actions/action-context.js';
import { type BytePath, statter } from '../byte-path.js';
import { lookSince } from '../store/compare.js';
import { withStore } from '../store/store.js';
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
    const [{ changes, touched }, git] = await Promise.all([lookSince(store, start), ownHistory(store, start)]);
    const paths = (await divide(store, changes, records)).others.map(({ path }) => path);
    const explained = new Set([...changes, ...(records ?? []).flatMap(({ files }) => files)].map(({ path }) => path));
    const written = records ? writtenAfter(store.tree.top, touched, start.takenAt) : [];
    return {
      paths: shown(paths),
      rewritten: shown(written.filter((path) => !explained.has(path))),
      busy: shown(busyAmong(store.tree.top, paths)),
      branch_moved: git !== null && git.ownBranch !== git.now.branch,
    };
  });
}

function writtenAfter(top: string, paths: readonly BytePath[], time: number): BytePath[] {
  const stat = statter(top);
  return paths.filter((path) => {
    const stats = stat(path);
    return stats !== undefined && Math.min(stats.mtimeMs, stats.ctimeMs) > time + 1;
  });
}
