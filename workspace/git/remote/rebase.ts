import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { StepContext } from '../../../engine/actions/action-context.js';
import { digestOf } from '../../../engine/data/digest.js';
import { formatDuration } from '../../../engine/data/duration.js';
import { isMap } from '../../../engine/data/json.js';
import { type BytePath, foldersOf, statter, toText } from '../byte-path.js';
import { endOfOutput } from '../git-command.js';
import { dirtyPaths } from '../history/dirty-paths.js';
import { awaitLocks, clearOwnLocks, editIndex, writeRefs } from '../history/locks.js';
import { operationIn } from '../history/operation.js';
import { readHistory, shortName } from '../history/read-history.js';
import { readCommitted, readStaged, stageFrom } from '../history/staged-entries.js';
import { withoutHooks } from '../private-tree/repository.js';
import { claimedSnapshot, restoreSnapshot } from '../snapshots.js';
import { type Repository, uninterruptible, WorkTree } from '../work-tree.js';
import { destinationOf } from './remote-branch.js';

export type RebaseResult = { status: 'rebased' | 'conflict' | 'blocked' | 'failed'; detail: string; files: string[] };

const failed = (detail: string): RebaseResult => ({ status: 'failed', detail, files: [] });

/** Rebases in a throwaway work tree, and only then moves the user's, so that their work is never stashed. */
export async function rebase(context: StepContext, timeoutMs: number): Promise<RebaseResult> {
  const tree = new WorkTree(context);
  const { repository } = tree;
  if (!repository) return failed(`${tree.top} is not in a git repository.`);
  const { git } = repository;
  clearOwnLocks(repository);
  await awaitLocks(repository);
  const operation = await operationIn(repository);
  if (operation) return { status: 'blocked', detail: `A ${operation} is in progress.`, files: [] };
  const { branch, head } = await readHistory(repository);
  if (!branch || !head) return failed(branch ? `${shortName(branch)} has no commits yet.` : 'HEAD is detached.');
  const finished = await recover(context, tree, repository, head);
  if (finished) return finished;

  // Not the branch that it tracks: one made from origin/main is pushed, and rejected, under its own name.
  const upstream = await destinationOf(repository, branch);
  if (!upstream) return failed(`${shortName(branch)} has no remote. Set one with \`git push -u\`.`);
  const name = `${upstream.remote}/${shortName(upstream.ref)}`;
  const fetch = ['fetch', '--quiet', '--no-tags', '--', upstream.remote, upstream.ref];
  const fetched = await git.attempt(fetch, { timeoutMs });
  if (fetched.timedOut) return failed(`The fetch took more than ${formatDuration(timeoutMs)}.`);
  if (!fetched.ok) return failed(endOfOutput(fetched));
  const onto = await git.text(['rev-parse', '--verify', 'FETCH_HEAD^{commit}']);
  if ((await git.optional(['merge-base', '--is-ancestor', onto, head])) !== null) {
    return { status: 'rebased', detail: `${shortName(branch)} already has all of ${name}.`, files: [] };
  }

  // As `git pull --rebase` does, so that a commit that was removed from the remote is not put back.
  const fork = await git.attempt(['merge-base', '--fork-point', `refs/remotes/${name}`, head]);
  const replay = await replayElsewhere(context, repository, head, onto, fork.ok ? fork.stdout.trim() : onto);
  if (!('tip' in replay)) {
    if (replay.conflicts.length === 0) return failed(replay.output);
    const detail = `The commits conflict with ${name}. Nothing was changed.`;
    return { status: 'conflict', detail, files: tree.allShown(replay.conflicts) };
  }
  const changed = await changedBetween(repository, head, replay.tip);
  const blocked = await inTheWay(repository, head, changed);
  if (blocked.length > 0) {
    return {
      status: 'blocked',
      detail: `${name} changes files that hold uncommitted work.`,
      files: tree.allShown(blocked),
    };
  }

  const files = tree.allShown(changed);
  const result: RebaseResult = { status: 'rebased', detail: `Rebased ${shortName(branch)} on ${name}.`, files };
  const snapshot = await claimedSnapshot(context, { paths: files, git: true });
  context.remember({ from: head, to: replay.tip, snapshot, result });
  const refusal = await moveWorkTree(new WorkTree(uninterruptible(context)).repository ?? repository, head, replay.tip);
  if (refusal !== null) return { status: 'blocked', detail: refusal, files: [] };
  await writeRefs(repository, [branch], ['update-ref', '-m', `rebase: onto ${name}`, branch, replay.tip, head]);
  return result;
}

