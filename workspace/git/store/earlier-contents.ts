import type { Workplace } from '../../../engine/actions/action-context.js';
import { sharesOf } from '../owned/own-files.js';
import { contentOf } from './entries.js';
import { withStore } from './store.js';

export interface EarlierContents {
  /** What each file held at the snapshot, or null where there was none. */
  readonly files: ReadonlyMap<string, Buffer | null>;
  /** When the run took its first snapshot. */
  readonly runStartedAt: number;
}

/** Those of the `chosen` files that the run has changed since a snapshot. With none, it costs one look at the work tree. */
export function earlierContents(
  place: Workplace,
  snapshot: string,
  chosen: (path: string) => boolean,
): Promise<EarlierContents> {
  return withStore(place, async (store) => {
    const files = new Map<string, Buffer | null>();
    for (const { path, before } of (await sharesOf(store, store.load(snapshot))).own) {
      const shown = store.tree.shown(path);
      if (!chosen(shown)) continue;
      files.set(shown, before ? await contentOf(store, before) : null);
    }
    return { files, runStartedAt: store.load(store.firstOfRun() ?? snapshot).takenAt };
  });
}
