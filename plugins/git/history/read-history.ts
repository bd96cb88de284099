import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { entryAt } from '../../file/entry-at.js';
import type { Repository } from '../work-tree.js';

export interface Stash {
  readonly commit: string;
  readonly message: string;
}

/** What git knows besides the files. */
export interface History {
  /** Null before the first commit. */
  readonly head: string | null;
  /** The full name of the ref, or null when HEAD is detached. */
  readonly branch: string | null;
  readonly branches: Readonly<Record<string, string>>;
  /** Newest first. */
  readonly stashes: readonly Stash[];
  /** The files in the git directory that make up a merge or the like in progress, as base64. */
  readonly operationFiles: Readonly<Record<string, string>>;
  /** Differs once the index file has been rewritten, if only to refresh it. Null without an index. */
  readonly indexStamp: string | null;
}

const OPERATION_MARKS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

export type Operation = (typeof OPERATION_MARKS)[number][1];

export const OPERATION_PATHS = [
  ...OPERATION_MARKS.map(([path]) => path),
  ...['sequencer', 'REBASE_HEAD', 'MERGE_MSG', 'MERGE_MODE', 'MERGE_AUTOSTASH', 'SQUASH_MSG'],
];

export function operationIn({ gitDirectory }: Repository): Operation | null {
  const marked = OPERATION_MARKS.find(([path]) => existsSync(join(gitDirectory, path)));
  if (marked) return marked[1];
  // Between two commits of a series, only its list is left.
  const series = join(gitDirectory, 'sequencer', 'todo');
  if (!existsSync(series)) return null;
  return readFileSync(series, 'utf8').startsWith('revert') ? 'revert' : 'cherry-pick';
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
    operationFiles: Object.fromEntries(OPERATION_PATHS.flatMap((path) => filesAt(gitDirectory, path))),
    indexStamp: index ? `${index.ino} ${index.size} ${index.mtimeNs} ${index.ctimeNs}` : null,
  };
}

export const shortName = (branch: string): string => branch.replace(/^refs\/heads\//, '');

async function readStashes({ git }: Repository): Promise<Stash[]> {
  const listing = await git.text([
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %gs',
    'refs/stash',
    '--',
  ]);
  return [...listing.matchAll(/^(\w+) ?(.*)$/gm)].map(([, commit = '', message = '']) => ({ commit, message }));
}

function filesAt(gitDirectory: string, path: string): [string, string][] {
  const file = join(gitDirectory, path);
  const stats = entryAt(file);
  if (stats?.isDirectory()) return readdirSync(file).flatMap((name) => filesAt(gitDirectory, `${path}/${name}`));
  return stats ? [[path, readFileSync(file, 'base64')]] : [];
}
