import { expect, test } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.ts';
import { act } from '../../support/act.ts';
import { folder, repository } from '../../support/project.ts';

test('it finds the commit that brought a text into a folder, or that last changed its line', async () => {
  const project = repository({ 'a/x.js': '', 'b/x.js': '' });
  for (const [file, text, subject] of [
    ['a/x.js', '$id.x = 1', 'Add'],
    ['a/x.js', '$id.x = "1"', 'Retype'],
    ['b/x.js', '$id.x', 'Elsewhere'],
  ]) {
    project.write({ [file]: text });
    project.git('commit', '--all', '--message', subject);
  }
  const find = async (input) =>
    (await act(gitPlugin, 'pickaxe', { path: 'a', text: '$id.x', ...input }, project)).commits.map(
      ({ subject }) => subject,
    );
  expect([await find({}), await find({ any_change: true }), await find({ text: '--none' })]).toEqual([
    ['Add'],
    ['Retype'],
    [],
  ]);
});

test('outside a repository there are no commits', async () => {
  expect(await act(gitPlugin, 'pickaxe', { text: 'x' }, folder())).toEqual({ commits: [] });
});
