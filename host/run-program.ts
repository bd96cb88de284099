import type { Writable } from 'node:stream';
import type { ExecOptions, ExecResult } from '../engine/actions/exec.js';
import { interruption } from '../engine/actions/pause.js';
import { CapturedOutput } from './captured-output.js';
import { endMarked, leftNothing } from './descendants.js';
import { type Launch, type Started, startProgram } from './start-program.js';

interface Oversight extends Pick<ExecOptions, 'attach'> {
  readonly interrupt?: AbortSignal;
  readonly track?: (group: number, running: boolean) => void;
}

const DEFAULT_MAX_OUTPUT = 16 * 2 ** 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PIPE_DRAIN_MS = 1000;

/** Runs a program to its end, and ends whatever it leaves behind. */
export async function runProgram(launch: Launch, oversight: Oversight): Promise<ExecResult> {
  if (oversight.interrupt?.aborted) throw interruption();
  return startProgram(launch, oversight.attach !== undefined, (child) => follow(child, launch, oversight));
}

async function follow(child: Started, launch: Launch, { interrupt, attach, track }: Oversight): Promise<ExecResult> {
  const { pid } = child;
  const { mark } = launch;
  const began = performance.now();
  track?.(pid, true);

  const stdout = new CapturedOutput(launch.maxOutput ?? DEFAULT_MAX_OUTPUT);
  const stderr = new CapturedOutput(launch.maxOutput ?? DEFAULT_MAX_OUTPUT);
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
  const timer = launch.timeoutMs ? setTimeout(expire, Math.min(launch.timeoutMs, LONGEST_TIMER_MS)) : undefined;
  interrupt?.addEventListener('abort', stop);
  if (interrupt?.aborted) void stop();
  let exitCode: number | null | undefined;
  try {
    attach?.({ stdin: child.stdin as Writable, stdout: child.stdout, stderr: child.stderr, stop });
    exitCode = await child.exited;
  } finally {
    clearTimeout(timer);
    interrupt?.removeEventListener('abort', stop);
    if (ending || exitCode === undefined || !leftNothing(pid, mark, performance.now() - began)) await stop();
    track?.(pid, false);
  }
  // A process that we could not find may still hold the pipes open.
  const closePipes = (): void => {
    child.stdout.destroy();
    child.stderr.destroy();
  };
  // Timers come before reading, so after a stall of this process the output may still be in the pipes.
  const abandon = setTimeout(() => setImmediate(closePipes), PIPE_DRAIN_MS);
  await child.closed;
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
}
