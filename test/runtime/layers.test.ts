import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { check, resumeRun, runPlaybook } from '../../runtime/index.js';
import { openProject } from '../../runtime/project/open-project.js';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';
import { repositoryWithAgent } from '../support/scripted-agent.ts';
import { cel, straight, write } from './small-playbooks.ts';

const CONFIG = '.fixbook/config.yaml';
const within = (place, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace('.fixbook', place), text]));
const tell = (states = {}) =>
  straight('tell', states, { policy: { level: 1, mood: 'calm' }, done: { outputs: cel('policy') } });
const itemIn = (repo) => ({ number: 1, label: 'a', repo, ref: null, inputs: {} });
const problemsOf = async ({ root }, ...playbooks) => (await check({ cwd: root, playbooks })).problems;

const PLUGIN = `export default { name: 'team', actions: { motto: {
  description: 'Gives it.', effect: 'read', input: { type: 'object' }, output: { type: 'string' }, standIn: '', run: () => 'Onward',
} } };`;

test('a packed package brings config, overrides, playbooks and plugins, also to a work tree that installed nothing', async () => {
  const source = folder({
    'package.json': JSON.stringify({ name: '@acme/policy', version: '1.0.0', exports: {} }),
    'config.yaml': [
      'plugins: [./team.mjs]',
      'checks: { house: [node, "${{ here }}/house.mjs"] }',
      'policy: { health-fix: { push: false } }',
      'locked: [policy.health-fix.push]',
    ].join('\n'),
    'team.mjs': PLUGIN,
    'playbooks/cheer.test.yaml': 'playbook: cheer\nscenarios: { cheers: { expect: { outcome: pass } } }',
    'playbooks/health-fix.yaml': 'extends: health-fix\npolicy: { flat_rounds: 1, assess_every: 9 }',
    'playbooks/cheer.yaml': Object.values(
      straight('cheer', { motto: { do: 'team.motto' } }, { done: { say: cel('steps.motto') } }),
    )[0],
  });
  const npm = ({ root }, ...args) =>
    execFileSync('npm', [...args, '--offline', '--silent'], { cwd: root, encoding: 'utf8' });
  const tarball = source.path(npm(source, 'pack').trim());
  const project = repository({
    'package.json': '{}',
    [CONFIG]: 'extends: "@acme/policy"',
    '.fixbook/playbooks/health-fix.yaml': 'extends: health-fix\npolicy: { assess_every: 0 }',
  });
  npm(project, 'install', '--no-save', '--no-audit', tarball);

  expect(await runPlaybook('cheer', { cwd: project.root })).toMatchObject({ outcome: 'pass', message: 'Onward' });
  const { config } = await openProject({ cwd: project.root });
  expect(config.checks.house).toEqual(['node', project.path('node_modules/@acme/policy/house.mjs')]);
  const { stdout } = await fixbook(project, ['show', 'health-fix', 'policy']);
  expect(stdout).toContain('flat_rounds: 1 # from @acme/policy playbooks/health-fix.yaml:2');
  expect(stdout).toContain('assess_every: 0 # from .fixbook/playbooks/health-fix.yaml:2');
  expect(stdout).toContain('push: false # from @acme/policy config.yaml:3, locked by @acme/policy');

  expect((await fixbook(project, ['test', 'cheer'])).exit).toBe(0);

  const linked = folder().path('linked');
  project.git('worktree', 'add', '--quiet', linked);
  expect(await runPlaybook('cheer', { cwd: linked })).toMatchObject({ outcome: 'pass' });
});

test('layers stack in order, each once, and `show config` says which gave each value', async () => {
  const project = folder({
    'base/config.yaml':
      'budget: { usd: 1, agent_calls: 1, time: 1h }\nchecks: { a: a, b: b }\nagent: { use: command, command: [x], timeout: 1m }',
    'one/config.yaml': 'extends: ../base\nbudget: { usd: 2, agent_calls: 2 }',
    'two.yaml': 'extends: ./base\nbudget: { agent_calls: 3 }',
    [CONFIG]: 'extends: [./one, two.yaml]\nchecks: { b: null }\nagent: { use: claude }',
  });
  const { config, layers } = (await fixbook(project, ['show', 'config', '--json'])).json;
  expect(config).toEqual({
    budget: { usd: 2, agent_calls: 3, time: '1h' },
    checks: { a: 'a' },
    agent: { use: 'claude', timeout: '1m' },
  });
  expect(layers).toMatchObject({
    'budget.time': 'base',
    'budget.usd': 'one',
    'budget.agent_calls': 'two.yaml',
    'agent.use': 'project',
  });
});

