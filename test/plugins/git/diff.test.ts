import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { changedAfter, fileAt, patchBetween } from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { begin, ODD_NAMES, placeOf, run } from './workplace.js';

test('files and lines are counted, whatever the attributes say', async () => {
  const project = repository({ '.gitattributes': '* -diff\n', edited: '1\n2\n', gone: '1\n' });
  const since = await begin(project);
  project.write({ edited: '1\nb\nc\n', image: Buffer.from([0, 1]) });
  fs.rmSync(project.path('gone'));
  const expected = {
    files: [
      { path: 'edited', status: 'modified', added: 2, removed: 1, binary: false },
      { path: 'gone', status: 'deleted', added: 0, removed: 1, binary: false },
      { path: 'image', status: 'added', added: 0, removed: 0, binary: true },
    ],
    paths: ['edited', 'gone', 'image'],
    lines_added: 2,
    lines_removed: 2,
    head_moved: false,
    branch_moved: false,
    index_changed: false,
  };
  expect(await run(project, 'diff', { since })).toEqual(expected);
  const until = await begin(project);
  project.write({ later: '' });
  expect(await run(project, 'diff', { since, until })).toEqual(expected);
});

test('staging, committing and switching are told apart, and a refreshed index is no change', async () => {
  const project = repository({ a: '1' });
  const since = await begin(project);
  const moved = async () => {
    const { index_changed, head_moved, branch_moved } = await run(project, 'diff', { since });
    return [index_changed, head_moved, branch_moved];
  };
  fs.utimesSync(project.path('a'), 1000, 1000);
  project.git('status');
  expect(await moved()).toEqual([false, false, false]);
  project.git('rm', '-q', 'a');
  expect(await moved()).toEqual([true, false, false]);
  project.git('commit', '-qm', 'Remove');
  expect(await moved()).toEqual([true, true, false]);
  project.git('checkout', '-qb', 'side', 'HEAD~1');
  expect(await moved()).toEqual([false, false, true]);
});

test("git apply takes the patch, whatever the user's diff settings", async () => {
  const files = {
    '.gitattributes': '* -diff\n',
    crlf: 'a\r\nb',
    image: Buffer.from([0, 1]),
    'run.sh': '',
    gone: 'x\n',
  };
  const [project, copy] = [repository(files), repository(files)];
  project.git('config', 'diff.noprefix', 'true');
  project.git('config', 'diff.external', 'false');
  const since = await begin(project);
  project.write({ crlf: 'a\r\nc', image: Buffer.from([0, 2]), 'run.sh': '#!/bin/sh\n' });
  project.write(Object.fromEntries(ODD_NAMES.map((name) => [name, 'odd\n'])));
  fs.rmSync(project.path('gone'));
  fs.symlinkSync('crlf', project.path('link'));

  copy.git('apply', folder({ patch: await patchBetween(placeOf(project), { since }) }).path('patch'));
  expect(copy.contents()).toEqual(project.contents());
  const one = String(await patchBetween(placeOf(project), { since }, { paths: ['*'] }));
  expect(one.match(/^\+.*/gm)).toEqual(['+++ b/*', '+odd']);
});

test('a file can be read as it was', async () => {
  const project = repository({ 'dir/a': 'then\r\n', '[a]': 'literal', a: '' });
  const snapshot = await begin(project);
  project.write({ 'dir/a': 'now', new: '' });
  const read = async (path) => (await fileAt(placeOf(project), snapshot, path))?.toString() ?? null;
  expect(await Promise.all(['dir/a', '[a]', 'a', 'new', 'dir'].map(read))).toEqual([
    'then\r\n',
    'literal',
    '',
    null,
    null,
  ]);
});

test('edits after a given time are told from those before it', async () => {
  const project = repository({
    early: '1',
    late: '1',
    'old/gone': '1',
    'new/deep/gone': '1',
    'old/x': '',
    'new/x': '',
  });
  const snapshot = await begin(project);
  project.write({ early: '2' });
  fs.rmSync(project.path('old/gone'));
  project.git('commit', '-qam', 'Early');
  await sleep(20);
  const time = Date.now();
  await sleep(20);
  expect(await changedAfter(placeOf(project), snapshot, time)).toEqual([]);

  project.write({ late: '2' });
  fs.rmSync(project.path('new/deep'), { recursive: true });
  project.git('commit', '-qam', 'Late');
  expect(await changedAfter(placeOf(project), snapshot, time)).toEqual(['late', 'new/deep/gone', 'HEAD', 'the index']);
});
