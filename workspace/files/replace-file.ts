import { createHash } from 'node:crypto';
import { chmodSync, chownSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FixbookError, systemCode } from '../../engine/errors/fixbook-error.js';
import { entryAt } from './entry-at.js';

/**
 * Writes a file atomically, making its folders and keeping its mode. write-file-atomic names its temporary file at
 * random, so one left by `kill -9` would stay in the user's tree. This one has a fixed name, and the next go takes it up.
 */
export function replaceFile(path: string, content: string): void {
  makeFolder(dirname(path));
  const old = entryAt(path);
  const digest = createHash('sha256').update(basename(path)).digest('hex');
  const staged = join(dirname(path), `.fixbook-${digest.slice(0, 12)}.tmp`);
  rmSync(staged, { force: true });
  try {
    writeFileSync(staged, content, { flag: 'wx', mode: old?.mode, flush: true });
    if (old && process.getuid?.() === 0) chownSync(staged, old.uid, old.gid);
    if (old) chmodSync(staged, old.mode);
    renameSync(staged, path);
  } finally {
    rmSync(staged, { force: true });
  }
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (cause) {
    if (systemCode(cause) !== 'EEXIST' && systemCode(cause) !== 'ENOTDIR') throw cause;
    throw new FixbookError('not-a-folder', `The folder ${path} cannot be made, since a file is in its way.`, {
      hint: 'Move that file, or choose another path.',
      cause,
    });
  }
}
