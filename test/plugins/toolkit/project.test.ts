import { expect, test } from 'vitest';
import { toolkitPlugin } from '../../../plugins/toolkit/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const dependenciesIn = async (files) =>
  (await act(toolkitPlugin, 'survey', {}, { root: folder(files).root })).dependencies;

test.each([
  ['pyproject.toml', '\ufeff[project]\r\ndescription = "no django"\r\ndependencies = ["SQLAlchemy[asyncio]>=2"]\r\n'],
  ['pyproject.toml', '[dependency-groups]\ndb = ["sqlalchemy", { include-group = "x" }]\n'],
  ['pyproject.toml', '[tool.poetry.group.db.dependencies]\nSQLAlchemy = "^2"\n'],
  ['Pipfile', '[packages]\nsqlalchemy = "*"\n'],
  ['requirements-dev.txt', '# django\n-r base.txt\nhttps://example.invalid/x.zip\nSQLAlchemy==2.0 \\\n'],
  ['requirements/base.in', 'sqlalchemy ; python_version > "3"\n'],
  ['setup.cfg', '[options]\ninstall_requires =\n    sqlalchemy>=2\npackages = find:\n'],
  ['setup.py', 'setup(install_requires=[\n  # "django",\n  "sqlalchemy[asyncio]"], name="x")\n'],
])('a dependency is found in %s: %j', async (name, text) => {
  expect(await dependenciesIn({ [name]: text })).toEqual(['sqlalchemy']);
});

test('a broken pyproject.toml is named with its place', async () => {
  await expect(dependenciesIn({ 'pyproject.toml': '[project]\nname =\n' })).rejects.toThrow('pyproject.toml:2:7: ');
});

test('a file that is not a baseline is neither read as one nor overwritten', async () => {
  const project = folder({ 'b.json': '{"findings": []}' });
  for (const [action, more] of [['read_baseline'], ['write_baseline', { diagnostics: [] }]]) {
    await expect(act(toolkitPlugin, action, { path: 'b.json', ...more }, { root: project.root })).rejects.toMatchObject(
      {
        code: 'bad-baseline',
      },
    );
  }
  expect(project.read('b.json')).toBe('{"findings": []}');
});
