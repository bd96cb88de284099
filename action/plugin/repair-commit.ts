// How a repair is made known, and known again.
import type { Git } from '../../workspace/git/git-command.js';

const NAME = 'github-actions[bot]';
const EMAIL = '41898282+github-actions[bot]@users.noreply.github.com';

export const TRAILER = 'Fixbook-Repair';
export const IDENTITY = {
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
};

/** The author counts too, since a person's squashed commit may quote the trailer. */
export async function repairsAmong(git: Git, ...revisions: string[]): Promise<string[]> {
  const marks = ['--fixed-strings', `--author=<${EMAIL}>`, `--grep=${TRAILER}: `];
  return (await git.text(['rev-list', ...marks, ...revisions, '--'])).split('\n').filter(Boolean);
}

export async function isRepair(git: Git, commit: string): Promise<boolean> {
  return (await repairsAmong(git, '--no-walk', commit)).length > 0;
}
