import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { straight, write } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';

const playbooks = {
  ...straight('lose', {}, { done: { outcome: 'fail', exit: 1, say: 'Lost.' } }),
  ...straight('wait', { first: write('a.txt', ''), ask: { approve: 'Go?' } }),
};

test('runs lists the newest first, with how each ended', async () => {
  const project = repository(playbooks);
  expect((await fixbook(project, ['runs', '--json'])).json).toEqual([]);
  expect((await fixbook(project, ['run', 'lose'])).exit).toBe(1);
  await fixbook(project, ['run', 'wait']);
  expect((await fixbook(project, ['runs', '--json'])).json).toMatchObject([
    { playbook: 'wait', status: 'paused', outcome: 'paused', exit: 3 },
    { playbook: 'lose', status: 'finished', outcome: 'fail', exit: 1, message: 'Lost.' },
  ]);
  expect((await fixbook(project, ['runs', '--limit', '1'])).stdout).toMatch(/^RUN .*\n\w{8} +wait .* paused +Go\?\n$/);
});

test('a run outlives git clean, and a move of the project', async () => {
  const project = repository(playbooks);
  await fixbook(project, ['run', 'wait']);
  project.git('clean', '-fdx', '--exclude=a.txt');
  const parent = folder();
  renameSync(project.root, parent.path('moved'));
  expect((await fixbook(parent, ['resume', '-C', 'moved', '--approve', '--json'])).json).toMatchObject({
    outcome: 'pass',
  });
  expect((await fixbook(parent, ['undo', 'last', '-C', 'moved', '--json'])).json).toMatchObject({ files: ['a.txt'] });
});
