import type { Workplace } from '../../../engine/actions/action-context.js';
import { formatDuration } from '../../../engine/data/duration.js';
import { endOfOutput } from '../git-command.js';
import { readHistory, shortName } from '../history/read-history.js';
import { WorkTree } from '../work-tree.js';
import { destinationOf, upstreamOf } from './remote-branch.js';

export interface PushResult {
  status: 'pushed' | 'rejected' | 'no_remote' | 'failed';
  detail: string;
}

export async function push(place: Workplace, timeoutMs: number): Promise<PushResult> {
  const { repository, top } = new WorkTree(place);
  if (!repository) return { status: 'no_remote', detail: `${top} is not in a git repository.` };
  const { branch, head } = await readHistory(repository);
  if (!branch) return { status: 'failed', detail: 'HEAD is detached. Check out a branch to push.' };
  const destination = await destinationOf(repository, branch);
  if (!destination) {
    return { status: 'no_remote', detail: `${shortName(branch)} has no remote. Set one with \`git push -u\`.` };
  }
  if (!head) return { status: 'failed', detail: `${shortName(branch)} has no commits yet.` };

  const { remote, ref } = destination;
  const track = (await upstreamOf(repository, branch)) ? [] : ['--set-upstream'];
  const args = ['push', '--porcelain', ...track, '--', remote, `${branch}:${ref}`];
  const result = await repository.git.attempt(args, { timeoutMs });
  const name = `${remote}/${shortName(ref)}`;
  if (result.ok) return { status: 'pushed', detail: `Pushed ${shortName(branch)} to ${name}.` };
  if (result.timedOut) return { status: 'failed', detail: `The push took more than ${formatDuration(timeoutMs)}.` };
  if (/^!\t.*\t\[rejected\] \((fetch first|non-fast-forward)\)$/m.test(result.stdout)) {
    return { status: 'rejected', detail: `${name} has commits that ${shortName(branch)} lacks.` };
  }
  return { status: 'failed', detail: endOfOutput(result) };
}
