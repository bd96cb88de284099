import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { clearOwnLocks, editIndex } from '../history/locks.js';
import type { History } from '../history/read-history.js';
import { keepReachable, moveHistory, type Removed, removedBy, withinReach } from '../history/restore-history.js';
import { copyIndex } from '../history/staged-entries.js';
import { differences, historyAt, indexChanged } from '../store/compare.js';
import type { Snapshot } from '../store/snapshot.js';
import { type Store, withStore } from '../store/store.js';
import { take } from '../store/take.js';
import { type Repository, uninterruptible } from '../work-tree.js';
import { putBack } from './put-back.js';
import { type Restored, recoveryLine } from './recovery.js';

export interface RestoreOptions {
  /** Restores only these files and folders. */
  readonly paths?: readonly string[];
  /** Whether the index, HEAD, branches and stashes go back too. By default they do, unless `paths` is given. */
  readonly history?: boolean;
  /** Takes a snapshot first, if any file is to be rewritten, and gives this its id. */
  readonly onReplacing?: (snapshot: string) => void;
}

const NOBODY = {
  GIT_AUTHOR_NAME: 'fixbook',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'fixbook',
  GIT_COMMITTER_EMAIL: '',
};

/** Goes back to a snapshot, having saved what that removes. After a crash, running it again finishes the job. */
export function restoreSnapshot(place: Workplace, id: string, options: RestoreOptions = {}): Promise<Restored> {
  const { paths, history = paths === undefined, onReplacing } = options;
  return withStore(uninterruptible(place), async (store) => {
    const { tree } = store;
    const snapshot = store.load(id);
    const chosen = tree.selector(paths);
    const [all, now] = await Promise.all([differences(store, snapshot), history ? historyAt(store) : null]);
    const changes = all.filter(({ path }) => chosen(path));
    if (onReplacing && changes.length > 0) onReplacing(await take(store));
    // History goes first: someone else's lock then stops the restore before any file is touched.
    const removed = now ? await restoreHistory(store, snapshot, now) : [];
    const saved = await putBack(store, snapshot, changes);
    return {
      files: changes.map(({ path }) => tree.shown(path)),
      saved,
      recover: recoveryLine(tree.top, saved, removed),
    };
  });
}

async function restoreHistory(store: Store, snapshot: Snapshot, now: History): Promise<Removed[]> {
  const { repository } = store.tree;
  if (!repository || !snapshot.history) return [];
  clearOwnLocks(repository);
  const target = withinReach(repository, now, snapshot.history);
  const restage = await indexChanged(store, snapshot, now);
  const removed = [...removedBy(now, target), ...(restage ? await stagedWork(store, repository, now) : [])];
  await keepReachable(repository, removed);
  if (restage) await editIndex(repository, (_, file) => copyIndex(snapshot.userIndex, file));
  await moveHistory(repository, now, target);
  return removed;
}

/** What is staged may be in no file and no commit, so it is made into one. Git cannot do that during a conflict. */
async function stagedWork(store: Store, { git, gitDirectory }: Repository, { head }: History): Promise<Removed[]> {
  const copy = store.scratchPath();
  copyIndex(join(gitDirectory, 'index'), copy);
  const written = await git.withIndex(copy).attempt(['write-tree']);
  const tree = written.stdout.trim();
  if (!written.ok || (head && tree === (await git.text(['rev-parse', `${head}^{tree}`])))) return [];
  const args = ['commit-tree', '--no-gpg-sign', '-m', 'Staged before a restore', ...(head ? ['-p', head] : []), tree];
  return [{ commit: await git.withEnvironment(NOBODY).text(args), label: 'the index' }];
}
