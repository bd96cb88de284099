import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { MARKS_VARIABLE } from './descendants.js';
import { launchers } from './launchers.js';
import { runProgram } from './run-program.js';

export interface ExecOptions {
  readonly cwd?: string;
  /** Added to the environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly stdin?: string | Uint8Array;
  readonly timeoutMs?: number;
  /** Bytes kept of each stream, half from its start and half from its end. 16 MiB unless given. */
  readonly maxOutput?: number;
  /** False for a short command that must finish even after Ctrl-C, such as one that puts files back. */
  readonly interruptible?: boolean;
  /** Called once the program has started, to follow or talk to it. Without `stdin`, its input stays open. */
  readonly attach?: (child: RunningProgram) => void;
  /** @internal A quick command of which a run has very many. It is started in the cheapest way. */
  readonly oneOfMany?: boolean;
}

export interface RunningProgram {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Ends the program and its descendants. */
  stop(): void;
}

export interface ExecResult {
  /** It exited with 0, in time. */
  readonly ok: boolean;
  /** Null when a signal ended it. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  readonly stdout: string;
  readonly stdoutBytes: Buffer;
  readonly stderr: string;
  /** More than `maxOutput` was printed, and the middle is missing. */
  readonly truncated: boolean;
}

/** Runs a program with no shell. A failing exit is a result; a program that cannot start throws `missing-tool`. */
export type Exec = (argv: readonly string[], options?: ExecOptions) => Promise<ExecResult>;

export function newMark(): string {
  return randomBytes(12).toString('hex');
}

let started = 0;

/** `runMark` is on every process of a run, so that a later `resume` can end what a killed run left behind. */
export function createExec(
  root: string,
  runMark: string,
  signal?: AbortSignal,
  track?: (group: number, running: boolean) => void,
): Exec {
  // Reading process.env is slow, so a run's programs all get it as it was for the first.
  let inherited: NodeJS.ProcessEnv | undefined;
  return (argv, { cwd = '.', env, interruptible, attach, stdin, timeoutMs, maxOutput, oneOfMany } = {}) => {
    inherited ??= { ...process.env };
    const mark = `${runMark}.${process.pid}.${++started};`;
    const marked = { ...inherited, ...env, [MARKS_VARIABLE]: `${inherited[MARKS_VARIABLE] ?? ''}${mark}` };
    const launch = {
      argv,
      cwd: resolve(root, cwd),
      env: marked,
      mark,
      stdin,
      timeoutMs,
      maxOutput,
      oneOfMany: oneOfMany && !attach,
    };
    const interrupt = interruptible === false ? undefined : signal;
    if (launch.oneOfMany && launchers.inUse) return launchers.run(launch, interrupt);
    return runProgram(launch, { interrupt, attach, track });
  };
}
