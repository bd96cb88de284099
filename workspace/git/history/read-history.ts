import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../work-tree.js';
import { type OperationState, readOperation } from './operation.js';

export interface Stash {
  readonly commit: string;
  readonly message: string;
}

/** What git knows besides the files. */
export interface History extends OperationState {
  /** Null before the first commit. */
  readonly head: string | null;
  /** The full name of the ref, or null when HEAD is detached. */
  readonly branch: string | null;
  readonly branches: Readonly<Record<string, string>>;
  /** Newest first. */
  readonly stashes: readonly Stash[];
  /** Differs once the index file has been rewritten, if only to refresh it. Null without an index. */
  readonly indexStamp: string | null;
}

export async function readHistory(repository: Repository): Promise<History> {
  const { git, gitDirectory } = repository;
  const listing = await git.text([
    'for-each-ref',
    // An alias of a branch is left out, since it moves with that branch.
    '--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname) %(HEAD)%(end)',
    'refs/heads',
    'refs/stash',
  ]);
  const refs = listing.split('\n').map((line) => line.split(' '));
  const current = refs.find(([, , mark]) => mark === '*');
  const index = statSync(join(gitDirectory, 'index'), { bigint: true, throwIfNoEntry: false });
  return {
    head: current?.[1] ?? (await git.optional(['rev-parse', '--quiet', '--verify', 'HEAD'])),
    branch: current?.[0] ?? (await git.optional(['symbolic-ref', '--quiet', 'HEAD'])),
    branches: Object.fromEntries(refs.filter(([name]) => name?.startsWith('refs/heads/'))),
    stashes: refs.some(([name]) => name === 'refs/stash') ? await readStashes(repository) : [],
    ...(await readOperation(repository)),
    indexStamp: index ? `${index.ino} ${index.size} ${index.mtimeNs} ${index.ctimeNs}` : null,
  };
}

export const shortName = (branch: string): string => branch.replace(/^refs\/heads\//, '');

async function readStashes({ git }: Repository): Promise<Stash[]> {
  const format = ['--no-show-signature', '--format=%H %gs'];
  const listing = await git.text(['log', '--walk-reflogs', ...format, 'refs/stash', '--']);
  return [...listing.matchAll(/^(\w+) ?(.*)$/gm)].map(([, commit = '', message = '']) => ({ commit, message }));
}
