import { expect, test } from 'vitest';
import { check, resumeRun, runPlaybook } from '../../../runtime/index.js';
import { cel, journalOf, straight } from '../../runtime/small-playbooks.ts';
import { repository } from '../../support/project.ts';
import { scriptedAgent } from '../../support/scripted-agent.ts';

const ask = (given) => ({ do: 'agent.ask', with: { prompt: 'Well?', ...given } });
const THREE = { first: ask({}), second: ask({ tier: 'strong' }), third: ask({ agent: 'reviewer' }) };

function team(states, configOf = (agents) => ({ agents }), more = {}) {
  const costs = { cheap: 1, strong: 2, reviewer: 4 };
  const made = Object.entries(costs).map(([name, cost_usd]) => [name, scriptedAgent([], { cost_usd })]);
  const config = configOf(Object.fromEntries(made.map(([name, { settings }]) => [name, settings])));
  const project = repository({ ...straight('go', states), ...more, '.fixbook/config.yaml': JSON.stringify(config) });
  return {
    ...project,
    ...Object.fromEntries(made),
    calls: () => made.map(([, agent]) => agent.calls().length),
    run: (options) => runPlaybook('go', { cwd: project.root, ...options }),
  };
}

test('a step goes to the agent that it names, or that its tier names, and the journal says which', async () => {
  const project = team(THREE, (agents) => ({ agents: { ...agents, strong: { ...agents.strong, model: 'big' } } }));
  expect(await project.run()).toMatchObject({ outcome: 'pass' });
  expect(project.calls()).toEqual([1, 1, 1]);
  expect([project.cheap.calls()[0].model, project.strong.calls()[0].model]).toEqual([null, 'big']);
  expect(journalOf(project)[0].agent).toBe('cheap');
  expect(journalOf(project).flatMap(({ result }) => result?.agent ?? [])).toEqual(['cheap', 'strong', 'reviewer']);
});

test('`agent` takes the tiers that have no agent of their own', async () => {
  const project = team(THREE, ({ cheap, reviewer }) => ({ agent: cheap, agents: { reviewer } }));
  await project.run();
  expect(project.calls()).toEqual([2, 0, 1]);
});

test('--agent takes every tier, and leaves a step that names its agent', async () => {
  const project = team(THREE);
  await project.run({ agent: 'strong' });
  expect(project.calls()).toEqual([0, 2, 1]);
  expect(await project.run({ agent: 'manual' })).toMatchObject({ outputs: { reason: 'manual' } });
  expect((await project.run({ agent: 'strnog' })).error.hint).toContain('"strong"');
});

test('all agents draw on one budget, and a resumed run goes on with the right one', async () => {
  const project = team(THREE);
  expect(await project.run({ budget: { usd: 3 } })).toMatchObject({ outputs: { reason: 'budget' } });
  expect(project.calls()).toEqual([1, 1, 0]);
  expect(await resumeRun('last', { cwd: project.root, budget: { usd: 10 } })).toMatchObject({ outcome: 'pass' });
  expect(project.calls()).toEqual([1, 1, 1]);
});

test('an unknown name is refused before any call, also when policy hands it down', async () => {
  const written = team({ first: ask({}), second: ask({ agent: 'reveiwer' }) });
  const judge = straight(
    'judge',
    { judge: ask({ agent: cel('inputs.by') }) },
    { inputs: { by: { type: 'string', required: true } } },
  );
  const states = { first: ask({}), second: { call: 'judge', with: { by: cel('policy.by') } } };
  const handed = team({}, undefined, { ...judge, ...straight('go', states, { policy: { by: 'reviewer' } }) });
  for (const project of [written, handed]) {
    const { error } = await project.run(project === handed ? { policy: { by: 'reveiwer' } } : {});
    expect(error).toMatchObject({ code: 'unknown-agent', hint: expect.stringContaining('Did you mean "reviewer"?') });
    expect(project.calls()).toEqual([0, 0, 0]);
  }
});

test('check and a dry run report an unknown name too, where it is written', async () => {
  const written = team({ first: ask({ agent: 'reveiwer' }) });
  const configured = team({}, (agents) => ({ agents, policy: { 'health-fix': { reviewer: 'reveiwer' } } }));
  for (const [{ root: cwd, path }, playbook, file] of [
    [written, 'go', '.fixbook/playbooks/go.yaml'],
    [configured, 'health-fix', '.fixbook/config.yaml'],
  ]) {
    const unknown = { code: 'unknown-agent', hint: expect.stringContaining('Did you mean "reviewer"?') };
    expect((await check({ cwd, playbooks: [playbook] })).problems).toMatchObject([{ ...unknown, file: path(file) }]);
    expect((await runPlaybook(playbook, { cwd, dryRun: true })).error).toMatchObject(unknown);
  }
});

test.each([
  [(agents) => ({ agents: { ...agents, reviewer: { use: 'command' } } }), 'agents.reviewer.command is not set'],
  [(agents) => ({ agents: { ...agents, reviewer: { use: 'clade' } } }), 'config.yaml:1:'],
  [
    (agents) => ({ agent: { sandbox: true }, agents: { ...agents, reviewer: { ...agents.reviewer, sandbox: false } } }),
    'agents.reviewer.sandbox cannot be off',
  ],
])('a named agent that cannot work stops the run before another is paid (%#)', async (configOf, message) => {
  const project = team(THREE, configOf);
  expect((await project.run()).message).toContain(message);
  expect(project.calls()).toEqual([0, 0, 0]);
});
