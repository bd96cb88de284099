import { spawnSync } from 'node:child_process';
import type { Exec } from '../engine/actions/exec.js';

const LONGEST_MS = 20_000;

/** For a hook's few git commands. Loading `createExec` would take longer than they do, and nothing runs beside them. */
export const execBlocking: Exec = async ([program = '', ...args], { cwd, env, stdin } = {}) => {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    input: stdin,
    timeout: LONGEST_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error && status === null) throw new Error(`${program} did not run to its end: ${error.message}`);
  return {
    ok: status === 0,
    exitCode: status,
    timedOut: false,
    stdout: stdout.toString(),
    stdoutBytes: stdout,
    stderr: stderr.toString(),
    truncated: false,
  };
};
