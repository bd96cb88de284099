import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository } from '../../support/project.js';
import { run } from './workplace.js';

test('snapshots have the same tree exactly when their files are the same', async () => {
  const project = repository({ '.gitignore': 'out\n', 'a.txt': 'one\n' });
  const tree = async () => (await run(project, 'snapshot', { identify: true })).tree;
  const first = await tree();
  project.write({ 'a.txt': 'two\n' });
  const edited = await tree();
  project.write({ 'a.txt': 'one\n', 'b.txt': '' });
  const added = await tree();
  expect(new Set([first, edited, added]).size).toBe(3);

  rmSync(project.path('b.txt'));
  project.write({ out: 'ignored' });
  project.git('commit', '-qm', 'Only history', '--allow-empty');
  expect(await tree()).toBe(first);
  expect((await run(project, 'snapshot')).tree).toBe('');
});
