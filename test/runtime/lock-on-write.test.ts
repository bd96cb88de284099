import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../support/cli.ts';
import { checkout, repository } from '../support/project.ts';
import { eventually } from '../support/scripted-agent.ts';
import { cel, script, straight, write } from './small-playbooks.ts';

const look = { do: 'file.read', with: { path: 'order' } };
const REVIEW = {
  ...straight('amend', { look, save: write('copy', cel('steps.look.text')) }),
  ...straight(
    'review',
    {
      look: { ...look, next: { amends: { when: 'inputs.amend', to: 'amend' }, only_looks: { to: 'done' } } },
      amend: { call: 'amend' },
    },
    { lock: 'on_write', inputs: { amend: { type: 'boolean', default: false } } },
  ),
};

test('under `lock: on_write` a run waits only on entering a playbook that writes, before that has looked', async () => {
  const hold = script('touch .git/held; until [ -e .git/go ]; do sleep 0.05; done; echo held > order');
  const project = repository({ ...REVIEW, ...straight('hold', { hold }) });
  const holder = startFixbook(project, ['run', 'hold']);
  await eventually(() => project.read('.git/held'));

  expect((await fixbook(project, ['run', 'review'])).exit).toBe(0);
  const amending = startFixbook(project, ['run', 'review', '--amend']);
  await eventually(() => expect(amending.output.stderr).toContain('Waiting for run'));
  project.write({ '.git/go': '' });
  expect([(await holder.done).exit, (await amending.done).exit]).toEqual([0, 0]);
  expect(project.read('copy')).toBe('held\n');

  expect((await fixbook(project, ['undo', 'last'])).exit).toBe(0);
  expect([project.exists('copy'), project.read('order')]).toEqual([false, 'held\n']);
});

test('inside the run that holds the lock, such a run may look but not write', async () => {
  const nested = (...flags) => ({
    do: 'shell.run',
    with: { argv: [process.execPath, join(checkout, 'bin/run.js'), 'run', 'review', ...flags] },
  });
  const say = cel('[steps.looks.exit_code, steps.writes.exit_code, steps.writes.stderr]');
  const project = repository({
    ...REVIEW,
    ...straight('nest', { looks: nested(), writes: nested('--amend') }, { done: { say } }),
  });
  const [looks, writes, refusal] = (await fixbook(project, ['run', 'nest'])).json;
  expect([looks, writes]).toEqual([0, 2]);
  expect(refusal).toContain('which is itself changing this work tree');
});
