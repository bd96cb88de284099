import { dirname } from 'node:path';
import { groupBy } from '../../../sdk/index.js';
import { toBytes, toText } from '../../../workspace/git/byte-path.js';
import { withStore } from '../../../workspace/git/store/store.js';
import type { Adapter } from '../adapter.js';
import { bubblewrapped, noSandbox } from './bubblewrap.js';
import { type Mount, mountsOf } from './mounts.js';
import { openedPaths } from './opened-paths.js';
import { readOnlyPaths } from './read-only-paths.js';

/** bubblewrap takes 9,000 arguments, and a mount is three. The rest is left for the agent's own. */
const MOST_MOUNTS = 2900;

/** The same agent, with every program that it starts in a sandbox. `snapshot` is the tree as the attempt began. */
export function confined(adapter: Adapter, snapshot: string): Adapter {
  return async (request, settings, place) => {
    const mounts = await withStore(place, async (store) => {
      const { top } = store.tree;
      const opened = openedPaths(settings, place.root, top);
      const workTree = { path: toBytes(top), isWritable: request.mode === 'edit' };
      return mountsOf({ workTree, opened, ...(await readOnlyPaths(store, snapshot, request.protectedPaths, opened)) });
    });
    if (mounts.length > MOST_MOUNTS) throw tooMany(mounts);
    const { root, storeDirectory, runDirectory, runId, exec } = place;
    return adapter(request, settings, { root, storeDirectory, runDirectory, runId, exec: bubblewrapped(exec, mounts) });
  };
}

function tooMany(mounts: readonly Mount[]): Error {
  const byFolder = [...groupBy(mounts, ({ path }) => dirname(path))];
  const [fullest = '', inIt = []] = byFolder.sort(([, one], [, other]) => other.length - one.length)[0] ?? [];
  return noSandbox(
    `the ignored and protected files need ${mounts.length} mounts, and bubblewrap takes ${MOST_MOUNTS}.`,
    `A whole folder needs only one: ignore or protect folders, or remove build products. ${toText(fullest)} has ${inIt.length}.`,
  );
}
