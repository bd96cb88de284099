import type { Git } from '../../../workspace/git/git-command.js';

const OBJECT_COUNT_AT = 8;

/** The commits up to `commit` that `known` lack, as a git pack in base64. Null when there are none. */
export async function packCommits(git: Git, commit: string, known: readonly string[]): Promise<string | null> {
  const revisions = [commit, ...known.map((one) => `^${one}`), ''].join('\n');
  const { stdoutBytes } = await git.run(['pack-objects', '--quiet', '--revs', '--stdout'], revisions);
  return stdoutBytes.readUInt32BE(OBJECT_COUNT_AT) === 0 ? null : stdoutBytes.toString('base64');
}

export async function unpackCommits(git: Git, pack: string | null): Promise<void> {
  if (pack !== null) await git.run(['unpack-objects', '-q', '--strict'], Buffer.from(pack, 'base64'));
}
