import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { brokenProject, lastCommit, mend, wrong } from '../playbooks/health-fix/broken-project.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { FIXTURES, released } from './released.ts';

const { playbooks } = JSON.parse(readFileSync(join(FIXTURES, 'names.json'), 'utf8'));

// As a user of the release could have written them. Like the fixtures, they are never edited.
const OVERRIDES = {
  '.fixbook/playbooks/health-fix.yaml': `
extends: health-fix
policy:
  typescript_fixes: []
  flat_rounds: 3
vars:
  notes: [Ask the build team.]
  tier: strong
conditions:
  stalled: vars.flat + 2 >= policy.flat_rounds
templates:
  commit_message: "fix: \${{ vars.fixed }} of \${{ templates.total }} for \${{ templates.checks }}"
states:
  count_stalls:
    next:
      stalled: { say: "Stalled after round \${{ vars.round }} of \${{ policy.flat_rounds }}." }
  judge:
    next:
      progress:
        say: "Down to \${{ size(result.outputs.errors) }} from \${{ size(vars.now.errors) }}."
  decide_commit: { next: { wanted: { to: review } } }
  review:
    approve: Commit \${{ vars.edited.join(', ') }} (\${{ conditions.green }}, \${{ steps.choose_checks.outputs.sources[0] }})?
    next:
      approved: { when: result.approved, to: commit }
      rejected: { to: conclude }
invariants:
  reviewed: { before: git.commit, require: review.approved }
`,
  '.fixbook/playbooks/choose-checks.yaml': `
extends: choose-checks
policy:
  fallback_scripts: [types]
conditions:
  output_has_test_failures: size(steps.read_output.diagnostics) > 100
states:
  detect:
    next:
      scripts_first:
        before: configured
        when: "!conditions.output_has_test_failures && policy.fallback_scripts[0] in result.script_commands"
        set:
          sources: \${{ vars.sources + [result.script_commands[policy.fallback_scripts[0]]] }}
        to: chosen
`,
  '.fixbook/playbooks/measure-errors.yaml': `
extends: measure-errors
policy:
  timeout: 7m
conditions:
  came_from_running: item.file == 'src/service.ts'
templates:
  errors: \${{ templates.in_scope.filter(d, d.class != 'environment' && d.file != 'src/vendored.ts') }}
tables:
  error_classes:
    legacy:
      before: warning
      when: item.file == 'src/b.ts' && !conditions.came_from_running
      then: { class: warning }
    package_not_installed:
      then: { class: warning }
states:
  classify:
    next:
      as_they_are:
        say: "Classes \${{ steps.classify.map(d, d.class).sort().join(' ') }}, \${{ vars.only == null }}, \${{ policy.timeout }}."
`,
};

async function expectSound(project) {
  const { json, exit } = await fixbook(project, ['check', 'health-fix', 'choose-checks', 'measure-errors', '--json']);
  expect([json.problems, exit]).toEqual([[], 0]);
}

test('overrides of released names pass the check, and change the run', async () => {
  const files = {
    ...OVERRIDES,
    'package.json': JSON.stringify({ scripts: { types: 'tsc' }, dependencies: { 'not-installed': '1' } }),
    'src/vendored.ts': wrong('vendored'),
    'src/service.ts': "export const state: 'up' = 'ECONNREFUSED';\n",
    'src/imports.ts': "export { left } from 'not-installed';\n",
  };
  const project = brokenProject([{}, mend('a')], { files });
  await expectSound(project);

  const { json, stderr } = await fixbook(project, ['run', 'health-fix', '--json']);
  expect(json).toMatchObject({ outcome: 'paused', outputs: { reason: 'approval' } });
  expect(json.message).toContain('Commit src/a.ts (true, npm run types)?');
  expect(stderr).toContain('Classes blocking blocking environment warning warning, true, 7m.');
  expect(stderr).toContain('Stalled after round 1 of 3.');
  expect(stderr).toContain('Down to 0 from 1.');
  expect(project.agent.edits().map(({ tier }) => tier)).toEqual(['strong', 'strong']);

  expect((await fixbook(project, ['resume', '--approve', '--json'])).json).toMatchObject({
    outcome: 'environment',
    message: expect.stringContaining('Ask the build team.'),
    outputs: { initial: 1, remaining: 0, environment: 1, rounds: 2 },
  });
  expect(project.git('log', '-1', '--format=%s')).toBe('fix: 1 of 1 for npm run types');
  expect(lastCommit(project)).toEqual(['src/a.ts']);
});

