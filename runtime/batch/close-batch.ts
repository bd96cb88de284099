import type { ActionContext } from '../../engine/actions/action-context.js';
import { toMilliseconds } from '../../engine/data/duration.js';
import { endOfOutput, Git } from '../../workspace/git/git-command.js';
import { Batch } from './batch.js';
import { clearWorktrees } from './clear-worktrees.js';
import type { Item, Origin, ResultBranch } from './schemas.js';

export async function dropBranches(
  { item, round }: { item: Item; round: number },
  context: ActionContext,
): Promise<object> {
  const repository = await (await Batch.of(context)).repositoryOf(item);
  await repository.deleteBranches(Array.from({ length: round }, (_, index) => repository.branchOf(item, index + 1)));
  return {};
}

export async function closeBatch(context: ActionContext): Promise<{ branches: ResultBranch[] }> {
  await clearWorktrees(context);
  const batch = await Batch.of(context);
  const branches: ResultBranch[] = [];
  for (const repository of await batch.repositories()) {
    const commits = await repository.landedCommits();
    const [commit] = commits;
    const { repo, top: path, carried } = repository.record;
    if (!commit) continue;
    const landed = batch.landingsOf(repository, commits).length;
    const changed = await repository.changedBy(commit);
    const in_the_way = carried.filter((file) => changed.has(file));
    branches.push({ repo, path, branch: repository.resultBranch, commit, landed, in_the_way });
  }
  return { branches };
}

export async function originOf({ repo }: ResultBranch, context: ActionContext): Promise<Origin> {
  const { record, git } = await (await Batch.of(context)).repositoryOf({ repo, ref: null });
  const { url, base, baseBranch = null } = record;
  const target = `refs/remotes/origin/${baseBranch ?? 'HEAD'}`;
  const isKnown = (await git.attempt(['show-ref', '--verify', '--quiet', target])).ok;
  const earlier = await git.text(['rev-list', '--count', base, '--not', isKnown ? target : '--remotes=origin', '--']);
  return { url: repo === null ? null : url, base: baseBranch, earlier_commits: Number(earlier) };
}

export async function pushBranch(
  { path, branch }: ResultBranch,
  context: ActionContext,
): Promise<{ pushed: boolean; detail: string }> {
  const { timeout } = (await Batch.of(context)).plan.workspace;
  const ref = `refs/heads/${branch}`;
  const result = await Git.forUser(context.exec, path).attempt(['push', '--quiet', 'origin', `${ref}:${ref}`], {
    timeoutMs: toMilliseconds(timeout),
  });
  return { pushed: result.ok, detail: result.ok ? '' : endOfOutput(result) || 'The push timed out.' };
}
