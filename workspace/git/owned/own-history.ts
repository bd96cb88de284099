import { isDeepStrictEqual } from 'node:util';
import { type BytePath, isRecord, pathsOf } from '../byte-path.js';
import { holdsPushed } from '../history/ancestry.js';
import type { History, Stash } from '../history/read-history.js';
import { withinReach } from '../history/restore-history.js';
import { differingPaths, type Staged, type StagedEntries, sameContent } from '../history/staged-entries.js';
import { historyAt, stagedAt } from '../store/compare.js';
import type { Snapshot } from '../store/snapshot.js';
import type { Store } from '../store/store.js';
import type { Repository } from '../work-tree.js';
import { ownRecords } from './own-records.js';

/** Git as it is at the end of a span, and as it would be without what the run did in it. */
export interface OwnHistory {
  readonly now: History;
  readonly without: History;
  /** The index without the run, and the paths in which that differs. It is not read when none can. */
  readonly staged: StagedEntries;
  readonly restaged: BytePath[];
  /** The run moved HEAD, and that must stay: it has been pushed or built on. */
  readonly isKept: boolean;
  /** The branch that the run itself was last on. */
  readonly ownBranch: string | null;
}

/** One step's part of the span. Without `git`, only what was staged of its own `paths` is its work. */
interface Move {
  readonly before: Snapshot;
  readonly after: Snapshot | undefined;
  readonly git: boolean;
  readonly paths: ReadonlySet<BytePath>;
}

/** Takes the run's moves back one by one, newest first, each as far as nobody has changed the same thing since. */
export async function ownHistory(store: Store, from: Snapshot, to?: Snapshot): Promise<OwnHistory | null> {
  const { repository } = store.tree;
  const moves = await movesOf(store, from, to);
  const now = await historyAt(store, to);
  if (!repository || !now || !from.history) return null;

  let [without, isKept] = [now, false];
  let ownBranch: string | null | undefined;
  let index: { now: StagedEntries; without: Map<BytePath, Staged> } | undefined;
  for (const { before, after, git, paths } of moves.toReversed()) {
    const [then, later] = [before.history, after ? after.history : now];
    if (!then || !later) continue;
    const wasAtItsEnd = samePlace(without, later);
    if (git) {
      without = await takenBack(repository, without, withinReach(repository, later, then), later);
      isKept ||= !samePlace(then, later) && samePlace(without, now) && !samePlace(without, then);
      if (then.branch !== later.branch && ownBranch === undefined) ownBranch = later.branch;
    }
    // The index follows HEAD, or it would stage the reverse of a commit that stays.
    if (then.indexStamp === later.indexStamp || !wasAtItsEnd || !samePlace(without, then)) continue;
    index ??= await stagedAt(store, to).then((entries) => ({ now: entries, without: new Map(entries) }));
    const [old, staged] = await Promise.all([stagedAt(store, before), stagedAt(store, after)]);
    for (const path of differingPaths(old, staged)) {
      if (!(git || paths.has(path)) || !sameContent(index?.without.get(path), staged.get(path))) continue;
      const entry = old.get(path);
      if (entry) index?.without.set(path, entry);
      else index?.without.delete(path);
    }
  }
  const restaged = index ? differingPaths(index.now, index.without) : [];
  return {
    now,
    without,
    staged: index?.without ?? new Map(),
    restaged: restaged.every(isRecord) ? [] : restaged,
    isKept,
    ownBranch: ownBranch === undefined ? from.history.branch : ownBranch,
  };
}

export const samePlace = (one: History, other: Pick<History, 'head' | 'branch'>): boolean =>
  one.head === other.head && one.branch === other.branch;

async function movesOf(store: Store, from: Snapshot, to: Snapshot | undefined): Promise<Move[]> {
  const records = await ownRecords(store, from, to);
  if (!records) return [{ before: from, after: to, git: true, paths: new Set() }];
  return records
    .filter(({ git, files }) => git || files.length > 0)
    .map(({ before, after, git, files, cutAtStart, cutAtEnd }) => ({
      before: cutAtStart ? from : store.load(before),
      after: cutAtEnd || after === undefined ? to : store.load(after),
      git,
      paths: new Set(pathsOf(files)),
    }));
}

async function takenBack(repository: Repository, now: History, before: History, after: History): Promise<History> {
  const branches = new Map(Object.entries(now.branches));
  const put = (name: string, commit: string | undefined): unknown =>
    commit ? branches.set(name, commit) : branches.delete(name);
  for (const name of Object.keys({ ...before.branches, ...after.branches })) {
    const isUntouchedSince = now.branches[name] === after.branches[name];
    if (isUntouchedSince && !(await holdsPushed(repository, name, before, after))) put(name, before.branches[name]);
  }

  const isBack = (name: string | null): boolean => name === null || branches.get(name) === before.branches[name];
  const goesBack = samePlace(now, after) && isBack(after.branch) && isBack(before.branch);
  if (!goesBack && now.branch) put(now.branch, now.branches[now.branch]);
  const { head, branch } = goesBack ? before : now;
  const isSameOperation = isDeepStrictEqual(operationOf(now), operationOf(after));
  return {
    ...(goesBack && isSameOperation ? before : now),
    head,
    branch,
    branches: Object.fromEntries(branches),
    stashes: stashesTakenBack(now.stashes, before.stashes, after.stashes),
    indexStamp: now.indexStamp,
  };
}

function stashesTakenBack(now: readonly Stash[], before: readonly Stash[], after: readonly Stash[]): readonly Stash[] {
  if (isDeepStrictEqual(now, after)) return before;
  const isIn = (list: readonly Stash[], { commit }: Stash): boolean => list.some((stash) => stash.commit === commit);
  const madeSince = now.filter((stash) => !isIn(after, stash) && !isIn(before, stash));
  return [...madeSince, ...before.filter((stash) => isIn(now, stash) || !isIn(after, stash))];
}

const operationOf = ({ operationFiles, operationRefs = {} }: History): unknown => [operationFiles, operationRefs];
