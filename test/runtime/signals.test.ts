import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../support/cli.ts';
import { eventually, isAlive } from '../support/scripted-agent.ts';
import { HANG, MEND, mending, signalled } from './small-playbooks.ts';

test.each(['SIGINT', 'SIGTERM'])('%s ends the agent, undoes its attempt and pauses the run', async (signal) => {
  const project = mending([HANG, MEND]);
  const before = project.contents();
  const { result, pids } = await signalled(project, signal);
  expect(result.json).toMatchObject({ outcome: 'paused', exit: 3, outputs: { reason: 'interrupted' } });
  expect(result.exit).toBe(3);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(project.contents()).toEqual(before);

  expect((await fixbook(project, ['resume', result.json.run])).exit).toBe(0);
  expect(project.git('show', 'HEAD:a.txt')).toBe('mended');
});

test('a second Ctrl-C quits at once, and still says how to go on', async () => {
  const project = mending([{ ...HANG, hang: 'deaf' }, MEND]);
  const { child, output, done } = startFixbook(project, ['run', 'mend', '--json']);
  const pids = await project.agent.hanging();
  child.kill('SIGINT');
  await eventually(() => expect(output.stderr).toContain('Stopping.'));
  // Two signals closer than this are taken for one that npm passed on.
  await sleep(550);
  child.kill('SIGINT');
  const { json, exit } = await done;
  expect([exit, json.outcome]).toEqual([3, 'paused']);
  expect(json.message).toContain(`fixbook resume ${json.run}`);

  expect((await fixbook(project, ['resume'])).exit).toBe(0);
  expect(pids.filter(isAlive)).toEqual([]);
});

test('a reader that goes away does not end the run', async () => {
  const project = mending([MEND]);
  const { child, done } = startFixbook(project, ['run', 'mend']);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await done).exit).toBe(0);
  expect(project.git('show', 'HEAD:a.txt')).toBe('mended');
});
