import { shortName } from '../history/read-history.js';
import type { Repository } from '../work-tree.js';

export interface RemoteBranch {
  readonly remote: string;
  /** Its full name on that remote. */
  readonly ref: string;
}

export async function upstreamOf({ git }: Repository, branch: string): Promise<RemoteBranch | null> {
  const remote = await git.optional(['config', `branch.${shortName(branch)}.remote`]);
  const ref = await git.optional(['config', `branch.${shortName(branch)}.merge`]);
  // A remote of "." is another local branch.
  return remote && remote !== '.' && ref ? { remote, ref } : null;
}

/** Where this one branch is pushed to, or null when no remote is the obvious one. */
export async function destinationOf(repository: Repository, branch: string): Promise<RemoteBranch | null> {
  const { git } = repository;
  const upstream = await upstreamOf(repository, branch);
  const remotes = (await git.text(['remote'])).split('\n').filter(Boolean);
  const remote =
    (await git.optional(['config', `branch.${shortName(branch)}.pushRemote`])) ??
    (await git.optional(['config', 'remote.pushDefault'])) ??
    upstream?.remote ??
    (remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin'));
  if (remote === undefined) return null;
  // A branch made from origin/main tracks it, which is no reason to push to main.
  const followsUpstream = ['upstream', 'tracking'].includes((await git.optional(['config', 'push.default'])) ?? '');
  return followsUpstream && upstream?.remote === remote ? upstream : { remote, ref: branch };
}
