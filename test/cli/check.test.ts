import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { retry, retryProject } from './retry-playbook.ts';

const planted = retry
  .replace('to: done', 'to: dnoe')
  .replace('result.ok', 'result.okay')
  .replace('policy.max_attempts', 'policy.max_attempt')
  .replace('vars.attempt + 1', "vars.attempt + '1'")
  .replace('{ script:', '{ timout: 1m, script:');

test('check reports five planted mistakes in one pass, each with its place, and run refuses before any effect', async () => {
  const project = folder({ 'retry.yaml': planted });
  const { json, exit } = await fixbook(project, ['check', 'retry.yaml', '--json']);
  expect(json.problems.map(({ code, line, column }) => `${line}:${column} ${code}`)).toEqual([
    '8:37 unknown-policy',
    '13:13 unknown-input',
    '15:30 unknown-field',
    '15:40 unknown-state',
    '19:24 wrong-type',
  ]);
  expect(exit).toBe(1);

  const run = await fixbook(project, ['run', 'retry.yaml']);
  expect(run.stderr).toContain('retry.yaml:15:40 error[unknown-state] There is no state "dnoe".');
  expect(run.stderr).toContain('hint: Did you mean "done"?');
  expect(run.exit).toBe(2);
  expect(Object.keys(project.contents())).toEqual(['retry.yaml']);
});

test("with nothing named, it checks the config and the project's playbooks and scenarios together", async () => {
  const project = folder({
    ...retryProject,
    '.fixbook/config.yaml': 'policy:\n  retry: { max_attempts: many }\n',
    '.fixbook/playbooks/retry.test.yaml': 'playbook: retry\nscenarios:\n  one: { expect: { outcome: passed } }\n',
  });
  const { json } = await fixbook(project, ['check', '--json']);
  expect(json.problems.map(({ file, code }) => [file.replace(/.*\//, ''), code])).toEqual([
    ['config.yaml', 'wrong-type'],
    ['retry.test.yaml', 'unknown-name'],
  ]);
});

test('a state that an override goes around is only a warning', async () => {
  const project = folder({
    ...retryProject,
    'lenient.yaml': 'extends: retry\nstates:\n  verify:\n    next:\n      spent: { to: done }\n',
  });
  const { json, exit } = await fixbook(project, ['check', 'lenient.yaml', '--json']);
  expect(json).toMatchObject({ ok: true, warnings: 1, problems: [{ code: 'unreachable-state' }] });
  expect(exit).toBe(0);
});

test('show prints the merged playbook as YAML, with the origin of each value', async () => {
  const project = folder({ ...retryProject, 'brief.yaml': 'extends: retry\nstates:\n  gave_up: { say: No. }\n' });
  const { stdout } = await fixbook(project, ['show', 'brief.yaml', '--set', 'max_attempts=1']);
  expect(stdout).toContain('max_attempts: 1 # from --set');
  expect(stdout).toContain('gave_up: # from brief.yaml:3\n    outcome: fail # from .fixbook/playbooks/retry.yaml:25');
  project.write({ 'shown.yaml': stdout });
  expect((await fixbook(project, ['check', 'shown.yaml'])).exit).toBe(0);

  const { origins } = (await fixbook(project, ['show', 'brief.yaml', '--json'])).json;
  expect(origins['states.gave_up.say']).toEqual({ file: project.path('brief.yaml'), line: 3 });
});

test('an ejected playbook is used in place of the built-in one, and is never overwritten', async () => {
  const project = folder();
  await fixbook(project, ['eject', 'write-fix-prompt']);
  project.write({ '.fixbook/playbooks/prompts/fix-errors.md': 'Our own words.' });
  project.write({
    's.test.yaml':
      'playbook: health-fix\nscenarios:\n  ours:\n    expect: { with: { agent.edit: { prompt: Our own words. } } }\n',
  });
  expect((await fixbook(project, ['test', 's.test.yaml'])).exit).toBe(0);

  const before = project.contents();
  expect((await fixbook(project, ['eject', 'write-fix-prompt'])).exit).toBe(2);
  expect(project.contents()).toEqual(before);
});

test("it names the project's playbooks and counts the built-in ones, unless --all is given", async () => {
  const project = folder(retryProject);
  expect((await fixbook(project, ['check'])).stdout).toMatch(
    /^✓ retry 3 states\n✓ \d+ built-in playbooks.*\nNo problems.\n$/,
  );
  expect((await fixbook(project, ['check', '--all'])).stdout).toContain('✓ inspected-edit ');
});
