import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../support/cli.ts';
import { checkout, repository } from '../support/project.ts';
import { eventually, isAlive } from '../support/scripted-agent.ts';
import { cel, HANG, MEND, mending, script, signalled, straight } from './small-playbooks.ts';

test('a second writer waits and says for whom, while a reader does not', async () => {
  const project = repository({
    ...straight('hold', {
      hold: script('touch .git/held; until [ -e .git/go ]; do sleep 0.05; done; echo 1 >> order'),
    }),
    ...straight('follow', { follow: script('echo 2 >> order') }),
    ...straight('look', { look: { do: 'file.exists', with: { path: 'order' } } }),
  });
  const first = startFixbook(project, ['run', 'hold', '--json']);
  await eventually(() => project.read('.git/held'));
  const [{ run, status }] = (await fixbook(project, ['runs', '--json'])).json;
  expect(status).toBe('running');
  const second = startFixbook(project, ['run', 'follow']);
  await eventually(() =>
    expect(second.output.stderr).toContain(`Waiting for run ${run} (hold, process ${first.child.pid})`),
  );

  expect((await fixbook(project, ['run', 'look'])).exit).toBe(0);
  expect((await fixbook(project, ['resume', run, '--json'])).json.error.code).toBe('still-running');
  expect((await fixbook(project, ['prune', '--all', '--json'])).json.pruned).not.toContain(run);
  project.write({ '.git/go': '' });
  expect([(await first.done).exit, (await second.done).exit]).toEqual([0, 0]);
  expect(project.read('order')).toBe('1\n2\n');
});

test("a new run takes a dead run's lock at once, ends its processes and points it out", async () => {
  const project = mending([HANG, MEND]);
  const { pids } = await signalled(project, 'SIGKILL');
  const { exit, stderr } = await fixbook(project, ['run', 'mend']);
  expect(exit).toBe(0);
  expect(stderr).not.toContain('Waiting for run');
  expect(stderr).toMatch(/Run \w+ \(mend\) was interrupted.*fixbook resume/);
  expect(pids.filter(isAlive)).toEqual([]);
});

test('a run started by the run that holds the lock is refused, since it would wait for ever', async () => {
  const argv = [process.execPath, join(checkout, 'bin/run.js'), 'run', 'nest'];
  const project = repository(
    straight('nest', { again: { do: 'shell.run', with: { argv } } }, { done: { say: cel('steps.again.stderr') } }),
  );
  expect((await fixbook(project, ['run', 'nest'])).stdout).toContain('which is itself changing this work tree');
});
