import type { Git } from '../../../workspace/git/git-command.js';

const MOST_MOVES = 1000;

/** HEAD came to `commit`. `how` is git's own word for it, such as "commit (amend)" or "pull". */
export interface Move {
  readonly commit: string;
  readonly second: number;
  readonly how: string;
}

/** This work tree's latest, oldest first. There are none where the reflog is off. */
export async function readMoves(git: Git): Promise<Move[]> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H %gd %gs', `--max-count=${MOST_MOVES}`];
  const { stdout } = await git.attempt(['log', '--walk-reflogs', ...format, 'HEAD', '--']);
  return [...stdout.matchAll(/^(\w+) \S*@\{(\d+)\} ?([^:\n]*)/gm)]
    .map(([, commit = '', second, how = '']) => ({ commit, second: Number(second), how }))
    .reverse();
}

export const secondOf = (time: number): number => Math.floor(time / 1000);
