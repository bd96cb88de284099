import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../../engine/errors/fixbook-error.js';
import { entryAt } from '../../files/entry-at.js';
import { type Git, gitFailure } from '../git-command.js';
import { outwait, tableLocks } from '../held-locks.js';
import type { Repository } from '../work-tree.js';
import { copyIndex } from './staged-entries.js';

const SIGNATURE = 'fixbook holds this lock\n';
/** A ref lock that appeared later than this after we announced a command is someone else's. */
const REF_COMMAND_MS = 2000;

/**
 * Changes the user's index all at once: `edit` works on a copy, under git's own lock. Our lock file is signed, and
 * only one run writes to a work tree at a time, so a signed one that we find is left from a crash.
 */
export async function editIndex(
  repository: Repository,
  edit: (git: Git, file: string) => unknown,
  whileStillLocked?: () => unknown,
): Promise<void> {
  const index = join(repository.gitDirectory, 'index');
  const draft = join(repository.gitDirectory, 'fixbook-index');
  await lockIndex(`${index}.lock`, `${draft}.claim`);
  try {
    rmSync(`${draft}.lock`, { force: true });
    copyIndex(index, draft);
    await edit(repository.git.withIndex(draft), draft);
    if (existsSync(draft)) renameSync(draft, index);
    else rmSync(index, { force: true });
    await whileStillLocked?.();
  } finally {
    rmSync(draft, { force: true });
    rmSync(`${index}.lock`, { force: true });
  }
}

async function lockIndex(lock: string, claim: string): Promise<void> {
  if (isOurs(lock)) rmSync(lock);
  await outwait(() => {
    try {
      return void createSigned(lock, claim);
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
      return lock;
    }
  });
}

/** A link appears with its content, so no crash can leave an unsigned lock. */
function createSigned(lock: string, claim: string): void {
  rmSync(claim, { force: true });
  writeFileSync(claim, SIGNATURE);
  try {
    linkSync(claim, lock);
  } catch {
    // The lock is held, which this reports too, or the file system has no links.
    writeFileSync(lock, SIGNATURE, { flag: 'wx' });
  } finally {
    rmSync(claim);
  }
}

function isOurs(lock: string): boolean {
  return entryAt(lock)?.size === SIGNATURE.length && readFileSync(lock, 'utf8') === SIGNATURE;
}

/** Runs a command that writes these refs, having noted which locks it would leave if it were killed. */
export async function writeRefs(repository: Repository, refs: readonly string[], args: string[]): Promise<void> {
  // Not the index's lock, which the step may be holding.
  clearOwnRefLocks(repository);
  const packed = join(repository.commonDirectory, 'packed-refs.lock');
  const own = refLocks(repository, refs);
  // `git stash` names no lock when it fails, and may have done half of its work by then.
  if (args[0] === 'stash') await untilFree([...own, packed]);
  const note = noteOf(repository);
  writeFileSync(note, [...own, packed].filter((lock) => !existsSync(lock)).join('\0'));
  const result = await repository.git.attempt(args, { interruptible: false }).catch((error: unknown) => {
    rmSync(note, { force: true });
    throw error;
  });
  if (result.exitCode !== null) rmSync(note, { force: true });
  if (!result.ok) throw gitFailure(args, result);
}

/** Lets a git command that is under way finish, before a step reads the index and HEAD in order to change them. */
export function awaitLocks(repository: Repository): Promise<void> {
  return untilFree([join(repository.gitDirectory, 'index.lock'), ...refLocks(repository, [])]);
}

const untilFree = (locks: readonly string[]): Promise<void> => outwait(() => locks.find((lock) => existsSync(lock)));

function refLocks({ gitDirectory, commonDirectory }: Repository, refs: readonly string[]): string[] {
  const files = [...refs, 'HEAD'].map((ref) => join(/^[A-Z_]+$/.test(ref) ? gitDirectory : commonDirectory, ref));
  const tables = tableLocks(gitDirectory);
  return tables.length > 0 ? tables : files.map((file) => `${file}.lock`);
}

/** Removes the locks that a killed step of ours left, and no others. */
export function clearOwnLocks(repository: Repository): void {
  const indexLock = join(repository.gitDirectory, 'index.lock');
  if (isOurs(indexLock)) rmSync(indexLock);
  clearOwnRefLocks(repository);
}

function clearOwnRefLocks(repository: Repository): void {
  const note = noteOf(repository);
  const noted = entryAt(note);
  if (!noted) return;
  for (const lock of readFileSync(note, 'utf8').split('\0').filter(Boolean)) {
    const delay = (entryAt(lock)?.mtimeMs ?? 0) - noted.mtimeMs;
    if (delay >= 0 && delay <= REF_COMMAND_MS) rmSync(lock);
  }
  rmSync(note);
}

const noteOf = ({ gitDirectory }: Repository): string => join(gitDirectory, 'fixbook-ref-locks');
