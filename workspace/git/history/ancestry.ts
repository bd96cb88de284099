import type { Git } from '../git-command.js';
import type { Repository } from '../work-tree.js';
import type { History } from './read-history.js';

type Commits = readonly (string | null | undefined)[];

/** Null stands for the time before the first commit. */
export async function isAncestor(git: Git, one: string | null, other: string | null): Promise<boolean> {
  return one === null || (other !== null && (await git.attempt(['merge-base', '--is-ancestor', one, other])).ok);
}

/** Whether a remote has any commit that leads to `tips` and not to `known`. */
export async function anyPushed(git: Git, tips: Commits, known: Commits): Promise<boolean> {
  const revisions = [...tips, ...known.map((commit) => commit && `^${commit}`)].filter(Boolean).join('\n');
  const count = (...more: string[]): Promise<string> =>
    git.text(['rev-list', '--count', '--ignore-missing', '--stdin', ...more, '--'], `${revisions}\n`);
  return (await count()) !== (await count('--not', '--remotes'));
}

/** Whether putting a branch back as it was `then` would take off it a commit that a remote has. */
export async function holdsPushed({ git }: Repository, branch: string, then: History, now: History): Promise<boolean> {
  const [tip, earlier] = [now.branches[branch], then.branches[branch]];
  if (!tip || tip === earlier) return false;
  return anyPushed(git, [tip], earlier ? [earlier] : [then.head, ...Object.values(then.branches)]);
}
