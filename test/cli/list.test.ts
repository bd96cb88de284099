import { expect, test } from 'vitest';
import { straight } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

test('list names playbooks by origin, broken ones too, and actions with their effects', async () => {
  const project = folder({
    ...straight('mine', {}),
    '.fixbook/playbooks/health-fix.yaml': 'extends: health-fix\npolicy: { push: true }\n',
    '.fixbook/playbooks/commit-fix.yaml': 'extends: commit-fix\n',
    '.fixbook/playbooks/broken.yaml': 'states: [',
  });
  const { playbooks, actions } = (await fixbook(project, ['list', '--json'])).json;
  expect(Object.fromEntries(playbooks.map((one) => [one.name, one]))).toMatchObject({
    mine: { origin: 'project', description: 'Does mine.' },
    broken: { description: expect.stringContaining('does not load') },
    'health-fix': { origin: 'override' },
    'inspected-edit': { origin: 'built-in', called_by: expect.arrayContaining(['health-fix']) },
  });
  const procedures = playbooks
    .filter(({ internal, origin }) => !internal && origin !== 'project')
    .map(({ name }) => name);
  expect(procedures).toEqual([
    'diagnostic-review',
    'dream-resolve-inline',
    'fix',
    'gate',
    'health-fix',
    'import-findings',
    'new-conflict',
    'resolve-finding',
  ]);
  expect(actions).toContainEqual(expect.objectContaining({ name: 'git.commit', effect: 'write' }));
  const { stdout } = await fixbook(project, ['list']);
  expect(stdout).toMatch(/\n {2}mine +project +Does mine\.\n/);
  expect(stdout).toMatch(/\n {2}commit-fix +override/);
  expect(stdout).not.toMatch(/inspected-edit|git\.commit/);
  expect((await fixbook(project, ['list', '--all'])).stdout).toMatch(/inspected-edit.*git\.commit/s);
});
