import type { Stats } from 'node:fs';
import { type BytePath, isRecord, statter } from '../../../workspace/git/byte-path.js';
import type { Git } from '../../../workspace/git/git-command.js';

export interface Tree {
  readonly top: string;
  readonly gitDirectory: string;
  readonly git: Git;
}

/** Enough of a file's stat data to see that it has been written. Null when it is gone. */
export type Stamp = readonly [size: number, changedAt: number] | null;

/** HEAD, and every path with uncommitted work. Repositories inside this one are left out. */
export interface DirtyState {
  readonly head: string | null;
  readonly files: readonly (readonly [BytePath, Stamp])[];
}

/** What stands before the path in each kind of record: changed, unmerged and untracked. */
const BEFORE_PATH = /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) /;
const HEAD = /^# branch\.oid (\w+)$/;

/** With one git command, which is all that a hook with nothing to do has time for. */
export async function readDirtyState({ git, top }: Tree): Promise<DirtyState> {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--untracked-files=all', '--no-renames'];
  const records = await git.list(['status', ...flags, '--ignore-submodules=dirty']);
  const paths = records.flatMap((record) => (BEFORE_PATH.test(record) ? record.replace(BEFORE_PATH, '') : []));
  const stat = statter(top);
  return {
    head: HEAD.exec(records[0] ?? '')?.[1] ?? null,
    files: [...new Set(paths)]
      .filter((path) => !isRecord(path) && !path.endsWith('/'))
      .sort()
      .map((path) => [path, stampOf(stat(path))]),
  };
}

export const stampOf = (stats: Stats | undefined): Stamp => (stats ? [stats.size, stats.ctimeMs] : null);

/** The same for as long as nothing is written or committed. */
export const signatureOf = ({ head, files }: DirtyState): string => JSON.stringify([head, files]);
