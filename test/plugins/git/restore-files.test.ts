import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { restoreSnapshot, takeSnapshot } from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { needsLinux } from '../../support/tools.js';
import { addUserWork, begin, ODD_NAMES, placeOf, run, settle, stateOf } from './workplace.js';

test('staged, unstaged and untracked work comes back byte for byte, and only what changed is rewritten', async () => {
  const project = repository({ 'a.txt': 'a\n', 'same.txt': 'same\n' });
  addUserWork(project);
  const [before, untouched] = [stateOf(project), fs.statSync(project.path('same.txt'))];
  const snapshot = await begin(project);
  project.write({ 'staged.txt': 'agent', 'edited.txt': 'agent', 'new/deep/file': 'agent' });
  fs.rmSync(project.path('untracked.txt'));
  project.git('add', '--all');

  const { files } = await run(project, 'restore', { snapshot });
  expect(files).toEqual(['edited.txt', 'new/deep/file', 'staged.txt', 'untracked.txt']);
  expect(stateOf(project)).toEqual(before);
  expect(project.exists('new')).toBe(false);
  expect(fs.statSync(project.path('same.txt')).ctimeMs).toBe(untouched.ctimeMs);
  expect(await run(project, 'restore', { snapshot })).toEqual({ files: [], saved: null, left: [], replaced: '' });
});

test('what a restore removes comes back with the printed command', async () => {
  const parent = folder({ "it's $here/a.txt": 'a\n' });
  const project = { root: parent.path("it's $here") };
  const snapshot = await begin(project);
  parent.write({ "it's $here/a.txt": 'mine\n', "it's $here/sub/new.txt": 'new\n' });
  const notices = [];
  await run(project, 'restore', { snapshot }, { notify: (line) => notices.push(line) });
  expect(parent.read("it's $here/a.txt")).toBe('a\n');

  execFileSync('sh', ['-c', notices[0].slice(notices[0].indexOf('cp '))]);
  expect([parent.read("it's $here/a.txt"), parent.read("it's $here/sub/new.txt")]).toEqual(['mine\n', 'new\n']);
});

test('line-end conversion, filters and encodings do not touch the bytes', async () => {
  const project = repository();
  project.git('config', 'core.autocrlf', 'true');
  project.git('config', 'filter.strip.clean', 'grep -v secret');
  project.write({
    '.gitattributes': '* text=auto\n*.cfg filter=strip ident\n*.u16 working-tree-encoding=UTF-16\n',
    'mixed.txt': 'one\r\ntwo\n',
    'a.cfg': '$Id: mine $\nsecret\n',
    'a.u16': 'odd',
  });
  await settle();
  const before = project.contents();
  const snapshot = await begin(project);
  project.write({ 'mixed.txt': 'one\ntwo\n', 'a.cfg': '$Id$\n', 'a.u16': '' });
  await run(project, 'restore', { snapshot });
  expect(project.contents()).toEqual(before);
});

test('changes that leave size and mtime alone are seen in old files and new, and permissions come back', async () => {
  const project = repository({ 'old.txt': 'aaa', 'old-key': 'key', 'private/x': 'x', 'run.sh': '#!/bin/sh\n' });
  project.git('config', 'core.fileMode', 'false');
  fs.chmodSync(project.path('old-key'), 0o600);
  fs.chmodSync(project.path('private'), 0o700);
  fs.utimesSync(project.path('old.txt'), 1000, 1000);
  await settle();
  project.write({ 'new.txt': 'aaa', 'new-key': 'key' });
  fs.utimesSync(project.path('new.txt'), 1000, 1000);
  const before = project.contents();
  await begin(project);
  const snapshot = await begin(project);

  for (const name of ['old.txt', 'new.txt']) {
    project.write({ [name]: 'bbb' });
    fs.utimesSync(project.path(name), 1000, 1000);
  }
  for (const name of ['old-key', 'new-key', 'run.sh']) fs.chmodSync(project.path(name), 0o640);
  fs.rmSync(project.path('private'), { recursive: true });
  await run(project, 'restore', { snapshot });
  expect(project.contents()).toEqual(before);
  expect(fs.statSync(project.path('private')).mode & 0o777).toBe(0o700);
});

needsLinux('file names that are not UTF-8')('odd names are names, even those that are not UTF-8', async () => {
  const project = repository(Object.fromEntries(ODD_NAMES.map((name) => [name, name])));
  const latin = Buffer.from(project.path('caf\xe9'), 'latin1');
  const before = project.contents();
  fs.writeFileSync(latin, 'before');
  const snapshot = await begin(project);
  project.write(
    Object.fromEntries(
      ODD_NAMES.flatMap((name) => [
        [name, 'x'],
        [`${name}.d/${name}`, 'x'],
      ]),
    ),
  );
  fs.writeFileSync(latin, 'after');

  const { files } = await run(project, 'restore', { snapshot });
  expect(files).toEqual(expect.arrayContaining(ODD_NAMES));
  expect(fs.readFileSync(latin, 'utf8')).toBe('before');
  fs.rmSync(latin);
  expect(project.contents()).toEqual(before);
});

