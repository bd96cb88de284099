import { expect, test } from 'vitest';
import { endMarked } from '../../../host/descendants.js';
import { createExec, newMark } from '../../../host/exec.js';
import { folder } from '../../support/project.js';
import { isAlive } from '../../support/scripted-agent.js';
import { needsLinux } from '../../support/tools.js';
import { FAMILY_SIZE, hangingFamily, pidsIn } from './watching.js';

const withSetsid = needsLinux('setsid and /proc');

function start(script, options = {}) {
  const project = folder();
  const control = new AbortController();
  const mark = newMark();
  const exec = createExec(project.root, mark, control.signal);
  return { project, control, mark, exec, ended: exec(['sh', '-c', script], options).catch((error) => error) };
}

withSetsid('a time-out ends every descendant, and keeps what was printed', async () => {
  const { project, ended } = start(`echo begun; ${hangingFamily('pids')}`, { timeoutMs: 1500 });
  const pids = await pidsIn(project, 'pids', FAMILY_SIZE);
  expect(await ended).toMatchObject({ ok: false, timedOut: true, stdout: 'begun\n' });
  expect(pids.filter(isAlive)).toEqual([]);
});

withSetsid('Ctrl-C pauses once every descendant is dead, even those that ignore SIGTERM', async () => {
  const { project, control, ended } = start(`trap '' TERM; ${hangingFamily('pids')}`);
  const pids = await pidsIn(project, 'pids', FAMILY_SIZE);
  control.abort();
  expect(await ended).toMatchObject({ name: 'Pause', reason: 'interrupted' });
  expect(pids.filter(isAlive)).toEqual([]);
});

test('a program is asked only once to end, and has time to clean up', async () => {
  const script = `trap 'echo asked >> log' TERM; echo $$ > pids; until [ -f log ]; do :; done; sleep 0.2; echo clean >> log`;
  const { project, control, ended } = start(script);
  await pidsIn(project, 'pids', 1);
  control.abort();
  await ended;
  expect(project.read('log')).toBe('asked\nclean\n');
});

withSetsid('what a program leaves running is ended when it exits', async () => {
  const { project, ended } = start('setsid sleep 600 & echo $! >> pids; env -i sleep 600 & echo $! >> pids');
  expect((await ended).ok).toBe(true);
  expect((await pidsIn(project, 'pids', 2)).filter(isAlive)).toEqual([]);
});

test("the end of one program leaves the run's others alone, and the run's mark ends them all", async () => {
  const { project, exec, mark, ended } = start('echo $$ > pids; exec sleep 600');
  const [pid] = await pidsIn(project, 'pids', 1);
  expect((await exec(['sleep', '600'], { timeoutMs: 20 })).timedOut).toBe(true);
  expect(isAlive(pid)).toBe(true);
  expect(await endMarked(mark)).toBe(1);
  expect(await ended).toMatchObject({ ok: false, exitCode: null });
});

test('after Ctrl-C only a command that must finish is started', async () => {
  const project = folder();
  const exec = createExec(project.root, newMark(), AbortSignal.abort());
  await expect(exec(['touch', 'skipped'])).rejects.toMatchObject({ reason: 'interrupted' });
  await exec(['touch', 'done'], { interruptible: false });
  expect(Object.keys(project.contents())).toEqual(['done']);
});

test('a caller that throws while attaching does not leave the program running', async () => {
  const attach = () => {
    throw new Error('No.');
  };
  const { mark, ended } = start('exec sleep 600', { attach });
  expect((await ended).message).toBe('No.');
  expect(await endMarked(mark)).toBe(0);
});
