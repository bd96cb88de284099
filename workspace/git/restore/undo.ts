import type { Workplace } from '../../../engine/actions/action-context.js';
import { pathsOf } from '../byte-path.js';
import { anyPushed } from '../history/ancestry.js';
import { clearOwnLocks, editIndex } from '../history/locks.js';
import { operationIn } from '../history/operation.js';
import type { History } from '../history/read-history.js';
import { keepReachable, moveHistory, removedBy, withBranchesOf } from '../history/restore-history.js';
import { readStaged, type StagedEntries, sameContent, stageFrom } from '../history/staged-entries.js';
import { sharesOf } from '../owned/own-files.js';
import { type OwnHistory, ownHistory, samePlace } from '../owned/own-history.js';
import { historyAt, stagedAt } from '../store/compare.js';
import { sameEntry, statFiles, storeFiles } from '../store/entries.js';
import type { Snapshot } from '../store/snapshot.js';
import { type Store, withStore } from '../store/store.js';
import { type Repository, uninterruptible } from '../work-tree.js';
import { putBack } from './put-back.js';
import { type Restored, recoveryLine } from './recovery.js';

/** What becomes of the run's commits. They are kept once they are on a remote or HEAD has moved on. */
export type UndoCommits = 'none' | 'take_back' | 'keep';

export interface UndoPlan {
  /** What the run changed, and is not yet back as it was. */
  files: string[];
  /** Those of them that have been changed again since. */
  conflicts: string[];
  commits: UndoCommits;
}

/** What `undo` would do about the run between these snapshots. */
export function planUndo(
  place: Workplace,
  start: string,
  end: string,
  spared: readonly string[] = [],
): Promise<UndoPlan> {
  return withStore(place, async (store) => {
    const { changes, conflicts, commits } = await plan(store, store.load(start), store.load(end), spared);
    const { tree } = store;
    return { files: tree.allShown(pathsOf(changes)), conflicts: tree.allShown(pathsOf(conflicts)), commits };
  });
}

/** Takes back what a run did between these snapshots, conflicts included, and leaves `spared` and all other work alone. */
export function undo(
  place: Workplace,
  start: string,
  end: string,
  spared: readonly string[] = [],
): Promise<Restored & { commits: UndoCommits }> {
  return withStore(uninterruptible(place), async (store) => {
    const { repository, top } = store.tree;
    const [first, last] = [store.load(start), store.load(end)];
    const { changes, overlapping, commits, now, git } = await plan(store, first, last, spared);
    const target = commits === 'take_back' && now && git ? withoutRun(now, git) : now;
    const removed = now && target ? removedBy(now, target) : [];
    if (repository && now && git && target && commits !== 'keep' && now.head === last.history?.head) {
      clearOwnLocks(repository);
      await keepReachable(repository, removed);
      await unstageRun(repository, git, await stagedAt(store, last));
      await moveHistory(repository, now, target);
    }
    const saved = await putBack(store, first, changes);
    const files = changes.map(({ path }) => store.tree.shown(path));
    const left = store.tree.allShown(overlapping);
    return { files, saved, recover: recoveryLine(top, saved, removed, left), commits };
  });
}

async function plan(store: Store, first: Snapshot, last: Snapshot, spared: readonly string[]) {
  const [{ own, overlapping }, git, now] = await Promise.all([
    sharesOf(store, first, last),
    ownHistory(store, first, last),
    historyAt(store),
  ]);
  const theirs = new Set(spared);
  const made = own.filter(({ path }) => !theirs.has(store.tree.shown(path)));
  const paths = pathsOf(made);
  const current = await storeFiles(store, statFiles(store, paths));
  const changes = made.filter(({ path, before }) => !sameEntry(current.get(path), before));
  const conflicts = changes.filter(({ path, after }) => !sameEntry(current.get(path), after));
  const { repository } = store.tree;
  const commits: UndoCommits = repository && now && git ? await fateOfCommits(repository, git, now) : 'none';
  return { changes, overlapping, conflicts, commits, now, git };
}

async function fateOfCommits(repository: Repository, git: OwnHistory, now: History): Promise<UndoCommits> {
  const { without: start, now: end, isKept } = git;
  if (isKept) return 'keep';
  if (samePlace(start, end) || samePlace(start, now)) return 'none';
  const startMoved = start.branch !== null && now.branches[start.branch] !== end.branches[start.branch];
  if (!samePlace(end, now) || startMoved || (await operationIn(repository))) return 'keep';
  const tips = [end.head, start.branch && end.branches[start.branch]];
  const known = [start.head, end.branch && start.branches[end.branch]];
  return (await anyPushed(repository.git, tips, known)) ? 'keep' : 'take_back';
}

function withoutRun(now: History, { without: start, now: end }: OwnHistory): History {
  // A merge that the run concluded is in progress again.
  return { ...start, stashes: now.stashes, branches: withBranchesOf(now, start, [start.branch, end.branch]) };
}

/** Puts back the index entries that the run changed, except where something else has been staged since. */
async function unstageRun(repository: Repository, own: OwnHistory, after: StagedEntries): Promise<void> {
  const { staged: before, restaged: changed } = own;
  if (changed.length === 0) return;
  await editIndex(repository, async (git) => {
    const staged = await readStaged(git);
    const untouched = changed.filter((path) => sameContent(staged.get(path), after.get(path)));
    await stageFrom(git, untouched, before);
  });
}