test('files, folders and symlinks may swap places, and nothing is written through a symlink', async () => {
  const outside = folder({ file: 'outside', inner: 'outside' });
  const project = repository({ '.gitignore': '*.log\n', file: '1', 'linked/inner': '2', flat: '3', 'tree/leaf': '4' });
  fs.symlinkSync('nowhere', project.path('link'));
  const [before, outsideBefore] = [project.contents(), outside.contents()];
  const snapshot = await begin(project);
  for (const name of ['file', 'linked', 'flat', 'tree', 'link']) fs.rmSync(project.path(name), { recursive: true });
  fs.symlinkSync(outside.path('file'), project.path('file'));
  fs.symlinkSync(outside.root, project.path('linked'));
  project.write({ 'flat/a': 'a', 'flat/a.log': 'log', tree: 'tree', link: 'link' });

  const { saved } = await run(project, 'restore', { snapshot });
  expect(project.contents()).toEqual(before);
  expect(outside.contents()).toEqual(outsideBefore);
  expect(fs.readFileSync(`${saved}/flat/a.log`, 'utf8')).toBe('log');
});

test('a symlink loop in place of a folder does not hide that its files are gone', async () => {
  const project = repository({ 'dir/a': 'a' });
  const snapshot = await begin(project);
  fs.rmSync(project.path('dir'), { recursive: true });
  fs.symlinkSync('dir', project.path('dir'));
  await run(project, 'restore', { snapshot });
  expect(project.read('dir/a')).toBe('a');
});

test("the user's empty folder outlives the files that were put in it", async () => {
  const project = repository();
  fs.mkdirSync(project.path('uploads'));
  await new Promise((done) => setTimeout(done, 20));
  const snapshot = await begin(project);
  project.write({ 'uploads/new/file': 'x' });
  await run(project, 'restore', { snapshot });
  expect(fs.readdirSync(project.path('uploads'))).toEqual([]);
});

test('skip-worktree and assume-unchanged hide no edit', async () => {
  const project = repository({ skipped: 'base', assumed: 'base' });
  project.git('update-index', '--skip-worktree', 'skipped');
  project.git('update-index', '--assume-unchanged', 'assumed');
  project.write({ skipped: 'mine', assumed: 'mine' });
  const before = stateOf(project);
  const snapshot = await begin(project);
  project.write({ skipped: 'agent', assumed: 'agent' });
  expect((await run(project, 'restore', { snapshot })).files).toEqual(['assumed', 'skipped']);
  expect(stateOf(project)).toEqual(before);
});

test('files in submodules and nested repositories come back, and their ignored files are left alone', async () => {
  const library = repository({ 'lib.txt': 'lib', 'kept.log': 'tracked', '.gitignore': '*.tmp\n' });
  const project = repository({ '.gitignore': '*.log\n' });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'sub');
  project.git('init', '-q', 'unborn');
  project.git('init', '-q', 'unborn/deeper');
  project.write({ 'unborn/deeper/x': 'x', 'unborn/.git/info/exclude': 'local\n', 'unborn/local': 'one' });
  const before = project.contents();
  const snapshot = await begin(project);
  project.write({ 'sub/lib.txt': '!', 'sub/kept.log': '!', 'sub/new': '!', 'unborn/deeper/x': '!' });
  project.write({ 'sub/a.tmp': 'two', 'unborn/local': 'two' });

  const { files } = await run(project, 'restore', { snapshot });
  expect(files).toEqual(['sub/kept.log', 'sub/lib.txt', 'sub/new', 'unborn/deeper/x']);
  expect(project.contents()).toEqual({ ...before, 'sub/a.tmp': '644 two', 'unborn/local': '644 two' });
});

test('a restore of some paths leaves the rest, and the index, alone', async () => {
  const project = repository({ '*': '1', a: '1', 'dir/b': '1' });
  const snapshot = await takeSnapshot(placeOf(project));
  project.write({ '*': '2', a: '2', 'dir/b': '2' });
  project.git('add', 'a');
  const { files } = await restoreSnapshot(placeOf(project), snapshot, { paths: ['*', 'dir'] });
  expect(files).toEqual(['*', 'dir/b']);
  expect(project.git('status', '--porcelain')).toBe('M  a');
});

test('a path outside the work tree, an unknown snapshot and a name that git cannot hold are refused by name', async () => {
  const project = repository();
  const snapshot = await begin(project);
  await expect(restoreSnapshot(placeOf(project), snapshot, { paths: ['../x'] })).rejects.toMatchObject({
    code: 'outside-project',
  });
  await expect(run(project, 'restore', { snapshot: '../git' })).rejects.toMatchObject({ code: 'unknown-snapshot' });
  project.write({ '.GIT/x': 'x' });
  await expect(run(project, 'snapshot')).rejects.toMatchObject({
    code: 'cannot-snapshot',
    message: expect.stringContaining('.GIT/x'),
  });
});
