import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

test('the built-in playbooks have no error and no warning', async () => {
  const { json, exit } = await fixbook(folder(), ['check', '--json']);
  expect(json.problems).toEqual([]);
  expect(json.playbooks.map(({ name }) => name)).toContain('health-fix');
  expect(exit).toBe(0);
});

test('their scenarios pass, and fire every rule of every one', async () => {
  const project = folder();
  const { json, exit } = await fixbook(project, ['test', '--min-coverage', '100', '--json']);
  expect(json.scenarios.filter(({ passed }) => !passed)).toEqual([]);
  expect(json.coverage.flatMap(({ unfired }) => unfired)).toEqual([]);
  const listed = (await fixbook(project, ['list', '--json'])).json.playbooks.map(({ name }) => name);
  expect(json.coverage.map(({ playbook }) => playbook).sort()).toEqual(listed.sort());
  expect(exit).toBe(0);
});
