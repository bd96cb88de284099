import { onTestFinished, vi } from 'vitest';
import { isAlive } from '../../support/scripted-agent.js';

/** Waits until `count` processes have written their ids to a file. Any that survive the test are ended. */
export async function pidsIn(project, file, count) {
  const pids = await vi.waitFor(
    () => {
      const found = project.read(file).trim().split('\n').filter(Boolean).map(Number);
      if (found.length < count) throw new Error(`Only ${found.length} of ${count} processes have started.`);
      return found;
    },
    { timeout: 30_000, interval: 10 },
  );
  onTestFinished(() => {
    for (const pid of pids.filter(isAlive)) process.kill(pid, 'SIGKILL');
  });
  return pids;
}

/** A script that hangs, with descendants that stay in its group, leave it, empty their environment, or do both. */
export const hangingFamily = (file) => `
  child='echo $$ >> "$0"; exec sleep 600'
  sh -c "$child" '${file}' &
  setsid sh -c "$child" '${file}' &
  env -i PATH="$PATH" sh -c "$child" '${file}' &
  env -i PATH="$PATH" setsid sh -c "$child" '${file}' &
  (setsid sh -c "$child" '${file}' &)
  echo $$ >> '${file}'
  wait`;
export const FAMILY_SIZE = 6;
