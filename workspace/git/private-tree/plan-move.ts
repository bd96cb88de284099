// Where the source's HEAD must go for it to have the private tree's commits.
import type { BytePath } from '../byte-path.js';
import { pathsOf } from '../byte-path.js';
import type { Git } from '../git-command.js';
import { anyPushed, isAncestor } from '../history/ancestry.js';
import type { History } from '../history/read-history.js';
import { readStaged, type StagedEntries, sameContent } from '../history/staged-entries.js';
import { mergeVersions } from '../merge/merge-versions.js';
import { editsBetween, replay, versionOf } from './replay.js';
import type { Sides } from './sides.js';
import type { Head, Move } from './tree-files.js';

export type Obstacle = 'pushed' | 'rewritten' | 'branch_taken';

export interface Planned {
  readonly move: Move | null;
  readonly conflicts: readonly BytePath[];
  readonly obstacle: Obstacle | null;
}

const MOST_NAMED = 100;

export const NO_MOVE: Planned = { move: null, conflicts: [], obstacle: null };

export async function planMove(sides: Sides, start: Head, end: Head, now: History): Promise<Planned> {
  const { git, ours } = sides;
  const blocked = (obstacle: Obstacle): Planned => ({ ...NO_MOVE, obstacle });
  const hasSwitched = end.branch !== start.branch;
  if (!end.head || (!hasSwitched && end.head === start.head)) return NO_MOVE;
  const branch = hasSwitched ? end.branch : now.branch;
  const from = branch ? (now.branches[branch] ?? null) : now.head;
  if (branch && branch !== now.branch && (await isCheckedOut(sides, branch))) return blocked('branch_taken');

  let to = end.head;
  if (now.head !== start.head) {
    const range = [end.head, ...(start.head ? [`^${start.head}`] : [])];
    const list = async (...flags: string[]): Promise<string[]> =>
      (await git.text(['rev-list', '--reverse', ...range, ...flags, '--'])).split('\n').filter(Boolean);
    const [commits, merges] = await Promise.all([list(), list('--merges')]);
    if (!now.head || merges.length > 0 || !(await isAncestor(git, start.head, end.head))) return blocked('rewritten');
    if (await isAncestor(git, end.head, now.head)) to = now.head;
    // Made again, a commit would be on the remote under one id and here under another.
    else if (await anyPushed(git, [end.head], [start.head])) return blocked('pushed');
    else {
      const { head, conflicts } = await replay(git, ours, commits, now.head);
      if (conflicts.length > 0) return { ...NO_MOVE, conflicts };
      to = head;
    }
  }
  // No commit comes off a branch.
  if ((branch || !hasSwitched) && !(await isAncestor(git, from, to)))
    return blocked(hasSwitched ? 'branch_taken' : 'rewritten');
  if (to === now.head && branch === now.branch) return NO_MOVE;
  const { staged, conflicts } = await planIndex(sides, now.head, to);
  return { move: { branch, from, to, staged }, conflicts, obstacle: null };
}

async function isCheckedOut({ theirs }: Sides, branch: string): Promise<boolean> {
  return Boolean(await theirs.tree.repository?.git.text(['for-each-ref', '--format=%(worktreepath)', branch]));
}

/** At least the entries of these paths. Reading all of a large index is slow, and arguments must be few and text. */
export function stagedAt(git: Git, paths: readonly BytePath[]): Promise<StagedEntries> {
  const canName = paths.length <= MOST_NAMED && paths.every((path) => /^[ -~]+$/.test(path));
  return readStaged(git, canName ? paths.map((path) => `:(literal)${path}`) : []);
}

/** What the user has staged stays staged, on top of the new HEAD. */
async function planIndex({ git, theirs, base }: Sides, head: string | null, to: string) {
  const user = theirs.tree.repository?.git as Git;
  const edits = await editsBetween(git, head, to);
  const paths = pathsOf(edits);
  const [then, now] = await Promise.all([stagedAt(user.withIndex(base.userIndex), paths), stagedAt(user, paths)]);
  const [staged, conflicts]: [Move['staged'][number][], BytePath[]] = [[], []];
  for (const { path, before, after } of edits) {
    const entry = now.get(path);
    // The commit was made with that very entry in the index, and took its place.
    const isKnown = head === base.history?.head && sameContent(then.get(path), entry);
    const { value: merged, meets } = await mergeVersions(git, before, after, isKnown ? before : versionOf(entry));
    const next = merged ? `${merged.mode} ${merged.blob} 0` : '';
    if (meets || entry?.versions.some((version) => !version.endsWith(' 0'))) conflicts.push(path);
    else staged.push({ path, before: entry?.versions.join() ?? '', after: next });
  }
  return { staged, conflicts };
}
