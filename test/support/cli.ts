import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { checkout } from './project.ts';

/** Starts the built CLI in a project. `done` gives its exit code and output, and `json` its stdout parsed. */
export function startFixbook(project, args, { env = {}, stdin = '' } = {}) {
  const child = spawn(process.execPath, [join(checkout, 'bin/run.js'), ...args], {
    cwd: project.root,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.on('error', () => {}).end(stdin);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const done = new Promise((resolve) => {
    child.on('close', (exit) =>
      resolve({
        exit,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    );
  });
  return { child, output, done };
}

export function fixbook(project, args, options) {
  return startFixbook(project, args, options).done;
}
