import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';

export const pathsSchema = {
  type: 'array',
  items: { type: 'string' },
  default: [],
  description: 'The files and folders that were checked, or none for all. What is on record for others is kept.',
} as const;

/** Whether a check of `paths` has looked at a file, so that its result replaces what was on record. */
export function coverageOf(root: string, paths: readonly string[]): (file: string) => boolean {
  // The project may be reached through a link.
  const covered = [root, realpathSync(root)].flatMap((base) =>
    paths.map((path) => relative(base, resolve(base, path))),
  );
  return (file) => paths.length === 0 || covered.some((path) => path === '' || `${file}/`.startsWith(`${path}/`));
}
