// What the system tells of processes: from /proc on Linux, and from `ps` elsewhere.
import { execFileSync } from 'node:child_process';
import { constants, existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';

const hasProc = existsSync('/proc/self/environ');
const FEW_PROCESSES = 200;

// Processes and their files come and go while they are read, and those of other users are closed to us.
const textOf = (path: string): string => unlessItFails(() => readFileSync(`/proc/${path}`, 'latin1')) ?? '';
const targetOf = (path: string): string => unlessItFails(() => readlinkSync(`/proc/${path}`, 'latin1')) ?? '';
const numbersIn = (path: string): number[] =>
  (unlessItFails(() => readdirSync(`/proc/${path}`)) ?? []).map(Number).filter(Number.isInteger);
/** The fields follow the program's name, which is in brackets and may hold anything. */
const statusOf = (pid: number): string => textOf(`${pid}/stat`).replace(/^.*\) /s, '');

function ps(...args: string[]): string[] {
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
  return execFileSync('ps', args, { encoding: 'latin1', env, maxBuffer: 2 ** 28 }).split('\n');
}

/** Zombies are left out: they have ended, and in a container nobody may ever collect them. */
export function livingProcesses(): { pid: number; parent: number; group: number }[] {
  const rows = hasProc ? numbersIn('').map((pid) => `${pid} ${statusOf(pid)}`) : ps('-axo', 'pid=,stat=,ppid=,pgid=');
  return rows.flatMap((row) => {
    const [pid, state = 'Z', parent, group] = row.trim().split(/\s+/, 4);
    return /^[ZX]/.test(state) ? [] : [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  });
}

/** The other processes whose environment holds this text. */
export function findMarked(mark: string): number[] {
  const found = hasProc
    ? numbersIn('').filter((pid) => textOf(`${pid}/environ`).includes(mark))
    : ps('-axEww', '-o', 'pid=,command=').flatMap((line) => (line.includes(mark) ? Number.parseInt(line, 10) : []));
  return found.filter((pid) => pid !== process.pid);
}

/** True when few processes have started since `pid`, and they are seen to be gone or to lack the mark. */
export function noneMarkedSince(pid: number, mark: string): boolean {
  const newer = Number.parseInt(textOf('loadavg').split(' ').at(-1) ?? '', 10) - pid;
  if (!(newer >= 0 && newer <= FEW_PROCESSES)) return false;
  const candidates = Array.from({ length: newer }, (_, index) => pid + index + 1);
  return !candidates.some((other) => existsSync(`/proc/${other}`) && textOf(`${other}/environ`).includes(mark));
}

/** When a live process started, or nothing when there is none. With its id, this names one process for ever. */
export function birthOf(pid: number): string {
  if (!hasProc) return unlessItFails(() => ps('-o', 'lstart=', '-p', String(pid))[0]?.trim()) ?? '';
  const fields = statusOf(pid).split(' ');
  return fields[0] === 'Z' || !fields[19] ? '' : `${textOf('sys/kernel/random/boot_id').trim()} ${fields[19]}`;
}

/** Differs between two processes that cannot look each other up. */
export function thisMachine(): string {
  return `${hostname()} ${targetOf('self/ns/pid')}`;
}

/** Those of the files that a process has open for writing. Paths have one character for each byte. Only Linux tells. */
export function openForWriting(files: ReadonlySet<string>): string[] {
  if (files.size === 0) return [];
  return numbersIn('').flatMap((pid) =>
    numbersIn(`${pid}/fd`).flatMap((descriptor) => {
      const file = targetOf(`${pid}/fd/${descriptor}`);
      const flags = files.has(file) && /^flags:\s*(\d+)/m.exec(textOf(`${pid}/fdinfo/${descriptor}`))?.[1];
      return flags && Number.parseInt(flags, 8) & (constants.O_WRONLY | constants.O_RDWR) ? [file] : [];
    }),
  );
}
