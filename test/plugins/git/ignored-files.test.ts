import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { fileAt, takeSnapshot, undo } from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { begin, placeOf, run } from './workplace.js';

test('rewriting .gitignore neither exposes ignored files nor hides new ones', async () => {
  const project = repository({ '.gitignore': '.env\nbuild/\n', '.env': 'hunter2', 'build/out': 'out' });
  const before = project.contents();
  const since = await begin(project);
  project.write({ '.gitignore': 'hidden.ts\n', 'hidden.ts': 'x' });

  expect((await run(project, 'diff', { since })).paths).toEqual(['.gitignore', 'hidden.ts']);
  await run(project, 'restore', { snapshot: since });
  expect(project.contents()).toEqual(before);
  const stored = project.git(
    `--git-dir=${fs.realpathSync(project.path('.git/fixbook/snapshots'))}/${since.split('-')[0]}/git`,
    'cat-file',
    '--batch-all-objects',
    '--batch',
  );
  expect(stored).toContain('hidden.ts');
  expect(stored).not.toContain('hunter2');
});

test('a file that was ignored when the run began is never stored or undone, even once it is staged', async () => {
  const project = repository({ '.gitignore': '.env\n', '.env': 'hunter2', notes: 'mine' });
  const place = placeOf(project);
  const start = await begin(project);
  project.write({ '.gitignore': '' });
  project.git('add', '--all');
  const end = await takeSnapshot(place);
  expect(await fileAt(place, end, '.env')).toBeNull();
  expect((await undo(place, start, end)).files).toEqual(['.gitignore']);
  expect(project.read('.env')).toBe('hunter2');
});

test('a file that becomes ignored is not taken for deleted, and is left out from the next run on', async () => {
  const project = repository();
  project.write({ notes: 'mine' });
  const since = await begin(project);
  project.write({ '.gitignore': 'notes\n' });
  const { id: until } = await run(project, 'snapshot');
  expect((await run(project, 'diff', { since, until })).paths).toEqual(['.gitignore']);

  const next = placeOf(project, { runId: 'next' });
  expect(await fileAt(next, await takeSnapshot(next), 'notes')).toBeNull();
});

test('the frozen rules mean what git takes them to mean', async () => {
  const global = folder({ ignore: '*.global\n' });
  const project = repository({
    '.gitignore': '\uFEFF*.log\r\n/top\r\n',
    'a/.gitignore': '# note\n!keep.log\n/anchored\nmid/dle\nfolder/ \n\\#hash\n**/any\n',
    '[b]*/.gitignore': 'x\n',
    'self/.gitignore': '*\n',
  });
  project.git('config', 'core.excludesFile', global.path('ignore'));
  project.write({ '.git/info/exclude': '*.local\n' });
  const since = await begin(project);
  const names = [
    'x',
    'x.log',
    'keep.log',
    'top',
    'anchored',
    'mid/dle',
    'folder/f',
    '#hash',
    'any',
    'x.global',
    'x.local',
  ];
  for (const prefix of ['', 'a/', 'a/deep/', '[b]*/', 'b/', 'self/']) {
    project.write(Object.fromEntries(names.map((name) => [prefix + name, ''])));
  }
  const untracked = project.git('ls-files', '--others', '--exclude-standard').split('\n');
  expect((await run(project, 'diff', { since })).paths).toEqual(untracked);
});

test('a tracked file counts although it matches an ignore rule, also after it was missing', async () => {
  const project = repository({ '.gitignore': 'dist\n', 'dist/a': 'a', 'dist/b': 'b' });
  project.git('add', '--force', 'dist');
  await begin(project);
  fs.rmSync(project.path('dist/b'));
  const since = await begin(project);
  project.write({ 'dist/a': '!', 'dist/b': '!', 'dist/c': '!' });
  expect((await run(project, 'diff', { since })).paths).toEqual(['dist/a', 'dist/b']);
  expect((await run(project, 'diff', { since, until: await begin(project) })).paths).toEqual(['dist/a', 'dist/b']);
});

test("a tool's new cache is no change, but a folder that only hides itself is", async () => {
  const project = repository();
  const since = await begin(project);
  project.write({ '.ruff_cache/.gitignore': '*', '.ruff_cache/CACHEDIR.TAG': '', '.ruff_cache/1/x': '' });
  project.write({ 'hide/.gitignore': '*', 'hide/x': '' });
  expect((await run(project, 'diff', { since })).paths).toEqual(['hide/.gitignore', 'hide/x']);
});

test("the run's records survive a restore and never count, at any depth", async () => {
  const project = repository({ '.fixbook/issues/old.md': 'old', '.fixbook/config.yaml': 'old' });
  const since = await begin(project);
  const records = ['.fixbook/issues/old.md', '.fixbook/issues/new.md', 'app/.fixbook/runs/1/journal'];
  project.write(Object.fromEntries([...records, '.fixbook/config.yaml'].map((path) => [path, 'new'])));

  expect((await run(project, 'status')).dirty).toEqual(['.fixbook/config.yaml']);
  expect((await run(project, 'commit', { message: 'All', mode: 'all' })).files).toEqual(['.fixbook/config.yaml']);
  expect((await run(project, 'restore', { snapshot: since })).files).toEqual(['.fixbook/config.yaml']);
  expect(records.map(project.read)).toEqual(['new', 'new', 'new']);
});
