import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { entryAt } from '../../files/entry-at.js';
import { foldersOf, statter } from '../byte-path.js';
import { differences, historyAt, indexChanged } from '../store/compare.js';
import { withStore } from '../store/store.js';

/**
 * Of the paths that differ from the snapshot, those touched at or after a time, and `the index` and `HEAD` likewise.
 * `HEAD` stands for the branches and stashes too.
 * After a crash this tells later edits from those of the attempt that died.
 */
export function changedAfter(place: Workplace, snapshot: string, timeMs: number): Promise<string[]> {
  return withStore(place, async (store) => {
    const { tree } = store;
    const then = store.load(snapshot);
    const [changes, now] = await Promise.all([differences(store, then), historyAt(store)]);
    const stat = statter(tree.top);
    const touched = changes.filter(({ path }) => {
      const nearest = [path, ...foldersOf(path).reverse(), '.'].map(stat).find(Boolean);
      return (nearest?.ctimeMs ?? timeMs) >= timeMs;
    });
    const paths = touched.map(({ path }) => tree.shown(path));
    if (!tree.repository || !now) return paths;

    const { gitDirectory, commonDirectory } = tree.repository;
    const written = (...files: string[]): boolean => files.some((file) => (entryAt(file)?.ctimeMs ?? 0) >= timeMs);
    const moved = now.head !== then.history?.head || now.branch !== then.history?.branch;
    const headFiles = ['HEAD', 'logs/HEAD', 'reftable'].map((name) => join(gitDirectory, name));
    const refs = Object.keys({ ...then.history?.branches, ...now.branches }).filter(
      (name) => now.branches[name] !== then.history?.branches[name],
    );
    if (!isDeepStrictEqual(now.stashes, then.history?.stashes)) refs.push('refs/stash', 'logs/refs/stash');
    // A ref that is deleted leaves its mark on its folder.
    const refFiles = refs
      .flatMap((name) => [name, dirname(name), 'packed-refs', 'reftable'])
      .map((name) => join(commonDirectory, name));
    if ((moved && written(...headFiles)) || written(...refFiles)) paths.push('HEAD');
    if (written(join(gitDirectory, 'index')) && (await indexChanged(store, then, now))) paths.push('the index');
    return paths;
  });
}
