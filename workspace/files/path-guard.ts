import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { preview } from '../../engine/data/cut-text.js';
import { FixbookError, systemCode } from '../../engine/errors/fixbook-error.js';
import { entryAt } from './entry-at.js';

const MOST_LINKS = 40;

/** The real, absolute form of a path that came from data. It need not exist, but must stay inside `root`. */
export function pathInside(root: string, path: string): string {
  if (path.includes('\0')) throw badPath(path, 'holds a NUL character');
  const real = followLinks(resolve(root, path), path);
  if (!contains(realpathSync.native(root), real)) {
    throw new FixbookError('outside-project', `${preview(path, 200)} leads outside the project.`, {
      hint: `Use a path inside ${root}, with no ".." or symbolic link that leaves it.`,
    });
  }
  return real;
}

/** As `pathInside`, for a path that will be changed: git's own files are refused too. */
export function writablePathInside(root: string, path: string): string {
  const real = pathInside(root, path);
  refuseGitFiles(root, real, path);
  return real;
}

/** As `writablePathInside`, but a symbolic link at the end of the path stands for itself, not for its target. */
export function removablePathInside(root: string, path: string): string {
  const named = resolve(root, path);
  if (path.includes('\0') || named === resolve(root)) return writablePathInside(root, path);
  const entry = join(pathInside(root, dirname(named)), basename(named));
  refuseGitFiles(root, entry, path);
  return entry;
}

/** A guarded path as playbooks and users see it: relative to the project, with forward slashes. */
export function projectPath(root: string, real: string): string {
  return relative(realpathSync.native(root), real).split(sep).join('/') || '.';
}

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function refuseGitFiles(root: string, real: string, path: string): void {
  // Many file systems ignore case.
  if (!projectPath(root, real).toLowerCase().split('/').includes('.git')) return;
  throw new FixbookError('protected-path', `${preview(path, 200)} is one of git's own files.`, {
    hint: 'Change a repository through the git actions.',
  });
}

/** `realpath` for a path whose end may be missing, or be a link to something that is. */
export function followLinks(path: string, asGiven: string, followed = 0): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ELOOP' || followed > MOST_LINKS) throw badPath(asGiven, 'is a loop of symbolic links');
    if (code === 'ENAMETOOLONG') throw badPath(asGiven, 'is too long');
    if (code !== 'ENOENT' && code !== 'ENOTDIR') throw error;
  }
  const parent = followLinks(dirname(path), asGiven, followed);
  const entry = join(parent, basename(path));
  if (!entryAt(entry)?.isSymbolicLink()) return entry;
  return followLinks(resolve(parent, readlinkSync(entry)), asGiven, followed + 1);
}

function badPath(path: string, fault: string): FixbookError {
  return new FixbookError('bad-path', `The path ${preview(path, 200)} ${fault}.`, {
    hint: 'Name a file in the project.',
  });
}

/** Follows links. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
