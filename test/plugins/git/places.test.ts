import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Git } from '../../../sdk/context/git.js';
import * as snapshots from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { addUserWork, begin, dieAfter, placeOf, run, settle, stateOf } from './workplace.js';

const listing = (path) => execFileSync('find', [path, '-printf', '%p %s %C@\n'], { encoding: 'utf8' });

test('outside a repository snapshots work, skip installed packages, and keep out of a later git add', async () => {
  const project = folder({ a: '1', 'node_modules/x': '1', 'py/.venv/x': '1', '.gitignore': '.env\n', '.env': '1' });
  const snapshot = await begin(project);
  project.write({ a: '2', 'node_modules/x': '2', 'py/.venv/x': '2', '.env': '2' });
  expect((await run(project, 'status')).repository).toBe(false);
  expect((await run(project, 'commit', { message: 'x' })).status).toBe('not_a_repository');
  expect((await run(project, 'restore', { snapshot })).files).toEqual(['a']);
  project.git('init', '-q');
  expect(project.git('status', '--porcelain')).not.toContain('.fixbook');
});

test('for a project in a subfolder, the whole work tree is covered and paths are relative to the project', async () => {
  const project = repository({ 'app/a': '1', 'lib/b': '1' });
  const app = { root: project.path('app') };
  const since = await begin(app);
  project.write({ 'app/a': '2', 'lib/b': '2' });
  expect((await run(app, 'diff', { since })).paths).toEqual(['a', '../lib/b']);
  expect(String(await snapshots.fileAt(placeOf(app), since, '../lib/b'))).toBe('1');
  expect((await run(app, 'commit', { message: 'x', paths: ['.'] })).files).toEqual(['a']);
  expect((await run(app, 'status')).dirty).toEqual(['../lib/b']);
  expect((await run(app, 'restore', { snapshot: since })).files).toEqual(['a', '../lib/b']);
});

test('with a store elsewhere, looking writes nothing in the repository', async () => {
  const project = repository({ a: '1' });
  addUserWork(project);
  fs.utimesSync(project.path('a'), 1000, 1000);
  const place = placeOf(project, { storeDirectory: folder().root });
  const before = listing(project.root);
  const since = await snapshots.takeSnapshot(place);
  await snapshots.countChanges(place, { since });
  await snapshots.listMoves(place, { since });
  await snapshots.countChanges(place, { since, until: await snapshots.takeSnapshot(place) });
  await new Git(place).status();
  expect(listing(project.root)).toBe(before);
});

test("nothing of a snapshot enters the user's objects or refs", async () => {
  const project = repository();
  project.write({ secret: 'untracked' });
  const objects = () => project.git('cat-file', '--batch-all-objects', '--batch-check') + project.git('for-each-ref');
  const before = objects();
  await begin(project);
  expect(objects()).toBe(before);
});

test("one store serves another repository too, where a commit counts from the run's first snapshot there", async () => {
  const [own, other] = [repository({ a: 'own' }), repository({ a: 'other' })];
  const start = await begin(own);
  const there = placeOf(other, { storeDirectory: placeOf(own).storeDirectory });
  await snapshots.takeSnapshot(there);
  other.write({ a: 'changed' });
  expect((await run(other, 'commit', { message: 'x' }, there)).files).toEqual(['a']);
  expect((await run(own, 'diff', { since: start })).paths).toEqual([]);
  await expect(snapshots.restoreSnapshot(there, start)).rejects.toMatchObject({ code: 'unknown-snapshot' });
});

test("a calling hook's variables and the user's global config do not lead git astray", async () => {
  const [project, caller] = [repository({ a: '1\r\n' }), repository()];
  const home = folder();
  home.write({
    config: `[core]\nsplitIndex = true\nignoreStat = true\n[color]\nui = always\n[status]\nshowUntrackedFiles = no\n[diff]\nnoprefix = true\n[user]\nname = G\nemail = g@example.invalid\n`,
  });
  const before = stateOf(caller);
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('GIT_CONFIG_GLOBAL', home.path('config'));
  vi.stubEnv('GIT_DIR', caller.path('.git'));
  vi.stubEnv('GIT_INDEX_FILE', caller.path('.git/index'));
  vi.stubEnv('GIT_WORK_TREE', caller.root);
  vi.stubEnv('GIT_LITERAL_PATHSPECS', '1');
  const snapshot = await begin(project);
  project.write({ a: '2', b: '2' });
  expect((await run(project, 'status')).dirty).toEqual(['a', 'b']);
  expect((await run(project, 'commit', { message: 'x' })).files).toEqual(['a', 'b']);
  expect((await run(project, 'restore', { snapshot })).files).toEqual(['a', 'b']);
  vi.unstubAllEnvs();
  expect([project.read('a'), project.git('status', '--porcelain')]).toEqual(['1\r\n', '']);
  expect(stateOf(caller)).toEqual(before);
});

test('a snapshot that is killed half-way blocks no other', async () => {
  const project = repository({ a: '1' });
  for (const step of [/ init /, /update-index/]) {
    expect(await dieAfter(project, step, 1, (exec) => snapshots.takeSnapshot(placeOf(project, { exec })))).toBe(true);
  }
  const ids = await Promise.all([begin(project), snapshots.takeSnapshot(placeOf(project))]);
  project.write({ a: '2' });
  for (const since of ids) expect((await run(project, 'diff', { since })).paths).toEqual(['a']);
});

test("dropping a run frees its space and spares the other runs' snapshots, packed or not", async () => {
  const many = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`many/${n}`, `file ${n}`]));
  const project = repository(many);
  project.write({ big: Buffer.alloc(2 ** 21, 'x') });
  await settle();
  const [first, second] = [placeOf(project, { runId: 'first' }), placeOf(project, { runId: 'second' })];
  const dropped = await snapshots.takeSnapshot(first);
  fs.rmSync(project.path('big'));
  const kept = await snapshots.takeSnapshot(second);
  const size = () => Number.parseInt(execFileSync('du', ['-sk', first.storeDirectory], { encoding: 'utf8' }), 10);
  const before = size();

  await snapshots.dropSnapshots(second, ['first']);
  await snapshots.dropSnapshots(second, ['first']);
  expect(before - size()).toBeGreaterThan(2000);
  await expect(snapshots.fileAt(first, dropped, 'big')).rejects.toMatchObject({ code: 'unknown-snapshot' });
  expect(String(await snapshots.fileAt(first, kept, 'many/7'))).toBe('file 7');
  await snapshots.dropSnapshots(second, ['second']);
  expect(fs.readdirSync(project.path('.git/fixbook/snapshots'))).toEqual([]);
});
