import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { NOTHING } from '../../../engine/actions/ownership.js';
import { pathsOf } from '../byte-path.js';
import { commitTree } from '../commit/commit-tree.js';
import { clearOwnLocks, editIndex } from '../history/locks.js';
import type { History } from '../history/read-history.js';
import { keepReachable, moveHistory, type Removed, removedBy } from '../history/restore-history.js';
import { copyIndex, differingPaths, stageFrom } from '../history/staged-entries.js';
import { busyAmong } from '../owned/busy-files.js';
import { type Shares, sharesOf } from '../owned/own-files.js';
import { type OwnHistory, ownHistory } from '../owned/own-history.js';
import { differences, reversed, stagedAt } from '../store/compare.js';
import type { Snapshot } from '../store/snapshot.js';
import { type Store, withStore } from '../store/store.js';
import { take } from '../store/take.js';
import { type Repository, uninterruptible } from '../work-tree.js';
import { Overtaken, putBack, putBackUnlessChanged } from './put-back.js';
import { type Restored, recoveryLine } from './recovery.js';

export interface RestoreOptions {
  /** Restores just these files and folders, whoever changed them. By default, what the run changed. */
  readonly paths?: readonly string[];
  /** Whether the index, HEAD, branches and stashes go back too. By default they do, unless `paths` is given. */
  readonly history?: boolean;
  /** Takes a snapshot first, if any file is to be rewritten, and gives this its id. */
  readonly onReplacing?: (snapshot: string) => void;
  /** Leaves out how to get the replaced files back, unless someone wrote to one meanwhile. */
  readonly quiet?: boolean;
}

/** A file that is saved during a restore is merged again. After that it is replaced, and its copy is all that is left. */
const MOST_TRIES = 4;

const NOBODY = {
  GIT_AUTHOR_NAME: 'fixbook',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'fixbook',
  GIT_COMMITTER_EMAIL: '',
};

/** Takes back what the run did since a snapshot, having saved it. After a crash, running it again finishes the job. */
export function restoreSnapshot(
  place: Workplace,
  id: string,
  options: RestoreOptions = {},
): Promise<Restored & { left: string[] }> {
  const { paths, history = paths === undefined, onReplacing } = options;
  return withStore(uninterruptible(place), async (store) => {
    const { tree } = store;
    const snapshot = store.load(id);
    const present = await place.ownership?.claim(place.root, NOTHING);
    const findShares = (): Promise<Shares> =>
      paths ? chosenChanges(store, snapshot, paths) : sharesOf(store, snapshot);
    let [{ own, overlapping }, git] = await Promise.all([findShares(), history ? ownHistory(store, snapshot) : null]);
    const movesGit = git !== null && (git.restaged.length > 0 || !isDeepStrictEqual(git.now, git.without));
    if (onReplacing && own.length > 0) onReplacing(present ?? (await take(store)));
    place.ownership?.revise(place.root, { paths: [], git: movesGit });
    // History goes first: someone else's lock then stops the restore before any file is touched.
    const removed = git ? await restoreHistory(store, snapshot, git) : [];

    for (let tries = 1; ; tries++) {
      // What it writes next would go to a file that no longer has a name.
      const busy = busyAmong(tree.top, pathsOf(own));
      const changes = own.filter(({ path }) => !busy.has(path));
      const files = tree.allShown(pathsOf(changes));
      const claim = { paths: files, git: movesGit };
      try {
        const write = tries < MOST_TRIES ? putBackUnlessChanged : putBack;
        const saved = await write(store, snapshot, changes, () => place.ownership?.revise(place.root, claim));
        place.ownership?.revise(place.root, { ...claim, wrote: changes.map(reversed) });
        const left = tree.allShown([...new Set([...overlapping, ...busy])]);
        const shown = options.quiet && tries === 1 ? null : saved;
        return { files, saved, left, recover: recoveryLine(tree.top, shown, removed, left) };
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
        place.ownership?.revise(place.root, { ...claim, paths: [] });
        ({ own, overlapping } = await findShares());
      }
    }
  });
}

async function chosenChanges(store: Store, snapshot: Snapshot, paths: readonly string[]): Promise<Shares> {
  const chosen = store.tree.selector(paths);
  const own = (await differences(store, snapshot)).filter(({ path }) => chosen(path));
  return { own, others: [], overlapping: [] };
}

async function restoreHistory(store: Store, snapshot: Snapshot, git: OwnHistory): Promise<Removed[]> {
  const { repository } = store.tree;
  if (!repository) return [];
  const { now, without, staged, restaged } = git;
  clearOwnLocks(repository);
  const removed = [
    ...removedBy(now, without),
    ...(restaged.length > 0 ? await stagedWork(store, repository, now) : []),
  ];
  await keepReachable(repository, removed);
  if (restaged.length > 0) {
    // The index itself also holds what no listing of it does, such as an intent to add.
    const isAsThen = differingPaths(staged, await stagedAt(store, snapshot)).length === 0;
    await editIndex(repository, (index, file) =>
      isAsThen ? copyIndex(snapshot.userIndex, file) : stageFrom(index, restaged, staged),
    );
  }
  await moveHistory(repository, now, without);
  return removed;
}

/** What is staged may be in no file and no commit, so it is made into one. Git cannot do that during a conflict. */
async function stagedWork(store: Store, { git, gitDirectory }: Repository, { head }: History): Promise<Removed[]> {
  const copy = store.scratchPath();
  copyIndex(join(gitDirectory, 'index'), copy);
  const written = await git.withIndex(copy).attempt(['write-tree']);
  const tree = written.stdout.trim();
  if (!written.ok || (head && tree === (await git.text(['rev-parse', `${head}^{tree}`])))) return [];
  const unsigned = git.withEnvironment(NOBODY).withConfig('commit.gpgSign=false');
  return [{ commit: await commitTree(unsigned, tree, head, 'Staged before a restore\n'), label: 'the index' }];
}
