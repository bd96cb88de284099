import { expect, test } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.ts';
import { act } from '../../support/act.ts';
import { folder, repository } from '../../support/project.ts';

const branch = async ({ root }, input, more = {}) => (await act(gitPlugin, 'branch', input, { root, ...more })).status;

test('a new branch takes the uncommitted work along, and `git switch -` leads back', async () => {
  const project = repository({ a: '1' });
  project.write({ a: '2', b: '3' });
  project.git('add', 'b');
  expect(await branch(project, { name: 'fix/認証' })).toBe('checked_out');
  expect([project.git('branch', '--show-current'), project.git('status', '-s')]).toEqual(['fix/認証', ' M a\nA  b']);
  project.git('switch', '-');
  expect(project.git('branch', '--show-current')).toBe('main');
});

test('a repository without commits can have one', async () => {
  const project = folder();
  project.git('init');
  await branch(project, { name: 'fix/a' });
  expect(project.git('branch', '--show-current')).toBe('fix/a');
});

test.each([
  ['refs/heads/fix/a', 'exists'],
  ['refs/heads/Fix/A', 'exists'],
  ['refs/heads/fix/a/b', 'exists'],
  ['refs/remotes/origin/fix/a', 'exists'],
  ['refs/heads/fix', 'blocked'],
])('beside %s, a new fix/a is not made', async (ref, status) => {
  const project = repository();
  project.git('update-ref', ref, 'HEAD');
  expect([await branch(project, { name: 'fix/a' }), project.git('branch', '--show-current')]).toEqual([status, 'main']);
});

test('after a crash, the branch that the step had made is its own', async () => {
  const project = repository();
  let remembered = null;
  await branch(project, { name: 'fix/a' }, { remember: (value) => (remembered = value) });
  project.git('switch', 'main');
  expect(await branch(project, { name: 'fix/a' }, { remembered, resumedAfter: 'crash' })).toBe('checked_out');
  expect(project.git('branch', '--show-current')).toBe('fix/a');
});

test('going to a branch overwrites no file of the user, not even an ignored one', async () => {
  const project = repository({ '.gitignore': '.env\n' });
  const back = { name: 'other', create: false };
  expect(await branch(project, back)).toBe('missing');
  project.git('switch', '-c', 'other');
  project.write({ '.env': 'theirs' });
  project.git('add', '-f', '.env');
  project.git('commit', '-m', 'Add');
  project.git('switch', 'main');
  expect(await branch(project, back)).toBe('checked_out');
  project.git('switch', 'main');
  project.write({ '.env': 'mine' });
  expect([await branch(project, back), project.read('.env')]).toEqual(['blocked', 'mine']);
});

test.each(['--orphan', 'a..b', '@{-1}', 'HEAD'])('%s is refused as a name', async (name) => {
  await expect(branch(repository(), { name, create: false })).rejects.toMatchObject({ code: 'bad-branch' });
});
