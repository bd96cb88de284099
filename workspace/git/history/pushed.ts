import type { Repository } from '../work-tree.js';
import type { History } from './read-history.js';

/** Whether putting a branch back as it was `then` would take off it a commit that a remote has. */
export async function holdsPushed({ git }: Repository, branch: string, then: History, now: History): Promise<boolean> {
  const [tip, earlier] = [now.branches[branch], then.branches[branch]];
  if (!tip || tip === earlier) return false;
  const known = earlier ? [earlier] : [...(then.head ? [then.head] : []), ...Object.values(then.branches)];
  const revisions = [tip, ...known.map((commit) => `^${commit}`), ''].join('\n');
  const count = (...more: string[]): Promise<string> =>
    git.text(['rev-list', '--count', '--ignore-missing', '--stdin', ...more, '--'], revisions);
  return (await count()) !== (await count('--not', '--remotes'));
}
