// Through the built CLI, since only it has what the build found out about the built-in playbooks.
import { expect, test, vi } from 'vitest';
import { isMadeUp } from '../../engine/playbook/made-up-names.js';
import { checkProject } from '../../runtime/workbench/check-project.js';
import { cel, script, straight } from '../runtime/small-playbooks.js';
import { fixbook } from '../support/cli.js';
import { folder, repository } from '../support/project.js';

const override = (name, changes) => ({
  [`.fixbook/playbooks/${name}.yaml`]: JSON.stringify({ extends: name, ...changes }),
});
const config = (settings) => ({ '.fixbook/config.yaml': JSON.stringify(settings) });

const REFUSED = {
  'a mistake in an override of a part': override('survey-python', { start: 'nowhere' }),
  'a copy of a part that its caller cannot use': straight(
    'survey-python',
    {},
    { inputs: { more: { type: 'string', required: true } } },
  ),
  "a mistake in a part's policy in the config": config({ policy: { 'survey-python': { no_such_key: 1 } } }),
  'a mistake in a part that only `worktree: true` brings in': {
    ...config({ worktree: true }),
    ...override('land-worktree', { start: 'nowhere' }),
  },
};

test.for(Object.keys(REFUSED))('run and check refuse a built-in playbook alike for %s', async (kind) => {
  const project = repository(REFUSED[kind]);
  const check = await fixbook(project, ['check', 'diagnostic-review', '--json']);
  const run = await fixbook(project, ['run', 'diagnostic-review', '--json']);
  expect([check.exit, run.exit]).toEqual([1, 2]);
  expect(run.json.error.problems).toEqual(check.json.problems.filter(({ severity }) => severity === 'error'));
});

test('a run reports parallel edits in the words of check, and goes on', async () => {
  const edit = { do: 'git.commit', with: { message: 'Mend' }, each: cel('[1, 2]'), parallel: 2 };
  const project = repository(straight('p', { edit, after: script('touch ran') }));
  const check = await fixbook(project, ['check', 'p']);
  const run = await fixbook(project, ['run', 'p']);
  const [problem] = check.stdout.split('\n\n');
  expect(problem).toContain('cannot run at once');
  expect(run.stderr).toContain(problem);
  expect([check.exit, run.exit, project.exists('ran')]).toEqual([1, 0, true]);
});

test('no plugin can make a built-in playbook unsound, so the answer of the build holds in every project', async () => {
  // So that they are checked anew.
  vi.stubGlobal('IS_BUNDLED', undefined);
  const cwd = folder().root;
  const { playbooks } = await checkProject([], { cwd });
  const taken = new Set(playbooks.flatMap(({ actions }) => actions.map((name) => name.split('.')[0])));
  const action = { effect: 'write', exclusive: true, input: {}, output: {}, standIn: {}, run: () => ({}) };
  const plugins = new Map();
  for (const { name, rules } of playbooks.flatMap(({ states }) => [...states.values()])) {
    const actions = { ...plugins.get(name)?.actions, ...Object.fromEntries(rules.map((rule) => [rule.name, action])) };
    // No plugin can have the name of a state that the engine made up.
    if (!taken.has(name) && !isMadeUp(name)) plugins.set(name, { name, actions });
  }
  expect(plugins.size).toBeGreaterThan(100);
  expect((await checkProject([], { cwd, plugins: [...plugins.values()] })).problems).toEqual([]);
});
