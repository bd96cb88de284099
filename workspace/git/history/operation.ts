import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { entryAt } from '../../files/entry-at.js';
import type { Repository } from '../work-tree.js';
import { writeRefs } from './locks.js';

/** What makes up a merge or the like in progress. */
export interface OperationState {
  /** Its files in the git directory, as base64. */
  readonly operationFiles: Readonly<Record<string, string>>;
  /** What a reftable holds in place of some of those files. Older snapshots do not say. */
  readonly operationRefs?: Readonly<Record<string, string>>;
}

const MARKS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

export type Operation = (typeof MARKS)[number][1] | 'bisect';

const PATHS = [
  ...MARKS.map(([path]) => path),
  ...['sequencer', 'REBASE_HEAD', 'MERGE_MSG', 'MERGE_MODE', 'MERGE_AUTOSTASH', 'SQUASH_MSG'],
];
const REFS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD', 'REBASE_HEAD', 'MERGE_AUTOSTASH'];

export async function operationIn(repository: Repository): Promise<Operation | null> {
  const { gitDirectory } = repository;
  const refs = await readRefs(repository);
  const marked = MARKS.find(([name]) => refs?.[name] || existsSync(join(gitDirectory, name)));
  if (marked) return marked[1];
  // Between two commits of a series, only its list is left.
  const series = join(gitDirectory, 'sequencer', 'todo');
  if (existsSync(series)) return readFileSync(series, 'utf8').startsWith('revert') ? 'revert' : 'cherry-pick';
  return existsSync(join(gitDirectory, 'BISECT_LOG')) ? 'bisect' : null;
}

export async function readOperation(repository: Repository): Promise<OperationState> {
  const operationFiles = Object.fromEntries(PATHS.flatMap((path) => filesAt(repository.gitDirectory, path)));
  const operationRefs = await readRefs(repository);
  return { operationFiles, ...(operationRefs && { operationRefs }) };
}

export async function moveOperation(
  repository: Repository,
  now: OperationState,
  target: OperationState,
): Promise<void> {
  for (const name of now.operationRefs && target.operationRefs ? REFS : []) {
    const commit = target.operationRefs?.[name];
    if (commit === now.operationRefs?.[name]) continue;
    await writeRefs(repository, [name], ['update-ref', '--no-deref', ...(commit ? [name, commit] : ['-d', name])]);
  }
  if (isDeepStrictEqual(now.operationFiles, target.operationFiles)) return;
  const { gitDirectory } = repository;
  for (const path of PATHS) rmSync(join(gitDirectory, path), { recursive: true, force: true });
  writeOperationFiles(gitDirectory, target);
}

export function writeOperationFiles(gitDirectory: string, { operationFiles }: OperationState): void {
  for (const [path, content] of Object.entries(operationFiles)) {
    mkdirSync(dirname(join(gitDirectory, path)), { recursive: true });
    writeFileSync(join(gitDirectory, path), content, 'base64');
  }
}

/** Nothing, and no process started, where refs are files. */
async function readRefs({ git, commonDirectory }: Repository): Promise<Record<string, string> | undefined> {
  if (!existsSync(join(commonDirectory, 'reftable'))) return undefined;
  const listing = await git.text(['for-each-ref', '--include-root-refs', '--format=%(refname) %(objectname)', ...REFS]);
  return Object.fromEntries(listing.split('\n').flatMap((line) => (line ? [line.split(' ')] : [])));
}

function filesAt(gitDirectory: string, path: string): [string, string][] {
  const file = join(gitDirectory, path);
  const stats = entryAt(file);
  if (stats?.isDirectory()) return readdirSync(file).flatMap((name) => filesAt(gitDirectory, `${path}/${name}`));
  return stats ? [[path, readFileSync(file, 'base64')]] : [];
}
