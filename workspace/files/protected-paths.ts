import { relative, resolve, sep } from 'node:path';
import { texts } from '../../engine/actions/fields.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { isWithin } from './globs.js';
import { followLinks, projectPath } from './path-guard.js';

export const protectedPathsField = texts('Globs of the files and folders that must not be written.');

/** Whether a write to this path would land in a protected place, by the path's own name or through a link. */
export function isProtected(root: string, path: string, globs: readonly string[]): boolean {
  if (globs.length === 0) return false;
  const absolute = resolve(root, path);
  const names = [relative(root, absolute).split(sep).join('/'), projectPath(root, followLinks(absolute, path))];
  return names.some((name) => isWithin(name, globs));
}

export function refuseProtected(root: string, path: string, globs: readonly string[] = []): void {
  if (!isProtected(root, path, globs)) return;
  throw new FixbookError('protected-path', `${relative(root, resolve(root, path))} is in protected_paths.`, {
    hint: 'Nothing was written. Make the change yourself, or take the path out of `protected_paths`.',
  });
}
