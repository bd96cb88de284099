import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Repository } from '../work-tree.js';
import { writeRefs } from './locks.js';
import { moveOperation } from './operation.js';
import { type History, type Stash, shortName } from './read-history.js';

/** A commit that going back would make unreachable. */
export interface Removed {
  readonly commit: string;
  readonly label: string;
}

/** Outside refs/, so that no push can send it. Its reflog keeps commits from `git gc`. */
const KEEPER = 'FIXBOOK_SAVED';
const OF_A_BATCH = /^refs\/heads\/fixbook\/[0-9a-f]{8}\//;
const REASON = 'fixbook: restore';

export async function keepReachable(repository: Repository, removed: readonly Removed[]): Promise<void> {
  for (const { commit, label } of removed) {
    await writeRefs(repository, [KEEPER], ['update-ref', '--create-reflog', '-m', label, KEEPER, commit]);
  }
}

/** Work trees share branches and stashes. Where there are several, those of other branches may be anyone's. */
export function withinReach(repository: Repository, now: History, then: History): History {
  const linked = join(repository.commonDirectory, 'worktrees');
  const ours = [now.branch, then.branch];
  if (!existsSync(linked) || readdirSync(linked).length === 0) {
    // A batch may have come and gone since, and left its results.
    const names = Object.keys({ ...now.branches, ...then.branches }).filter((name) => !OF_A_BATCH.test(name));
    return { ...then, branches: withBranchesOf(now, then, [...names, ...ours]) };
  }
  const names = ours.map((branch) => (branch ? shortName(branch) : '(no branch)'));
  // Two work trees can both be on no branch, but only the one that stashes has its index rewritten.
  const mayBeNew = now.indexStamp !== then.indexStamp;
  const isOurs = ({ commit, message }: Stash): boolean =>
    names.includes(/^(?:WIP on|On) (.+?):/.exec(message)?.[1] ?? '') &&
    (mayBeNew || then.stashes.some((stash) => stash.commit === commit));
  const stashes = [...now.stashes.filter((stash) => !isOurs(stash)), ...then.stashes.filter(isOurs)];
  const untouched = isDeepStrictEqual(now.stashes.filter(isOurs), then.stashes.filter(isOurs));
  return { ...then, branches: withBranchesOf(now, then, ours), stashes: untouched ? now.stashes : stashes };
}

/** Today's branches, with the named ones as they were. */
export function withBranchesOf(now: History, then: History, names: readonly (string | null)[]): History['branches'] {
  return Object.fromEntries([
    ...Object.entries(now.branches).filter(([name]) => !names.includes(name)),
    ...Object.entries(then.branches).filter(([name]) => names.includes(name)),
  ]);
}

export function removedBy(now: History, target: History): Removed[] {
  const detached = now.branch === null && now.head !== null && now.head !== target.head ? [now.head] : [];
  return [
    ...detached.map((commit) => ({ commit, label: 'detached HEAD' })),
    ...Object.entries(now.branches)
      .filter(([name, commit]) => target.branches[name] !== commit)
      .map(([name, commit]) => ({ commit, label: `branch ${shortName(name)}` })),
    ...now.stashes
      .filter(({ commit }) => !target.stashes.some((kept) => kept.commit === commit))
      .map(({ commit }) => ({ commit, label: 'stash' })),
  ];
}

/** Moves branches, HEAD, the stash list and an operation in progress. It touches neither files nor the index. */
export async function moveHistory(repository: Repository, now: History, target: History): Promise<void> {
  // Deletions come first, since a new `fix/a` would stand in the way of an old `fix`.
  for (const [name, commit] of Object.entries(now.branches)) {
    if (!target.branches[name]) await writeRefs(repository, [name], ['update-ref', '--no-deref', '-d', name, commit]);
  }
  for (const [name, commit] of Object.entries(target.branches)) {
    if (now.branches[name] === commit) continue;
    await writeRefs(repository, [name], ['update-ref', '-m', REASON, name, commit, now.branches[name] ?? '']);
  }
  if (target.branch !== null && target.branch !== now.branch) {
    await writeRefs(repository, [], ['symbolic-ref', '-m', REASON, 'HEAD', target.branch]);
  } else if (target.branch === null && target.head !== null && (now.branch !== null || now.head !== target.head)) {
    await writeRefs(repository, [], ['update-ref', '--no-deref', '-m', REASON, 'HEAD', target.head]);
  }
  await moveStashes(repository, now.stashes, target.stashes);
  await moveOperation(repository, now, target);
}

async function moveStashes(repository: Repository, now: readonly Stash[], target: readonly Stash[]): Promise<void> {
  let shared = 0;
  while (shared < now.length && now.at(-1 - shared)?.commit === target.at(-1 - shared)?.commit) shared++;
  for (let count = now.length; count > shared; count--) {
    await writeRefs(repository, ['refs/stash'], ['stash', 'drop', '--quiet']);
  }
  for (const { commit, message } of target.slice(0, target.length - shared).reverse()) {
    await writeRefs(repository, ['refs/stash'], ['stash', 'store', '--quiet', `--message=${message}`, commit]);
  }
}
