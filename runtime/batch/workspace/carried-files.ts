import { constants, cpSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import fastGlob from 'fast-glob';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import { entryAt } from '../../../workspace/files/entry-at.js';
import { contains, removablePathInside } from '../../../workspace/files/path-guard.js';
import { toText } from '../../../workspace/git/byte-path.js';
import type { Git } from '../../../workspace/git/git-command.js';
import type { WorkspacePolicy } from '../schemas.js';

const MOST_BYTES = 512 * 2 ** 20;

export interface Uncommitted {
  /** From the top of the work tree. `named` are those that the policy's `copy` matches. */
  readonly carried: string[];
  readonly named: string[];
  /** Edits to tracked files, which no item will see. */
  readonly leftOut: string[];
}

/** Files under `folder` that match, or are in a folder that is named, from the top of the work tree. */
export async function filesMatching(top: string, folder: string, patterns: readonly string[]): Promise<string[]> {
  const options = {
    cwd: join(top, folder),
    dot: true,
    followSymbolicLinks: false,
    onlyFiles: false,
    markDirectories: true,
  };
  const isFolder = (pattern: string): boolean => entryAt(join(options.cwd, pattern))?.isDirectory() ?? false;
  const globs = patterns.map((one) => (isFolder(one) ? posix.join(fastGlob.escapePath(one), '**') : one));
  const paths = await fastGlob(globs, { ...options, ignore: ['**/.git/**', '**/.git', '.fixbook/runs/**'] });
  return paths.filter((path) => !path.endsWith('/')).map((path) => posix.join(folder, path));
}

export async function findUncommitted(
  git: Git,
  top: string,
  folder: string,
  policy: WorkspacePolicy,
): Promise<Uncommitted> {
  const list = async (...args: string[]): Promise<string[]> => (await git.list(args)).map(toText);
  const [committed, edited, untracked, matching, hooks] = await Promise.all([
    list('ls-tree', '-r', '-z', '--name-only', 'HEAD').then((paths) => new Set(paths)),
    list('diff', '-z', '--name-only', '--no-renames', '--ignore-submodules', 'HEAD', '--').then(
      (paths) => new Set(paths),
    ),
    policy.copy_untracked ? list('ls-files', '-z', '--others', '--exclude-standard') : [],
    filesMatching(top, folder, policy.copy),
    hookFiles(git, top),
  ]);
  const named = matching.filter((path) => edited.has(path) || !committed.has(path));
  const others = untracked.filter((path) => !path.endsWith('/') && !glob(path, policy.never_commit));
  const carried = new Set([...named, ...others, ...hooks.filter((path) => !committed.has(path))]);
  return { carried: [...carried], named, leftOut: [...edited].filter((path) => !carried.has(path)) };
}

/** Husky keeps the hooks in an ignored folder of the work tree, without which git would run none. */
async function hookFiles(git: Git, top: string): Promise<string[]> {
  const folder = await git.optional(['config', '--type=path', '--get', 'core.hooksPath']);
  return folder && !isAbsolute(folder) && contains(top, join(top, folder)) ? filesMatching(top, '.', [folder]) : [];
}

/** Copies of a project's uncommitted files, which every work tree starts with. */
export class CarriedFiles {
  readonly #paths: ReadonlySet<string>;

  constructor(
    readonly directory: string,
    paths: readonly string[],
  ) {
    this.#paths = new Set(paths);
  }

  /** Takes the copies, so that what the user edits later changes no item. */
  setAside(top: string): void {
    const sizes = [...this.#paths].map((path) => ({ path, size: entryAt(join(top, path))?.size ?? 0 }));
    if (sizes.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
      const largest = sizes.sort((one, other) => other.size - one.size)[0]?.path;
      const message = `The untracked files of ${top} come to over 512 MiB, the largest being ${largest}.`;
      throw new FixbookError('too-large', message, {
        hint: 'Have git ignore them, or give --set fanout.copy_untracked=false.',
      });
    }
    for (const { path } of sizes) if (entryAt(join(top, path))) copy(join(top, path), join(this.directory, path));
  }

  /** `superseded`: paths that a commit of the batch has changed since. */
  copyInto(top: string, superseded: ReadonlySet<string>): void {
    for (const path of this.#paths) {
      const source = join(this.directory, path);
      if (!superseded.has(path) && entryAt(source)) copy(source, removablePathInside(top, path));
    }
  }

  isUntouched(top: string, path: string): boolean {
    if (!this.#paths.has(path)) return false;
    const [ours, theirs] = [contentOf(join(this.directory, path)), contentOf(join(top, path))];
    return ours !== undefined && theirs !== undefined && ours.equals(theirs);
  }
}

function copy(from: string, to: string): void {
  rmSync(to, { force: true });
  cpSync(from, to, { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
}

function contentOf(path: string): Buffer | undefined {
  const entry = entryAt(path);
  if (entry?.isSymbolicLink()) return readlinkSync(path, 'buffer');
  return entry?.isFile() ? readFileSync(path) : undefined;
}
