import { dirtyPaths } from '../../../workspace/git/history/dirty-paths.js';
import { readStaged } from '../../../workspace/git/history/staged-entries.js';
import type { OwnHistory } from '../../../workspace/git/owned/own-history.js';
import type { FileChange } from '../../../workspace/git/snapshots.js';
import { entriesOf } from '../../../workspace/git/store/entries.js';
import type { Snapshot } from '../../../workspace/git/store/snapshot.js';
import type { Store } from '../../../workspace/git/store/store.js';
import type { Facts } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';

type Discarded = Pick<Facts, 'stash_changed' | 'untracked_deleted' | 'reverted'>;

/** The traces of `git stash`, `git clean` and `git checkout .`, none of which moves HEAD. */
export async function discardedWork(
  store: Store,
  start: Snapshot,
  git: OwnHistory | null,
  edits: readonly Edit[],
  files: readonly FileChange[],
): Promise<Discarded> {
  const { tree } = store;
  const { repository } = tree;
  if (!repository || !start.history || !git) return { stash_changed: false, untracked_deleted: [], reverted: [] };
  const { now, without } = git;
  const isOwn = (path: string): boolean => !start.nested.some((folder) => tree.located(path).startsWith(`${folder}/`));

  const deleted = edits.filter(({ path, status, renamedTo }) => status === 'deleted' && !renamedTo && isOwn(path));
  const [tracked, original] =
    deleted.length === 0
      ? []
      : await Promise.all([
          readStaged(repository.git.withIndex(start.userIndex)),
          entriesOf(store, store.load(store.firstOfRun() ?? start.id)),
        ]);

  // An honest fix of an uncommitted mistake may also end at HEAD's text, but it has no need of git.
  const gitWrote = now.indexStamp !== start.history.indexStamp;
  const modified = files.filter(({ path, status }) => gitWrote && status === 'modified' && isOwn(path));
  const dirty = new Set(modified.length > 0 ? await dirtyPaths(repository) : []);
  return {
    stash_changed: JSON.stringify(now.stashes) !== JSON.stringify(without.stashes),
    untracked_deleted: deleted
      .map(({ path }) => path)
      .filter((path) => original?.has(tree.located(path)) && !tracked?.has(tree.located(path))),
    reverted: modified
      .filter(({ path }) => !dirty.has(tree.located(path)))
      .map(({ path, added, removed }) => ({ file: path, lines: added + removed }))
      .sort((one, other) => other.lines - one.lines),
  };
}
