import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Every child inherits a random mark in this variable. A process id can be reused and a process group can be left
 * (`setsid`), but the mark still says whose descendant a process is.
 */
export const MARKS_VARIABLE = 'FIXBOOK_MARKS';

const GRACE_MS = 2000;
const GIVE_UP_MS = 10_000;
const hasProc = existsSync('/proc/self/environ');

export function findMarked(mark: string): number[] {
  if (!hasProc) {
    const listing = execFileSync('ps', ['-axEww', '-o', 'pid=,command='], { encoding: 'latin1', maxBuffer: 2 ** 28 });
    return listing
      .split('\n')
      .filter((line) => line.includes(mark))
      .map((line) => Number.parseInt(line, 10))
      .filter((pid) => pid !== process.pid);
  }
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && pid !== process.pid && environmentOf(pid).includes(mark));
}

function environmentOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1');
  } catch {
    return ''; // It has ended, or is another user's.
  }
}

/** True when the system has started no process since `pid`, which spares most steps the search. */
export function isNewestProcess(pid: number): boolean {
  return hasProc && readFileSync('/proc/loadavg', 'latin1').trimEnd().endsWith(` ${pid}`);
}

/** A negative `pid` names a process group. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has already ended.
  }
}

/** Ends every process that carries the mark, politely at first, and returns how many there were. */
export async function endMarked(mark: string): Promise<number> {
  const began = Date.now();
  const asked = new Set<number>();
  for (let left = findMarked(mark); left.length > 0 && Date.now() - began < GIVE_UP_MS; left = findMarked(mark)) {
    for (const pid of left) {
      if (Date.now() - began > GRACE_MS) sendSignal(pid, 'SIGKILL');
      else if (!asked.has(pid)) sendSignal(pid, 'SIGTERM');
      asked.add(pid);
    }
    await sleep(15);
  }
  return asked.size;
}
