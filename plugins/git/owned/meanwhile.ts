import type { Workplace } from '../../../engine/actions/action-context.js';
import { withStore } from '../store/store.js';
import { busyAmong } from './busy-files.js';
import { sharesOf } from './own-files.js';
import { ownHistory } from './own-history.js';

export interface Meanwhile {
  readonly paths: string[];
  readonly busy: string[];
  readonly branch_moved: boolean;
}

/** What others have done since a snapshot. */
export function meanwhile(place: Workplace, since: string): Promise<Meanwhile> {
  return withStore(place, async (store) => {
    const start = store.load(since);
    const [{ others }, git] = await Promise.all([sharesOf(store, start), ownHistory(store, start)]);
    const paths = others.map(({ path }) => path);
    return {
      paths: paths.map((path) => store.tree.shown(path)),
      busy: [...busyAmong(store.tree.top, paths)].map((path) => store.tree.shown(path)).sort(),
      branch_moved: git !== null && git.ownBranch !== git.now.branch,
    };
  });
}
