import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.js';
import { fixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { scriptedAgent } from '../../support/scripted-agent.ts';
import {
  brokenProject,
  cheaplyChecked,
  commitCount,
  healthFix,
  lastCommit,
  mend,
  right,
  wrong,
} from './broken-project.ts';

const FIXED = ['src/a.ts', 'src/b.ts'];
const withPolicy = (policy, edits, { files, config } = {}) =>
  cheaplyChecked(edits, { files, config: { ...config, policy: { 'health-fix': policy } } });
const branches = (project) => project.git('branch', '--format=%(HEAD)%(refname:short)').split(/\s+/).filter(Boolean);

test.each([
  ['web_research', ['different_approach', 'stronger_model', 'decompose', 'deep_research', 'rearchitect', 'blockers']],
  ['different_approach', ['stronger_model', 'web_research', 'decompose', 'deep_research', 'rearchitect', 'blockers']],
  ['stronger_model', ['different_approach', 'web_research', 'decompose', 'deep_research', 'rearchitect', 'blockers']],
])('an override that removes the rung %s keeps the others', async (rung, rest) => {
  const scenario = {
    given: { 'check.run': { diagnostics: 1 } },
    expect: { outcome: 'fail', rules: rest.map((rule) => `plan_round.${rule}`) },
  };
  const project = folder({
    '.fixbook/playbooks/health-fix.yaml': `extends: health-fix\nstates: { plan_round: { next: { ${rung}: null } } }`,
    'rungs.test.yaml': JSON.stringify({ playbook: 'health-fix', scenarios: { climbs: scenario } }),
  });
  expect((await fixbook(project, ['test', 'rungs.test.yaml', '--json'])).json).toMatchObject({ passed: 1, failed: 0 });
});

test.each([[[]], [['--worktree']]])('a new branch gets the fix alone, and undo takes it away %j', async (flags) => {
  const project = withPolicy({ branch: 'fixes' }, [mend('a', 'b')]);
  project.write({ 'notes.md': 'Mine\n' });
  expect((await healthFix(project, flags)).json.outcome).toBe('pass');
  expect([branches(project), lastCommit(project)]).toEqual([['*fixes', 'main'], FIXED]);
  expect(project.git('rev-list', '--count', 'main')).toBe('1');

  await fixbook(project, ['undo', 'last']);
  expect([branches(project), project.git('status', '--porcelain')]).toEqual([['*main'], ' M notes.md']);
});

test('a branch that exists is measured and fixed as it is, across a pause', async () => {
  const project = withPolicy({ branch: 'fixes' }, null, { config: { agent: { use: 'manual' } } });
  project.git('switch', '--create', 'fixes');
  project.write({ 'src/b.ts': right('b') });
  project.git('commit', '--all', '--message', 'Mend b');
  project.git('switch', 'main');

  project.write({ 'src/b.ts': `${wrong('b')}// Mine\n` });
  const blocked = (await healthFix(project)).json;
  expect([blocked.outcome, branches(project)]).toEqual(['error', ['fixes', '*main']]);
  expect(blocked.message).toMatch(/cannot be checked out.*src\/b\.ts/s);
  project.git('restore', 'src/b.ts');

  expect((await healthFix(project)).json.outcome).toBe('paused');
  project.write({ 'src/a.ts': right('a') });
  expect((await fixbook(project, ['resume', '--json'])).json).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 1 },
  });
  expect([branches(project), lastCommit(project), commitCount(project)]).toEqual([['*fixes', 'main'], ['src/a.ts'], 3]);

  await fixbook(project, ['undo', 'last']);
  expect([branches(project), project.git('status', '--porcelain')]).toEqual([['fixes', '*main'], '']);
  expect(project.git('log', '-1', '--format=%s', 'fixes')).toBe('Mend b');
});

test('a dry run with a branch measures the files that are here', async () => {
  const project = brokenProject([mend('a', 'b')], { config: { policy: { 'health-fix': { branch: 'fixes' } } } });
  const { json } = await healthFix(project, ['--dry-run']);
  expect([json.outputs.initial, branches(project)]).toEqual([2, ['*main']]);
  expect(json.message).toMatch(/found 2 errors\.\nA real run works on the branch fixes/);
  expect(json.would).toContain('create and check out the branch fixes');
});

test('a dry run whose first measurement follows a skipped write says that it ran no check', async () => {
  const override = 'extends: health-fix\nbefore: { measure_first: [{ do: shell.run, with: { argv: [make] } }] }';
  const project = withPolicy({}, [mend('a', 'b')], { files: { '.fixbook/playbooks/health-fix.yaml': override } });
  const { json } = await healthFix(project, ['--dry-run']);
  expect(json.message).toContain('No check was run');
  expect(json.message).not.toMatch(/found 1 error|Other checks were asked for/);
});

test('in a batch, a fix lands on the result branch, and `branch` makes none', async () => {
  const project = withPolicy({ branch: 'fixes' }, [mend('a', 'b')]);
  const items = [{ number: 1, label: 'all', repo: null, ref: null, inputs: {} }];
  const { outcome, run } = await runPlaybook('fanout', {
    cwd: project.root,
    inputs: { playbook: 'health-fix', items },
  });
  expect([outcome, branches(project)]).toEqual(['done', [`fixbook/${run}/result`, '*main']]);
});

test('a fix may not break an ignored file, and what was broken there is left', async () => {
  const files = { 'src/old.ts': wrong('old'), 'src/older.ts': right('older') };
  const careless = { write: { ...mend('a', 'b').write, 'src/older.ts': wrong('older') } };
  const project = withPolicy({ ignore_paths: ['src/old*'] }, [careless], { files });
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, ignored: 1 } });
  expect(json.message).toMatch(/Left out by ignore_paths: 1 error\n {2}src\/old\.ts:1/);
  expect([lastCommit(project), project.read('src/older.ts')]).toEqual([FIXED, right('older')]);
  expect(project.agent.edits()[0].prompt).not.toContain('old.ts');
});

test.each([
  [{ verdict: 'accept', reasons: '' }, 'pass', 1],
  [{ verdict: 'reject', reasons: 'One is not the price.' }, 'fail', 2],
  [{ verdict: 'perhaps' }, 'fail', 1],
])('a reviewer that answers %j gives %s', async (answer, outcome, attempts) => {
  const critic = scriptedAgent([], answer);
  const config = { agents: { critic: critic.settings } };
  const project = withPolicy({ reviewer: 'critic', max_rounds: 2 }, [mend('a', 'b')], { config });
  expect((await healthFix(project)).json.outcome).toBe(outcome);
  expect([commitCount(project), project.git('status', '--porcelain', 'src')]).toEqual([outcome === 'pass' ? 2 : 1, '']);
  expect(critic.calls()[0].prompt).toContain(`+${right('a')}`);
  const prompts = project.agent.calls().map(({ prompt }) => prompt);
  expect(prompts).toHaveLength(attempts);
  for (const prompt of prompts.slice(1)) expect(prompt).toContain(answer.reasons);
});

test.each([
  [{ reviewer: 'critic' }, 'critic'],
  [{ commit_message: 'fix: {fxed}' }, '{fixed}'],
  [{ branch: 'two words' }, 'cannot be the name of a branch'],
  [{ ladder: ['decompse'] }, 'decompose'],
])('%j is refused before any edit', async (policy, words) => {
  const project = withPolicy(policy, [mend('a', 'b')]);
  const { exit, stdout, stderr } = await fixbook(project, ['run', 'health-fix']);
  expect([exit, project.agent.calls()]).toEqual([2, []]);
  expect(stdout + stderr).toContain(words);
});
