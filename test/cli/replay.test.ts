import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';
import { retry, retryProject } from './retry-playbook.ts';

async function recorded(...args) {
  const project = repository(retryProject);
  await fixbook(project, ['run', 'retry', ...args]);
  return project;
}

test('an unchanged playbook decides as it did, and nothing is done again', async () => {
  const project = await recorded();
  const before = project.contents();
  const { stdout, exit } = await fixbook(project, ['replay', 'last']);
  expect(stdout).toMatch(/^No decision differs: all 4 of run \w+ come out the same. It ends in "pass" as before./);
  expect(exit).toBe(0);
  expect(project.contents()).toEqual(before);
});

test('--set shows the first decision that differs, with the facts on both sides', async () => {
  const { stdout, exit } = await fixbook(await recorded(), ['replay', 'last', '--set', 'max_attempts=1']);
  expect(stdout).toMatch(/^After 1 decision alike, run \w+ differs at retry\/verify./);
  expect(stdout).toContain('✗ spent: vars.attempt (1) >= policy.max_attempts (3) is false');
  expect(stdout).toContain('✓ spent: vars.attempt (1) >= policy.max_attempts (1) is true');
  expect(exit).toBe(1);
});

test("today's config counts, under the run's own --set", async () => {
  const config = { '.fixbook/config.yaml': 'policy:\n  retry: { max_attempts: 0 }\n' };
  const [plain, tuned] = [await recorded(), await recorded('--set', 'max_attempts=9')];
  plain.write(config);
  tuned.write(config);
  expect((await fixbook(plain, ['replay', 'last', '--json'])).json).toMatchObject({ differs: true, same: 0 });
  expect((await fixbook(tuned, ['replay', 'last', '--json'])).json).toMatchObject({ differs: false, same: 4 });
});

test('a step that would be given other input is named, and one that does other work is a difference', async () => {
  const project = await recorded();
  project.write({
    'input.yaml': retry.replace('-ge 3', '-ge 4'),
    'work.yaml': retry.replace(/do: shell.run\n.*/, 'do: agent.ask\n    with: { prompt: Well? }'),
  });
  const input = await fixbook(project, ['replay', 'last', '--playbook', 'input.yaml']);
  expect(input.stdout).toContain('verify (shell.run): script');
  expect(input.exit).toBe(0);
  expect((await fixbook(project, ['replay', 'last', '--playbook', 'work.yaml'])).stdout).toContain(
    'It would now perform agent.ask',
  );
});

test('--as-scenario writes a scenario that passes, and that a change of the rules fails', async () => {
  const project = await recorded();
  await fixbook(project, ['replay', 'last', '--as-scenario', 'tests/run.test.yaml']);
  expect((await fixbook(project, ['test', 'tests', '--json'])).json).toMatchObject({ passed: 1, failed: 0 });
  project.write({ '.fixbook/playbooks/retry.yaml': retry.replace('max_attempts: 3', 'max_attempts: 1') });
  expect((await fixbook(project, ['test', 'tests', '--json'])).json).toMatchObject({ passed: 0, failed: 1 });
  expect((await fixbook(project, ['replay', 'last', '--as-scenario', 'tests/run.test.yaml'])).stderr).toContain(
    'already exists',
  );
});

test('a paused run replays, and becomes a scenario, as far as it went', async () => {
  const ask =
    'extends: retry\nstates:\n  verify:\n    next:\n      passed: { to: ask }\n  ask: { approve: Sure?, next: done }\n';
  const project = repository({ ...retryProject, '.fixbook/playbooks/careful.yaml': ask });
  await fixbook(project, ['run', 'careful']);
  expect((await fixbook(project, ['replay', 'last'])).stdout).toContain('The recording stops there.');
  project.write({ 's.test.yaml': (await fixbook(project, ['replay', 'last', '--as-scenario'])).stdout });
  expect(project.read('s.test.yaml')).toContain('until: ask');
  expect((await fixbook(project, ['test', 's.test.yaml'])).exit).toBe(0);
});

test("eval tries an expression on a run's facts, at its end or after any step", async () => {
  const project = await recorded();
  const evaluate = (...args) => fixbook(project, ['eval', ...args]);
  expect((await evaluate('7 / 2')).stdout).toBe('3.5\n');
  expect((await evaluate('vars.attempt', '--run', 'last')).stdout).toBe('2\n');
  expect(
    (await evaluate('result.ok || conditions.exhausted', '--run', 'last', '--at', '1', '--json')).json,
  ).toMatchObject({
    value: false,
    leaves: [
      { fact: 'result.ok' },
      { fact: 'vars.attempt', operator: 'greaterThanInclusive', fact_value: 1, compared_to: 3 },
    ],
  });
  const misspelt = await evaluate('vars.attemt', '--run', 'last');
  expect(misspelt.stderr).toContain('Did you mean "attempt"?');
  expect(misspelt.exit).toBe(2);
});
