import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export const hasProc = existsSync('/proc/self/environ');

export interface LivingProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Zombies are left out: they have ended, and in a container nobody may ever collect them. */
export function livingProcesses(): LivingProcess[] {
  // In /proc the fields follow the program's name, which is in brackets and may hold anything.
  const rows = hasProc
    ? listedPids().map((pid) => `${pid} ${procFile(pid, 'stat').replace(/^.*\)/s, '')}`)
    : execFileSync('ps', ['-ax', '-o', 'pid=,stat=,ppid=,pgid='], { encoding: 'latin1' }).split('\n');
  return rows.flatMap((row) => {
    const [pid, state = 'Z', parent, group] = row.trim().split(/\s+/, 4);
    return /^[ZX]/.test(state) ? [] : [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  });
}

export function listedPids(): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0);
}

export function procFile(pid: number, name: 'environ' | 'stat'): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return ''; // It has ended, or is another user's.
  }
}
