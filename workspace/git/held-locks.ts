import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecResult } from '../../engine/actions/exec.js';
import { Pause } from '../../engine/actions/pause.js';
import { entryAt } from '../files/entry-at.js';
import { commonDirectoryOf, locateProject } from './locate-project.js';

/** Editors take a lock for a moment, and a commit for as long as its hooks run. */
const PATIENCE_MS = 10_000;
/** A lock that is already older than that is behind an open editor, or was left by a crash. */
const LEAST_WAIT_MS = 1000;
const POLL_MS = 100;

/** Calls `meetLock` until it names no lock. One that stays held pauses the run, and is never removed. */
export async function outwait(meetLock: () => string | undefined | Promise<string | undefined>): Promise<void> {
  const began = Date.now();
  for (let lock = await meetLock(); lock !== undefined; lock = await meetLock()) {
    const heldSince = Math.min(began, entryAt(lock)?.mtimeMs ?? began);
    if (Date.now() > Math.max(began + LEAST_WAIT_MS, heldSince + PATIENCE_MS)) {
      const message = `Another git process holds ${lock}. Let it finish. If none is running, delete that file.`;
      throw new Pause('git-locked', message, { details: { lock }, midway: true });
    }
    await sleep(POLL_MS);
  }
}

/** The lock that made a command fail, if one did. The command ran in `cwd`, and spoke English. */
export function lockBehind({ ok, stderr }: ExecResult, cwd: string): string | undefined {
  if (ok) return undefined;
  const own = stderr.replace(/^remote: .*/gm, '');
  const file = /(?:Unable to create '(.+)\.lock'|could not lock config file (.+)): File exists/.exec(own);
  if (file) return resolve(cwd, `${file[1] ?? file[2]}.lock`);
  const gitDirectory = /cannot lock references|data is locked/.test(own) && locateProject(cwd).gitDirectory;
  if (!gitDirectory) return undefined;
  const locks = tableLocks(gitDirectory);
  return locks.find((lock) => existsSync(lock)) ?? locks[0];
}

/** A reftable has one lock for the shared refs and one for each work tree's own. Other repositories have none. */
export function tableLocks(gitDirectory: string): string[] {
  return [...new Set([commonDirectoryOf(gitDirectory), gitDirectory])]
    .map((directory) => join(directory, 'reftable'))
    .filter((folder) => existsSync(folder))
    .map((folder) => join(folder, 'tables.list.lock'));
}
