import { lstatSync, type Stats } from 'node:fs';
import { systemCode } from '../../engine/errors/fixbook-error.js';

/** What is at a path, if anything. A path that goes through a file, or through a loop of links, names nothing. */
export function entryAt(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ELOOP'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}
