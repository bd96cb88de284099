import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../actions/action-context.js';
import type { FixbookError } from '../errors/fixbook-error.js';
import { Halt } from '../machine/world.js';

const LEAST_ROOM = 2 ** 18;

export function saysDiskIsFull(error?: Error): boolean {
  return /no space left on device|disk quota exceeded|\bEDQUOT\b/i.test(error?.message ?? '');
}

/**
 * What a step gives on a full disk says nothing about the code: a failed attempt, a refused commit. So it is not
 * journalled, and `resume` takes the step again, as after a crash.
 */
export function haltIfDiskIsFull({ runDirectory, runId }: Workplace, failure?: FixbookError): void {
  if (!saysDiskIsFull(failure) && hasRoom(runDirectory)) return;
  throw new Halt('disk-full', `The disk is full${failure ? `: ${failure.message}` : '.'}`, {
    hint: `Free some space, then run \`fixbook resume ${runId}\`.`,
  });
}

function hasRoom(directory: string): boolean {
  const probe = join(directory, 'room');
  try {
    const { bavail, bsize } = statfsSync(directory);
    if (bavail * bsize >= LEAST_ROOM) return true;
    // Some file systems report no free space, and have some.
    writeFileSync(probe, Buffer.alloc(LEAST_ROOM, 1));
  } catch (error) {
    if (saysDiskIsFull(error as Error)) {
      rmSync(probe, { force: true });
      return false;
    }
  }
  rmSync(probe, { force: true });
  return true;
}