test('an override of every released rule passes the check, and those on the way to a fix still fire', async () => {
  const files = {};
  for (const name of ['health-fix', 'choose-checks', 'measure-errors']) {
    const states = {};
    for (const [state, rule] of playbooks[name].rules.map((path) => path.split('.')))
      states[state] = { next: { ...states[state]?.next, [rule]: { say: `fired ${state}.${rule}` } } };
    files[`.fixbook/playbooks/${name}.yaml`] = JSON.stringify({ extends: name, states });
  }
  const project = brokenProject([mend('a', 'b')], { files });
  await expectSound(project);

  const { json, stderr } = await fixbook(project, ['run', 'health-fix', '--json', '--set', 'typescript_fixes=[]']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, rounds: 1 } });
  const expected = [
    'detect.configured',
    'choose_checks.chosen',
    'measure_first.work_to_do',
    'plan_round.not_stalled',
    'attempt.accepted',
    'judge.progress',
    'after_change.green',
    'decide_commit.wanted',
    'choose_outcome.all_clear',
  ];
  expect(stderr.match(/(?<=^fired )\S+/gm).filter((rule) => expected.includes(rule))).toEqual(expected);
});

test.each([
  'choose-checks',
  'measure-errors',
  'rearchitect',
  'prototype-fix',
  'commit-fix',
  'health-fix',
  'inspected-edit',
  'write-fix-prompt',
  'recall-fixes',
])("%s, as the release's `eject` copied it, still works among today's playbooks", async (name) => {
  const { read, said } = released('finished-run');
  const { texts } = JSON.parse(read(`.git/fixbook/runs/${said.result.run}/playbook.json`));
  const copies = Object.entries(texts)
    .filter(([path]) => path.endsWith(`/${name}.yaml`) || path.includes('/prompts/'))
    .map(([path, text]) => [path.replace(/.*\/playbooks\//, '.fixbook/playbooks/'), text]);
  const project = brokenProject([mend('a', 'b')], { files: Object.fromEntries(copies) });
  expect(project.exists(`.fixbook/playbooks/${name}.yaml`)).toBe(true);
  expect((await fixbook(project, ['check', 'health-fix', 'fanout', '--json'])).json.problems).toEqual([]);
  const { json } = await fixbook(project, ['run', 'health-fix', '--json', '--set', 'typescript_fixes=[]']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2 } });
});

/** An override that leads a rule through a state of its own, and from there to where the release's rule went. */
const detour = (name, state, rule, to, invariants) => ({
  [`.fixbook/playbooks/${name}.yaml`]: JSON.stringify({
    extends: name,
    states: { [state]: { next: { [rule]: { to: 'gate' } } }, gate: { say: 'At the gate.', next: to } },
    invariants,
  }),
});

test.each([
  ['attempt-fix', 'verify', 'passed', 'passed'],
  ['resolve-finding', 'run_tests', 'passed', 'write_record'],
  ['dream-resolve-inline-apply', 'run_eval', 'passed', 'passed'],
  ['dream-resolve-inline-apply', 'edit', 'accepted', 'run_eval'],
])('%s has no way round a state that an override puts after %s.%s', async (name, state, rule, to) => {
  const project = folder(
    detour(name, state, rule, to, { gated: { before: to, require: 'gate', since: 'agent.edit' } }),
  );
  expect((await fixbook(project, ['check', name, '--json'])).json).toMatchObject({ ok: true });
});

test.each([
  ['health-fix', 'attempt', 'accepted', 'judge'],
  ['measure-errors', 'classify', 'as_they_are', 'measured'],
])('%s still fixes when an override leads %s.%s through a state of its own to %s', async (...rule) => {
  const project = brokenProject([mend('a'), mend('b')], { files: detour(...rule) });
  const { json, stderr } = await fixbook(project, ['run', 'health-fix', '--json', '--set', 'typescript_fixes=[]']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, rounds: 2 } });
  expect(stderr).toContain('At the gate.');
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});

test("fix reads what the release's attempt-fix did not give only where it is there", async () => {
  const names = playbooks['attempt-fix'].outputs.map((path) => path.split('.')[1]);
  const outputs = Object.fromEntries(names.map((name) => [name, '${{ dyn(inputs.bug) }}']));
  const copy = {
    internal: true,
    inputs: { number: 'integer!', bug: 'string!', prompt: 'string!', verification: 'object!' },
    start: 'judge',
    states: {
      judge: { next: { first: { when: 'inputs.number == 1', to: 'failed' }, later: { to: 'passed' } } },
      passed: { outcome: 'passed', outputs },
      failed: { outcome: 'failed', outputs },
    },
  };
  const project = folder({ '.fixbook/playbooks/attempt-fix.yaml': JSON.stringify(copy) });
  const { json } = await fixbook(project, ['check', 'fix', '--json']);
  expect(json.problems).toEqual([]);
});
