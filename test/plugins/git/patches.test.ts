import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.ts';
import { act } from '../../support/act.ts';
import { folder, repository } from '../../support/project.ts';

const git = (root, name, input = {}) => act(gitPlugin, name, input, { root });
const creating = (path) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+new\n`;

test('a patch from a project in a subfolder applies to one elsewhere, byte for byte, and stages nothing', async () => {
  const source = repository({ 'packages/app/a.txt': 'one\r\ntwo\r\n' });
  const { id } = await git(source.path('packages/app'), 'snapshot');
  source.write({ 'packages/app/a.txt': 'one\r\nthree\r\n', 'packages/app/b c.txt': 'new\n' });
  const { patch } = await git(source.path('packages/app'), 'patch', { since: id });

  const target = repository({ 'lib/a.txt': 'one\r\ntwo\r\n' });
  target.git('config', 'core.autocrlf', 'input');
  expect(await git(target.path('lib'), 'apply', { patch })).toEqual({
    applied: true,
    detail: '',
    files: ['a.txt', 'b c.txt'],
  });
  expect(target.read('lib/a.txt')).toBe('one\r\nthree\r\n');
  expect(target.git('diff', '--cached', '--name-only')).toBe('');
});

test.each([
  [
    'does not fit',
    `${creating('b.txt')}diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-other\n+two\n`,
  ],
  ['leads outside the project', creating('../outside.txt')],
  ['writes into .git', creating('.git/hooks/pre-commit')],
  ['writes an ignored file', creating('node_modules/a.js')],
  ['is no patch', 'Hello\n'],
])('a patch that %s changes nothing, and says why', async (_, patch) => {
  const project = repository({ 'a.txt': 'one\n' });
  const before = project.contents();
  expect(await git(project.root, 'apply', { patch })).toEqual({
    applied: false,
    detail: expect.stringMatching(/\w/),
    files: [],
  });
  expect(project.contents()).toEqual(before);
  expect(['../outside.txt', '.git/hooks/pre-commit', 'node_modules'].filter(project.exists)).toEqual([]);
});

test.each([
  ['a repository', repository],
  ['a plain folder', folder],
])(
  'a throwaway copy of %s has the files as they are and the dependencies, and is discarded without harm',
  async (_, make) => {
    const project = make({ 'a.txt': 'one\n' });
    project.write({ 'a.txt': 'uncommitted\n', 'node_modules/dep/index.js': 'dep' });
    const { path } = await git(project.root, 'worktree');
    expect(['a.txt', 'node_modules/dep/index.js'].map((file) => readFileSync(join(path, file), 'utf8'))).toEqual([
      'uncommitted\n',
      'dep',
    ]);
    writeFileSync(join(path, 'a.txt'), 'prototype\n');

    await git(project.root, 'discard');
    expect(existsSync(path)).toBe(false);
    expect([project.read('a.txt'), project.read('node_modules/dep/index.js')]).toEqual(['uncommitted\n', 'dep']);
  },
);

test('a patch that adds Latin-1 text is refused, not applied with other bytes', async () => {
  const project = repository({ a: '' });
  const { id } = await git(project.root, 'snapshot');
  writeFileSync(project.path('a'), 'café\n', 'latin1');
  const { patch } = await git(project.root, 'patch', { since: id });
  expect((await git(repository({ a: '' }).root, 'apply', { patch })).detail).toContain('not UTF-8');
});

test("a workspace package in a throwaway copy is the copy's own", async () => {
  const project = repository({ '.gitignore': 'node_modules\n', 'lib/index.js': 'mine' });
  project.write({ 'node_modules/.keep': '' });
  symlinkSync('../lib', project.path('node_modules/lib'));
  const { path } = await git(project.root, 'worktree');
  writeFileSync(join(path, 'node_modules/lib/index.js'), 'edited');
  expect(readFileSync(join(path, 'lib/index.js'), 'utf8')).toBe('edited');
  expect(project.read('lib/index.js')).toBe('mine');
});
