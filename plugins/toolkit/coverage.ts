import { realpathSync } from 'node:fs';
import { projectRelative } from '../check/identity/to-diagnostics.js';

export const pathsSchema = {
  type: 'array',
  items: { type: 'string' },
  default: [],
  description: 'The files and folders that were checked, or none for all. What is on record for others is kept.',
} as const;

/** Whether a check of `paths` has looked at a file, so that its result replaces what was on record. */
export function coverageOf(root: string, paths: readonly string[]): (file: string) => boolean {
  const covered = paths.map((path) => projectRelative(root, realpathSync(root), path));
  return (file) => paths.length === 0 || covered.some((path) => path === '' || `${file}/`.startsWith(`${path}/`));
}
