import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { cel, edit, MEND, mending, script, write } from './small-playbooks.ts';

const states = { first: edit, second: edit, third: edit };

test('agent calls are counted across resume, and a raised limit stays raised', async () => {
  const project = mending([MEND], { states, config: { budget: { agent_calls: 1 } } });
  const { json } = await fixbook(project, ['run', 'mend', '--json']);
  expect(json).toMatchObject({ exit: 3, outputs: { reason: 'budget', spent: { agent_calls: 1 } } });
  expect(json.message).toContain(`fixbook resume ${json.run} --budget agent_calls=2`);

  expect((await fixbook(project, ['resume', '--budget', 'agent_calls=2'])).exit).toBe(3);
  expect((await fixbook(project, ['resume'])).stdout).toContain('2 of 2 agent calls');
  expect((await fixbook(project, ['resume', '--budget', 'agent-calls=3'])).exit).toBe(0);
  expect(project.agent.calls()).toHaveLength(3);
});

test('dollars are counted across resume, and shown in the progress', async () => {
  const done = { outputs: { usd: cel('run.spent.usd') } };
  const project = mending([{ reply: { cost_usd: 0.6 } }], { states, done });
  expect((await fixbook(project, ['run', 'mend', '--budget', 'usd=1'])).stdout).toContain('$1.20 of $1.00');
  const { json, stderr } = await fixbook(project, ['resume', '--budget', 'usd=5', '--json']);
  expect(json.outputs).toEqual({ usd: 1.8 });
  expect(stderr).toMatch(/Waiting for the edit .* \$1\.20/);
});

test('spent time pauses the run before its next step', async () => {
  const project = mending(null, { states: { slow: script('sleep 0.1'), after: write('after.txt', '') } });
  expect((await fixbook(project, ['run', 'mend', '--budget', 'time=100ms', '--json'])).json.outputs.reason).toBe(
    'budget',
  );
  expect(project.exists('after.txt')).toBe(false);
  expect((await fixbook(project, ['resume', '--budget', 'time=1h'])).exit).toBe(0);
  expect(project.exists('after.txt')).toBe(true);
});
