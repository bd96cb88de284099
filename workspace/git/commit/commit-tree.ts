import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { endOfOutput, type Git } from '../git-command.js';

/** Makes a commit that is on no branch yet, and signs it if the user signs theirs. */
export async function commitTree(git: Git, tree: string, parent: string | null, message: string): Promise<string> {
  const signed = (await git.optional(['config', '--type=bool', 'commit.gpgSign'])) === 'true';
  const args = ['commit-tree', ...(signed ? ['-S'] : []), ...(parent ? ['-p', parent] : []), tree];
  const result = await git.attempt(args, { stdin: message });
  if (result.ok) return result.stdout.trim();
  throw new FixbookError('git-failed', endOfOutput(result), { hint: 'Mend what git reports, then try again.' });
}
