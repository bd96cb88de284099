import { spawn } from 'node:child_process';
import { inShell } from './shell.js';

/** Some tools, such as Go, leave folders that may not be written to. */
const SCRIPT = 'rm -rf -- "$@" || { chmod -R u+rwx "$@"; rm -rf -- "$@"; }';

/** `rm` is much quicker than Node. It has none of a run's marks, so past `longestWaitMs` it goes on by itself. */
export function removeFolders(folders: readonly string[], longestWaitMs?: number): Promise<void> {
  const [shell = '', ...args] = inShell(SCRIPT, folders);
  const child = spawn(shell, args, { cwd: '/', env: { PATH: process.env.PATH }, detached: true, stdio: 'ignore' });
  return new Promise((resolve, reject) => {
    if (longestWaitMs) setTimeout(() => resolve(child.unref()), longestWaitMs).unref();
    child.once('error', reject).once('exit', () => resolve());
  });
}
