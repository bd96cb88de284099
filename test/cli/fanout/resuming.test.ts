import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { eventually, isAlive } from '../../support/scripted-agent.ts';
import { branchesOf, expectNoWorktree, landedIn, reviewed, subjectsOf } from './reviewed.ts';

const resume = async (project, ...flags) => (await fixbook(project, ['resume', '--json', ...flags])).json;

test.each(['SIGINT', 'SIGKILL'])(
  'after %s, resume repeats no finished item and leaves no work tree',
  async (signal) => {
    const project = reviewed(4, { scripts: { 'hold-F-02': '', 'hold-F-03': '' } });
    const { child, done } = startFixbook(project, project.fanout('--jobs', '2'));
    const held = [await project.agent.reaches('F-02'), await project.agent.reaches('F-03')];
    child.kill(signal);
    expect((await done).exit).toBe(signal === 'SIGINT' ? 3 : null);
    await eventually(() => expect(held.filter(({ pid }) => isAlive(pid))).toEqual([]));
    for (const { id } of held) project.agent.release(id);

    const json = await resume(project);
    expect(json.outcome).toBe('done');
    expect(landedIn(project, json)).toEqual(subjectsOf(4));
    expect(project.agent.called()).toEqual(['F-01', 'F-02', 'F-02', 'F-03', 'F-03', 'F-04']);
    expect(branchesOf(project)).toHaveLength(1);
    expectNoWorktree(project);
  },
);

test.each([
  ['its commit', { '.git/hooks/post-commit': true }],
  ['its verification', {}],
])('killed inside %s, an item lands once and its agent is not asked again', async (_, hooks) => {
  const project = reviewed(1, { scripts: { 'hold-step': '' } });
  const wait = `echo "step $$" >> ${project.agent.path('calls')}; while [ -f ${project.agent.path('hold-step')} ]; do sleep 0.05; done`;
  for (const hook of Object.keys(hooks)) project.write({ [hook]: `#!/bin/sh\n${wait}` });
  const { child, done } = startFixbook(project, project.fanout('--verify', wait));
  const { pid } = await project.agent.reaches('step');
  child.kill('SIGKILL');
  await done;
  project.agent.release('step');

  const json = await resume(project);
  expect(landedIn(project, json)).toEqual(subjectsOf(1));
  expect(project.agent.called().filter((id) => id !== 'step')).toEqual(['F-01']);
  expect(isAlive(pid)).toBe(false);
  expectNoWorktree(project);
});

test('the budget is for the whole batch, even when its items begin together', async () => {
  const project = reviewed(3);
  const { json, exit } = await fixbook(project, project.fanout('--budget', 'agent_calls=2'));
  expect([exit, json.outputs.reason, project.agent.called().length]).toEqual([3, 'budget', 2]);
  expect(json.message).toContain(`fixbook resume ${json.run} --budget agent_calls=4`);
  const resumed = await resume(project, '--budget', 'agent_calls=3');
  expect([landedIn(project, resumed), project.agent.called().length]).toEqual([subjectsOf(3), 3]);
});

test('an agent that is unavailable pauses the batch, and pruning it removes its work trees', async () => {
  const project = reviewed(1, { scripts: { 'F-01': 'exit 75' } });
  const { json } = await fixbook(project, project.fanout());
  expect(json.outputs.reason).toBe('agent-unavailable');
  expect(json.message).toContain(`fixbook resume ${json.run}`);
  await fixbook(project, ['prune', '--all']);
  expectNoWorktree(project);
});