/** After a crash: the result if the branch was moved, or else nothing, with any files that were moved put back. */
async function recover(context: StepContext, tree: WorkTree, repository: Repository, head: string) {
  if (!isMap(context.remembered)) return null;
  const { from, to, snapshot, result } = context.remembered;
  if (head === to) return result as RebaseResult;
  if (head !== from) return null;
  const changed = await changedBetween(repository, head, String(to));
  const { recover } = await restoreSnapshot(context, String(snapshot), {
    paths: tree.allShown(changed),
  });
  if (recover) context.notify(recover);
  const committed = await readCommitted(repository.git, head);
  await context.ownership?.claim(context.root, { paths: [], git: true });
  await editIndex(repository, async (git) => stageFrom(git, changed, committed, await readStaged(git)));
  return null;
}

async function replayElsewhere(
  { runDirectory }: StepContext,
  repository: Repository,
  head: string,
  onto: string,
  fork: string,
): Promise<{ tip: string } | { conflicts: BytePath[]; output: string }> {
  const name = `fixbook-rebase-${digestOf(runDirectory + repository.top).slice(0, 12)}`;
  const folder = join(runDirectory, name);
  // By hand, since `git worktree remove` refuses what a crash leaves half made.
  const discard = (): void => {
    for (const path of [folder, join(repository.commonDirectory, 'worktrees', name)])
      rmSync(path, { recursive: true, force: true });
  };
  const git = withoutHooks(repository.git).withConfig('rebase.updateRefs=false');
  discard();
  try {
    await git.run(['worktree', 'add', '--quiet', '--detach', folder, head]);
    const there = git.in(folder);
    const flags = ['--rebase-merges', '--no-autosquash', '--no-autostash'];
    const result = await there.attempt(['rebase', ...flags, '--onto', onto, fork]);
    if (result.ok) return { tip: await there.text(['rev-parse', 'HEAD']) };
    const conflicts = await there.list(['diff-files', '--name-only', '--diff-filter=U', '-z']);
    return { conflicts: [...new Set(conflicts)], output: endOfOutput(result) };
  } finally {
    discard();
  }
}

function changedBetween({ git }: Repository, from: string, to: string): Promise<BytePath[]> {
  return git.list(['diff-tree', '-r', '--name-only', '--no-renames', '-z', from, to]);
}

/** The user's work that these changes would overwrite, ignored files included: git would not spare those. */
async function inTheWay(repository: Repository, head: string, changed: BytePath[]): Promise<BytePath[]> {
  const [dirty, committed] = await Promise.all([dirtyPaths(repository), readCommitted(repository.git, head)]);
  const stat = statter(repository.top);
  const files = new Set(changed);
  const needed = new Set([...changed, ...changed.flatMap(foldersOf)]);
  const overlapping = dirty.filter((path) => needed.has(path) || foldersOf(path).some((folder) => files.has(folder)));
  const untracked = [...needed].filter((path) => !committed.has(path) && stat(path)?.isDirectory() === false);
  const replacedFolders = changed.filter((path) => !committed.has(path) && stat(path)?.isDirectory());
  const pathspecs = replacedFolders.map((path) => `:(literal)${toText(path)}`);
  const inside =
    pathspecs.length > 0 ? await repository.git.list(['ls-files', '--others', '-z', '--', ...pathspecs]) : [];
  return [...new Set([...overlapping, ...untracked, ...inside])].sort();
}

/** Updates the files and index entries that differ between two commits. Returns git's words if it refuses. */
async function moveWorkTree(repository: Repository, from: string, to: string): Promise<string | null> {
  let refusal: string | null = null;
  await editIndex(repository, async (git) => {
    await git.attempt(['update-index', '-q', '--refresh']);
    const result = await git.attempt(['read-tree', '-m', '-u', '--no-recurse-submodules', from, to]);
    if (!result.ok) refusal = endOfOutput(result);
  });
  return refusal;
}
