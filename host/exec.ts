import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import type { Exec } from '../engine/actions/exec.js';
import { MARKS_VARIABLE } from './descendants.js';
import { launchers } from './launchers.js';
import { runProgram } from './run-program.js';
import { runConfined } from './sandbox/bubblewrap.js';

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
  // Every running program listens to it, and Node would warn of a leak beyond ten.
  if (signal) setMaxListeners(0, signal);
  // Reading process.env is slow, so a run's programs all get it as it was for the first.
  let inherited: NodeJS.ProcessEnv | undefined;
  const start: Exec = (argv, options = {}) => {
    const { cwd = '.', env, interruptible, attach, stdin, timeoutMs, maxOutput } = options;
    inherited ??= { ...process.env };
    const mark = `${runMark}.${process.pid}.${++started};`;
    const marked = { ...inherited, ...env, [MARKS_VARIABLE]: `${inherited[MARKS_VARIABLE] ?? ''}${mark}` };
    const oneOfMany = options.oneOfMany && !attach;
    const launch = { argv, cwd: resolve(root, cwd), env: marked, mark, stdin, timeoutMs, maxOutput, oneOfMany };
    const interrupt = interruptible === false ? undefined : signal;
    if (oneOfMany && launchers.inUse) return launchers.run(launch, interrupt);
    return runProgram(launch, { interrupt, attach, track });
  };
  return (argv, options) =>
    options?.sandbox ? runConfined(start, argv, options.sandbox, options) : start(argv, options);
}
