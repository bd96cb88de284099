import { expect, test } from 'vitest';
import { commit, edit, HANG, MEND, mending, recover, signalled, straight, write } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';

test("undo takes back the run's files and commit, and leaves all other work", async () => {
  const project = mending([{ write: { ...MEND.write, 'new/file.txt': 'new\n' } }]);
  project.write({ 'b.txt': 'staged\n' });
  project.git('add', 'b.txt');
  const [before, head] = [project.contents(), project.git('rev-parse', 'HEAD')];
  await fixbook(project, ['run', 'mend']);
  project.write({ 'later.txt': 'later\n' });

  const { json } = await fixbook(project, ['undo', 'last', '--json']);
  expect(json).toMatchObject({ undone: true, files: ['a.txt', 'new/file.txt'], conflicts: [], commits: 'take_back' });
  expect(project.contents()).toEqual({ ...before, 'later.txt': expect.stringContaining('later') });
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--porcelain')]).toEqual([
    head,
    'M  b.txt\n?? later.txt',
  ]);
  expect((await fixbook(project, ['undo', 'last'])).stderr).toContain('has already been undone');
  expect((await fixbook(project, ['resume', 'last'])).stderr).toContain('was undone');
});

test('a file that was edited again is overwritten only with consent and a copy', async () => {
  const project = mending([MEND]);
  await fixbook(project, ['run', 'mend']);
  project.write({ 'a.txt': 'mine\n' });
  const refused = await fixbook(project, ['undo', 'last']);
  expect([refused.exit, project.read('a.txt')]).toEqual([1, 'mine\n']);
  expect(refused.stdout).toMatch(/ {2}a\.txt\n.*--approve/s);

  const { stdout } = await fixbook(project, ['undo', 'last', '--approve']);
  expect(project.read('a.txt')).toBe('broken\n');
  recover(stdout);
  expect(project.read('a.txt')).toBe('mine\n');
});

test('a commit that has been built on stays', async () => {
  const project = mending([MEND]);
  await fixbook(project, ['run', 'mend']);
  project.git('commit', '--allow-empty', '--message', 'Mine');
  expect((await fixbook(project, ['undo', 'last', '--json'])).json.commits).toBe('keep');
  expect([project.git('log', '--format=%s'), project.read('a.txt')]).toEqual(['Mine\nMend\nStart', 'broken\n']);
});

test("undo of a killed run takes back its commit and its dead step's edits, but no later edit", async () => {
  const project = mending([HANG], { states: { first: write('first.txt', 'first\n'), commit, edit } });
  const before = project.contents();
  await signalled(project, 'SIGKILL');
  project.write({ 'b.txt': 'mine\n' });
  const { json } = await fixbook(project, ['undo', 'last', '--json']);
  expect(json).toMatchObject({ files: ['a.txt', 'first.txt', 'stray.txt'], commits: 'take_back' });
  expect(json.message).toMatch(/left alone.*\n {2}b\.txt/);
  expect(project.contents()).toEqual({ ...before, 'b.txt': expect.stringContaining('mine') });
  expect([project.git('log', '--format=%s'), project.git('status', '--porcelain')]).toEqual(['Start', ' M b.txt']);
});

test('undo works outside a repository', async () => {
  const project = folder({ 'a.txt': 'broken\n', ...straight('mend', { mend: write('a.txt', 'mended\n') }) });
  await fixbook(project, ['run', 'mend']);
  expect(project.read('a.txt')).toBe('mended\n');
  expect((await fixbook(project, ['undo', 'last'])).exit).toBe(0);
  expect(project.read('a.txt')).toBe('broken\n');
});

test('a run that ended with nothing to take back keeps its outcome', async () => {
  const project = repository(straight('look', {}, { done: { outcome: 'fail', exit: 1 } }));
  await fixbook(project, ['run', 'look']);
  expect(await fixbook(project, ['undo', 'last'])).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('no change'),
  });
  expect((await fixbook(project, ['runs', '--json'])).json).toMatchObject([{ status: 'finished', outcome: 'fail' }]);
});
