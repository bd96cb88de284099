import { setTimeout as sleep } from 'node:timers/promises';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';
import { findMarked, livingProcesses, noneMarkedSince } from './process-table.js';

/**
 * Every child inherits a random mark in this variable. A process id can be reused and a process group can be left
 * (`setsid`), but the mark still says whose descendant a process is.
 */
export const MARKS_VARIABLE = 'FIXBOOK_MARKS';

const GRACE_MS = 2000;
const GIVE_UP_MS = 10_000;
const SHORT_STEP_MS = 1000;

/**
 * True when a program that has ended is seen to have left nothing running, from the few process ids handed out since
 * its own. That spares most short steps the search of every process. In a longer time the ids could have come round.
 */
export function leftNothing(pid: number, mark: string, ranMs: number): boolean {
  return ranMs <= SHORT_STEP_MS && noneMarkedSince(pid, mark) && !sendSignal(-pid, 0);
}

/** A negative `pid` names a process group. Signal 0 only asks whether it exists. False when it has already ended. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  return unlessItFails(() => process.kill(pid, signal)) ?? false;
}

/**
 * Ends every process that carries the mark or is in `group`, and their descendants, and returns how many there were.
 * Each is asked once before it is killed, since many programs take a second SIGTERM as an order to skip cleaning up.
 */
export async function endMarked(mark: string, group?: number): Promise<number> {
  const began = Date.now();
  const asked = new Set<number>();
  for (let left = findFamily(mark, group, []); left.length > 0; left = findFamily(mark, group, left)) {
    if (Date.now() - began > GIVE_UP_MS) break;
    for (const pid of left) {
      if (Date.now() - began > GRACE_MS) sendSignal(pid, 'SIGKILL');
      else if (!asked.has(pid)) sendSignal(pid, 'SIGTERM');
      asked.add(pid);
    }
    await sleep(15);
  }
  return asked.size;
}

/** `known` carries over those that only a parent, now dead, tied to the family. */
function findFamily(mark: string, group: number | undefined, known: readonly number[]): number[] {
  const family = new Set([...known, ...findMarked(mark)]);
  if (family.size === 0 && !(group && sendSignal(-group, 0))) return [];
  const living = livingProcesses().filter(({ pid }) => pid !== process.pid);
  for (const entry of living) if (entry.group === group) family.add(entry.pid);
  // A set's iterator visits what is added meanwhile, so this reaches every generation.
  for (const member of family) {
    for (const { pid, parent } of living) if (parent === member) family.add(pid);
  }
  return living.map(({ pid }) => pid).filter((pid) => family.has(pid));
}
