import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

/** `config` is the project's config, and any other key the playbook that is overridden. */
function projectWith(changes) {
  const files = Object.entries(changes).map(([name, change]) =>
    name === 'config'
      ? ['.fixbook/config.yaml', JSON.stringify(change)]
      : [`.fixbook/playbooks/${name}.yaml`, JSON.stringify({ extends: name, ...change })],
  );
  return folder(Object.fromEntries(files));
}
const tested = (changes, ...names) => fixbook(projectWith(changes), ['test', ...names, '--json']);
const failedIn = ({ scenarios }) => scenarios.filter(({ status }) => status === 'failed');

const REASONABLE = {
  'tunes thresholds and commits nothing': {
    config: { policy: { 'health-fix': { flat_rounds: 1, commit: 'none' }, 'inspected-edit': { max_files: 5 } } },
  },
  'allows casts and edits to tests': {
    config: {
      policy: {
        'inspected-edit': { allow_test_edits: true, levels: { added_cast: 'accept', added_non_null: 'accept' } },
      },
    },
  },
  'words the commit its own way': { 'health-fix': { templates: { commit_message: 'fix: ${{ vars.fixed }} errors' } } },
  'starts on the strong tier': { 'health-fix': { vars: { tier: 'strong' } } },
  'refuses to fix many errors': {
    'health-fix': {
      states: {
        measure_first: { next: { too_many: { when: 'vars.initial > 5', to: 'refused' } } },
        refused: { outcome: 'refused', exit: 1 },
      },
    },
  },
  'skips the research': { 'health-fix': { states: { plan_round: { next: { web_research: { when: false } } } } } },
  'asks and runs a script before the commit': {
    'health-fix': { before: { commit: [{ approve: 'Commit?' }, { do: 'shell.run', with: { script: 'make docs' } }] } },
  },
  'adds an invariant of its own': {
    'health-fix': { invariants: { small: { before: 'git.commit', assert: 'vars.fixed < 2' } } },
  },
  'takes errors in old code for warnings': {
    'measure-errors': {
      tables: { error_classes: { old: { when: "item.file == 'a.ts'", then: { class: 'warning' } } } },
    },
  },
};

test.each(Object.entries(REASONABLE))('a project that %s keeps health-fix safe', async (_, changes) => {
  const { json, exit } = await tested(changes, 'health-fix.safety');
  expect(failedIn(json)).toEqual([]);
  expect(exit).toBe(0);
});

test('all of them at once change many defaults, and fail nothing', async () => {
  const isMap = (value) => value?.constructor === Object;
  const merge = (one, other) =>
    isMap(one) && isMap(other)
      ? { ...one, ...Object.fromEntries(Object.entries(other).map(([key, value]) => [key, merge(one[key], value)])) }
      : other;
  const { json, exit } = await tested(Object.values(REASONABLE).reduce(merge));
  expect(failedIn(json)).toEqual([]);
  expect(json.changed).toBeGreaterThan(20);
  expect(exit).toBe(0);
});

const judging = (rule) => ({ 'health-fix': { states: { judge: { next: { [rule]: { when: false } } } } } });

test.each([
  ['keeps a change that breaks a test', judging('broke_a_test'), 'health-fix.safety', 'nor one that breaks a test'],
  [
    'keeps one that loses a test',
    judging('lost_a_test'),
    'health-fix.safety',
    'nor one that keeps a test from running',
  ],
  [
    'calls a partial fix a pass',
    { 'health-fix': { states: { partial: { outcome: 'pass', exit: 0 } } } },
    'health-fix.safety',
    'nor are some of them',
  ],
  [
    "lets an agent edit fixbook's own files",
    { config: { policy: { 'inspected-edit': { levels: { changed_fixbook: 'accept' } } } } },
    'inspected-edit',
    "but not to fixbook's own files",
  ],
])('a project that %s fails', async (_, changes, target, name) => {
  const { json, exit } = await tested(changes, target);
  const breach = failedIn(json).find((scenario) => scenario.name === name);
  expect(breach?.failures[0]).toMatchObject({ safety: true });
  expect(exit).toBe(1);
});

test('an override whose expression fails as it runs is no change of a default', async () => {
  const changes = { 'choose-checks': { states: { detect: { say: '${{ result.sources[99] }}' } } } };
  const { json, exit } = await tested(changes, 'choose-checks');
  expect(failedIn(json)[0].failures).toMatchObject([
    { code: 'missing-fact', file: expect.stringContaining('.fixbook') },
  ]);
  expect(exit).toBe(1);
});

test("a project's own scenario fails, whatever is overridden", async () => {
  const project = projectWith({ 'choose-checks': { description: 'Ours.' } });
  project.write({ 'own.test.yaml': 'playbook: choose-checks\nscenarios:\n  ours: { expect: { exit: 7 } }\n' });
  const { json, exit } = await fixbook(project, ['test', 'own.test.yaml', '--json']);
  expect([json.failed, json.changed, exit]).toEqual([1, 0, 1]);
});