test("a project's override wins over the team's config, which wins over the team's playbook", async () => {
  const { root: cwd } = folder({
    ...within('team', tell()),
    'team/config.yaml': 'policy: { tell: { level: 2, mood: glad } }',
    [CONFIG]: 'extends: team',
    '.fixbook/playbooks/tell.yaml': 'extends: tell\npolicy: { level: 3 }',
  });
  expect((await runPlaybook('tell', { cwd })).outputs).toEqual({ level: 3, mood: 'glad' });
});

test("another repository in a batch has its own layers' policy, and their locks hold against the batch", async () => {
  const { root: cwd } = repository(tell({ note: write('level.txt', `level ${cel('policy.level')}`) }));
  const team = 'policy: { tell: { level: 2 } }\nlocked: [policy.tell.level]';
  const other = repository({ [CONFIG]: 'extends: team', 'team/config.yaml': team });
  const inputs = { playbook: 'tell', items: [itemIn(other.root)] };
  const refused = await runPlaybook('fanout', { cwd, inputs: { ...inputs, set: { level: 3 } } });
  expect(JSON.stringify(refused)).toContain('locked by team, so this batch cannot change it');
  await runPlaybook('fanout', { cwd, inputs });
  expect(other.git('log', '--all', '--patch', '--', 'level.txt')).toContain('+level 2');
});

test.each([
  ['unknown-layer', CONFIG, { [CONFIG]: 'extends: "@acme/absent"' }],
  ['circular-extends', 'team/config.yaml', { 'team/config.yaml': 'extends: ..' }],
  ['wrong-type', 'team/config.yaml', { 'team/config.yaml': 'locked: budget', [CONFIG]: 'extends: team\nlocked: []' }],
  ['unknown-key', 'team/config.yaml', { 'team/config.yaml': 'locked: [budget.ust]' }],
  ['unknown-key', 'team/config.yaml', { 'team/config.yaml': 'locked: [tell.level]' }],
  ['unknown-policy', 'team/config.yaml', { 'team/config.yaml': 'locked: [policy.tell.levle]' }],
  ['unknown-playbook', 'team/config.yaml', { 'team/config.yaml': 'locked: [policy.tlel.level]' }],
])('%s is reported in %s (%#)', async (code, file, files) => {
  const project = folder({ ...tell(), [CONFIG]: 'extends: team', ...files });
  expect(await problemsOf(project, 'tell')).toMatchObject([{ code, file: project.path(file) }]);
});

describe('what a layer locks', () => {
  const LOCKED = 'locked: [policy.tell.level, budget.usd, agent, worktree, playbooks.sealed]\nagent: { use: claude }';
  const locked = (files = {}) =>
    repository({
      ...within('team', { ...tell({ wait: { approve: 'Go?' } }), ...straight('sealed', {}) }),
      'team/config.yaml': LOCKED,
      [CONFIG]: 'extends: team',
      ...files,
    });

  test.each([
    ['the config', CONFIG, 'extends: team\npolicy: { tell: { level: 2 } }', 'tell'],
    ['a key of a locked section', CONFIG, 'extends: team\nagent: { timeout: 1m }', 'tell'],
    ['an override', '.fixbook/playbooks/tell.yaml', 'extends: tell\npolicy: { level: 2 }', 'tell'],
    ['an override of another name', 'mine.yaml', 'extends: tell\npolicy: { level: 2 }', 'mine.yaml'],
    ['a copy', '.fixbook/playbooks/tell.yaml', Object.values(tell())[0].replace('"level": 1', '"level": 2'), 'tell'],
    ['an override of a locked playbook', '.fixbook/playbooks/sealed.yaml', 'extends: sealed', 'sealed'],
    ['a caller', ...Object.entries(straight('outer', { inner: { call: 'tell', policy: { level: 2 } } }))[0], 'outer'],
    [
      'a branch',
      ...Object.entries(straight('outer', { both: { branches: { one: { call: 'tell', policy: { level: 2 } } } } }))[0],
      'outer',
    ],
  ])('is not changed by %s', async (_, file, text, playbook) => {
    const project = locked({ [file]: text });
    expect(await problemsOf(project, playbook)).toMatchObject([
      { code: 'locked', file: project.path(file), message: expect.stringContaining('is locked by team.') },
    ]);
  });

  test('is not changed by an option of a run, a resume or a batch, which can change the rest', async () => {
    const { root: cwd } = locked();
    const refused = { error: { code: 'locked' }, message: expect.stringContaining('locked by team') };
    for (const options of [{ policy: { level: 2 } }, { budget: { usd: 99 } }, { agent: 'manual' }, { worktree: true }])
      expect(await runPlaybook('tell', { cwd, ...options })).toMatchObject(refused);
    const inputs = { playbook: 'tell', items: [itemIn(null)], set: { level: 2 } };
    expect((await runPlaybook('fanout', { cwd, inputs })).message).toContain('locked by team');

    const { run } = await runPlaybook('tell', { cwd, policy: { level: 1 }, budget: { agent_calls: 1 } });
    for (const options of [{ policy: { level: 2 } }, { budget: { usd: 99 } }])
      expect(await resumeRun(run, { cwd, approve: true, ...options })).toMatchObject(refused);
    const { outputs } = await resumeRun(run, { cwd, approve: true, policy: { mood: 'glad' } });
    expect(outputs).toEqual({ level: 1, mood: 'glad' });
  });

  test('holds against a value that a caller passes on from its own policy', async () => {
    const states = { inner: { call: 'tell', policy: cel('policy.passed') } };
    const outer = straight('outer', states, {
      policy: { passed: { level: 1, mood: 'calm' } },
      done: { outputs: cel('steps.inner.outputs') },
    });
    const { root: cwd } = locked(within('team', { ...tell(), ...outer }));
    const { outputs } = await runPlaybook('outer', { cwd, policy: { passed: { level: 2, mood: 'glad' } } });
    expect(outputs).toEqual({ level: 1, mood: 'glad' });
  });
});

