import type { ActionContext } from '../../engine/actions/action-context.js';
import { endOfOutput, Git } from '../../plugins/git/git-command.js';
import { Batch } from './batch.js';
import { clearWorktrees } from './clear-worktrees.js';
import type { Item, ResultBranch } from './schemas.js';

const LONGEST_PUSH_MS = 5 * 60_000;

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
    const { repo, top: path } = repository.record;
    const landed = batch.landingsOf(repository, commits).length;
    if (commit) branches.push({ repo, path, branch: repository.resultBranch, commit, landed });
  }
  return { branches };
}

export async function pushBranch(
  { path, branch }: ResultBranch,
  { exec }: ActionContext,
): Promise<{ pushed: boolean; detail: string }> {
  const ref = `refs/heads/${branch}`;
  const result = await Git.forUser(exec, path).attempt(['push', '--quiet', 'origin', `${ref}:${ref}`], {
    timeoutMs: LONGEST_PUSH_MS,
  });
  return { pushed: result.ok, detail: result.ok ? '' : endOfOutput(result) || 'The push timed out.' };
}
