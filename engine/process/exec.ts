import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { interruption } from '../actions/pause.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { CapturedOutput } from './captured-output.js';
import { endMarked, leftNothing, MARKS_VARIABLE } from './descendants.js';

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

const DEFAULT_MAX_OUTPUT = 16 * 2 ** 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PIPE_DRAIN_MS = 1000;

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
  return async ([program = '', ...args], options = {}) => {
    // execa is slow to import, and many commands never start a process.
    const { execa } = await import('execa');
    const interrupt = options.interruptible === false ? undefined : signal;
    if (interrupt?.aborted) throw interruption();

    if ([program, ...args].some((word) => word.includes('\0'))) {
      throw cannotStart(program, { originalMessage: 'an argument holds a NUL character' });
    }

    const mark = `${runMark}.${process.pid}.${++started};`;
    const began = performance.now();
    const child = execa(program, args, {
      cwd: resolve(root, options.cwd ?? '.'),
      env: { ...options.env, [MARKS_VARIABLE]: `${process.env[MARKS_VARIABLE] ?? ''}${mark}` },
      ...(options.stdin === undefined ? { stdin: options.attach ? 'pipe' : 'ignore' } : { input: options.stdin }),
      // Its own process group catches descendants that empty their environment.
      detached: true,
      buffer: false,
      reject: false,
    });
    const { pid } = child;
    if (pid === undefined) throw cannotStart(program, await child);
    track?.(pid, true);

    const stdout = new CapturedOutput(options.maxOutput ?? DEFAULT_MAX_OUTPUT);
    const stderr = new CapturedOutput(options.maxOutput ?? DEFAULT_MAX_OUTPUT);
    child.stdout.on('data', (chunk: Buffer) => stdout.add(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.add(chunk));

    let ending: Promise<number> | undefined;
    const stop = (): Promise<number> => {
      ending ??= endMarked(mark, pid);
      return ending;
    };
    let timedOut = false;
    const expire = (): void => {
      timedOut = true;
      void stop();
    };
    const timer = options.timeoutMs ? setTimeout(expire, Math.min(options.timeoutMs, LONGEST_TIMER_MS)) : undefined;
    interrupt?.addEventListener('abort', stop);
    const exited = new Promise<number | null>((done) => child.once('exit', done));
    let exitCode: number | null | undefined;
    try {
      options.attach?.({ stdin: child.stdin as Writable, stdout: child.stdout, stderr: child.stderr, stop });
      exitCode = await exited;
    } finally {
      clearTimeout(timer);
      interrupt?.removeEventListener('abort', stop);
      if (ending || exitCode === undefined || !leftNothing(pid, mark, performance.now() - began)) await stop();
      track?.(pid, false);
    }
    // A process that we could not find may still hold the pipes open.
    const abandon = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, PIPE_DRAIN_MS);
    await child;
    clearTimeout(abandon);
    if (interrupt?.aborted) throw interruption();

    const stdoutBytes = stdout.bytes();
    return {
      ok: exitCode === 0 && !timedOut,
      exitCode,
      timedOut,
      stdout: stdoutBytes.toString(),
      stdoutBytes,
      stderr: stderr.bytes().toString(),
      truncated: stdout.truncated || stderr.truncated,
    };
  };
}

function cannotStart(program: string, failure: { code?: string; originalMessage?: string }): FixbookError {
  const reason = failure.originalMessage?.split('\n')[0] ?? 'no reason given';
  if (failure.code === 'ENOENT' && !reason.includes('"cwd"')) {
    return new FixbookError('missing-tool', `"${program}" was not found.`, { hint: 'Install it, or put it on PATH.' });
  }
  return new FixbookError('cannot-start', `"${program}" could not be started: ${reason}`, {
    hint: 'Check that it is an executable program, and that its folder exists.',
  });
}