test.each([
  ['team/config.yaml', 'budget: { usd: 99 }'],
  ['team/playbooks/health-fix.yaml', 'extends: health-fix'],
  ['node_modules/house/config.yaml', 'budget: { usd: 99 }'],
])("an agent's edit to the layer's %s is rejected and undone", async (file, text) => {
  const files = { 'team/config.yaml': '{}', 'node_modules/house/config.yaml': '{}' };
  const project = repositoryWithAgent(files, [{ write: { [file]: text } }], { extends: ['./team', 'house'] });
  const { outcome, outputs } = await runPlaybook('inspected-edit', { cwd: project.root, inputs: { prompt: 'Mend.' } });
  expect([outcome, outputs.rule]).toEqual(['rejected', 'changed_fixbook']);
  expect([project.git('status', '--porcelain'), project.read('node_modules/house/config.yaml')]).toEqual(['', '{}']);
});

test.each([
  ['shared/tell.yaml', '../../shared/tell.yaml'],
  ['.fixbook/playbooks/careful.yaml', 'careful'],
])('an override may extend %s, which extends the same name', async (file, reference) => {
  const project = folder({
    ...within('team', tell()),
    [CONFIG]: 'extends: team',
    [file]: 'extends: tell\npolicy: { level: 2 }',
    '.fixbook/playbooks/tell.yaml': `extends: ${reference}\npolicy: { mood: glad }`,
  });
  expect(await problemsOf(project, file)).toEqual([]);
  expect((await runPlaybook('tell', { cwd: project.root })).outputs).toEqual({ level: 2, mood: 'glad' });
});

describe('a new name that is a slip away from an inherited one', () => {
  const base = straight(
    'sort',
    {
      weigh: {
        table: 'sizes',
        next: { too_heavy: { when: "result.size == 'big'", to: 'done' }, otherwise: { to: 'done' } },
      },
    },
    {
      tables: { sizes: JSON.parse('{ "everything": { "then": { "size": "big" } } }') },
      done: { outputs: { weight: 1 } },
    },
  );
  const warningsOf = async (change) =>
    (await problemsOf(folder({ ...base, 'mine.yaml': `extends: sort\n${change}` }), 'mine.yaml')).flatMap(
      ({ code, hint }) => (code === 'similar-name' ? hint : []),
    );

  test.each([
    ['too_heavy', 'states: { weigh: { next: { too_hevy: { when: "1 > 2", to: done } } } }'],
    ['everything', 'tables: { sizes: { everythng: { when: "1 > 2", then: { size: small } } } }'],
    ['size', 'tables: { sizes: { everything: { then: { sise: small } } } }'],
    ['weight', 'states: { done: { outputs: { wieght: 2 } } }'],
  ])('is warned of: %s', async (meant, change) => {
    expect(await warningsOf(change)).toEqual([expect.stringContaining(`Did you mean "${meant}"?`)]);
  });

  test('is taken as new when it is placed', async () => {
    expect(
      await warningsOf('states: { weigh: { next: { too_hevy: { when: "1 > 2", to: done, after: too_heavy } } } }'),
    ).toEqual([]);
  });
});
