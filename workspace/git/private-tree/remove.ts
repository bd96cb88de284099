import { spawn } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { namesIn } from '../store/store.js';

const DOOMED = '.removing';
const LONGEST_WAIT_MS = 200;
/** Some tools, such as Go, leave folders that may not be written to. */
const SCRIPT = 'rm -rf -- "$@" || { chmod -R u+rwx "$@"; rm -rf -- "$@"; }';

/** `rm` is much quicker than Node. It has none of the run's marks, so it may outlive the run. */
function remove(folders: readonly string[], longestWait?: number): Promise<void> {
  const env = { PATH: process.env.PATH };
  const child = spawn('sh', ['-c', SCRIPT, 'sh', ...folders], { cwd: '/', env, detached: true, stdio: 'ignore' });
  return new Promise((resolve, reject) => {
    const stopWaiting = (): void => {
      child.unref();
      resolve();
    };
    if (longestWait) setTimeout(stopWaiting, longestWait).unref();
    child.once('error', reject).once('exit', () => resolve());
  });
}

export async function removeTree(folder: string): Promise<void> {
  if (existsSync(folder)) await remove([folder]);
}

/** A large tree can take longer to delete than to make, so that goes on behind. What was cut short before goes too. */
export async function removeTreeSoon(folder: string): Promise<void> {
  const around = dirname(folder);
  if (existsSync(folder)) renameSync(folder, `${folder}-${Date.now()}${DOOMED}`);
  const doomed = namesIn(around).flatMap((name) => (name.endsWith(DOOMED) ? join(around, name) : []));
  if (doomed.length > 0) await remove(doomed, LONGEST_WAIT_MS);
}
