import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { disk, FixbookError, type Workplace } from '../../../sdk/index.js';
import type { Terms } from '../terms-schema.js';
import type { Traced } from './trace-checks.js';

const VERSION = 1;

export interface UnseenFile {
  readonly path: string;
  readonly role: string;
  /** Null when there is no such file. */
  readonly state: { readonly link: string } | { readonly hash: string; readonly mode: number } | null;
}

/** What is settled before an edit, so that the edit has no say in how it is judged. */
export interface Watch {
  readonly terms: Terms;
  readonly traced: Traced;
  /** The config files that `check_scopes` names. */
  readonly scopeFiles: readonly string[];
  readonly unseen: readonly UnseenFile[];
}

/** It holds the watches, and copies of files under their hashes. */
export function watchFolder({ runDirectory }: Workplace): string {
  const folder = join(runDirectory, 'watches');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function writeWatch(watch: Watch, place: Workplace): string {
  const id = randomBytes(6).toString('hex');
  disk.replaceFile(join(watchFolder(place), `${id}.json`), JSON.stringify({ version: VERSION, ...watch }));
  return id;
}

export function readWatch(id: string, place: Workplace): Watch {
  const file = join(watchFolder(place), `${id}.json`);
  const stored = /^\w+$/.test(id) && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  if (stored?.version === VERSION) return stored;
  throw new FixbookError('unknown-watch', `This run has no watch ${JSON.stringify(id)}.`, {
    hint: 'Give an id that change.watch returned in this run, with this version of fixbook.',
  });
}
