import { expect, test } from 'vitest';
import { schemaLineFor } from '../../../runtime/editor/schema-line.ts';
import { folder, repository } from '../../support/project.ts';

const INSTALLED = { 'node_modules/fixbook/schemas/playbook.schema.json': '{}' };
const pathFor = (root) =>
  schemaLineFor(root, 'playbook', '.fixbook/playbooks/a.yaml').replace('# yaml-language-server: $schema=', '');

test("it leads into the project's install, or the one at the top of its repository, and writes nothing", () => {
  const project = repository({ ...INSTALLED, 'app/package.json': '{}' });
  expect(pathFor(project.root)).toBe('../../node_modules/fixbook/schemas/playbook.schema.json');
  expect(pathFor(project.path('app'))).toBe('../../../node_modules/fixbook/schemas/playbook.schema.json');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('with no install in the repository, it leads to a copy', () => {
  const project = folder({ ...INSTALLED, 'app/.git/HEAD': '' });
  expect(pathFor(project.path('app'))).toBe('../schemas/playbook.schema.json');
  expect(JSON.parse(project.read('app/.fixbook/schemas/playbook.schema.json')).definitions).toHaveProperty('state');
});

test("a copy that exists is kept, since it may describe the project's plugins", () => {
  const project = folder({ '.fixbook/schemas/playbook.schema.json': '{}' });
  pathFor(project.root);
  expect(project.read('.fixbook/schemas/playbook.schema.json')).toBe('{}');
});
