import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.js';
import { addUserWork, begin, dieAfter, ODD_NAMES, run, stateOf, USER_WORK } from './workplace.js';

const commit = (project, input = {}, overrides = {}) => run(project, 'commit', { message: 'Fix', ...input }, overrides);
const committed = (project) => project.git('show', '--format=', '--name-status', '--no-renames');

test("a commit holds only the run's changes, and the user's next one does not revert it", async () => {
  const project = repository({ a: '1', gone: '1' });
  addUserWork(project);
  await begin(project);
  project.write({ a: '2', 'new/b': 'b' });
  fs.rmSync(project.path('gone'));

  const result = await commit(project, { message: '-Fix\n\n# Kept' });
  expect(result).toEqual({
    status: 'committed',
    commit: project.git('rev-parse', 'HEAD'),
    files: ['a', 'gone', 'new/b'],
    shared_files: [],
    detail: '',
  });
  expect(project.git('log', '-1', '--format=%B')).toBe('-Fix\n\n# Kept');
  expect(committed(project)).toBe('M\ta\nD\tgone\nA\tnew/b');
  expect(project.git('status', '--porcelain')).toBe(USER_WORK);
  project.git('commit', '-qm', 'Mine');
  expect(committed(project)).toBe('M\tstaged.txt');
  expect((await commit(project)).status).toBe('nothing');
});

test("nothing is committed when a changed file held the user's work, however it was held", async () => {
  const project = repository({ clean: '1', hidden: '1', deleted: '1', mode: '1', 'index-only': '1' });
  addUserWork(project);
  project.git('update-index', '--skip-worktree', 'hidden');
  project.write({ hidden: 'mine', 'index-only': 'mine' });
  project.git('add', 'index-only');
  project.write({ 'index-only': '1' });
  fs.rmSync(project.path('deleted'));
  fs.chmodSync(project.path('mode'), 0o755);
  await begin(project);
  const shared = ['deleted', 'edited.txt', 'hidden', 'index-only', 'mode', 'staged.txt', 'untracked.txt'];
  project.write(Object.fromEntries(['clean', ...shared].map((path) => [path, 'agent'])));
  const before = stateOf(project);

  expect(await commit(project)).toMatchObject({ status: 'shared', commit: null, shared_files: shared });
  expect(stateOf(project)).toEqual(before);
  expect(await commit(project, { paths: ['clean'] })).toMatchObject({ status: 'committed', files: ['clean'] });
});

test("mode all commits the user's work too, and keeps a staged removal of an ignored file", async () => {
  const project = repository({ '.env': 'secret' });
  addUserWork(project);
  project.write({ '.gitignore': '.env\n' });
  project.git('rm', '-q', '--cached', '.env');
  await commit(project, { mode: 'all' });
  expect(committed(project)).toBe('D\t.env\nM\t.gitignore\nM\tedited.txt\nM\tstaged.txt\nA\tuntracked.txt');
  expect([project.git('status', '--porcelain'), project.read('.env')]).toEqual(['', 'secret']);
});

test('line-end conversion and clean filters apply, and do not make a clean file look edited', async () => {
  const project = repository();
  project.git('config', 'core.autocrlf', 'true');
  project.git('config', 'filter.upper.clean', 'tr a-z A-Z');
  project.write({ '.gitattributes': '*.up filter=upper\n', 'a.txt': 'a\r\n', 'b.up': 'b' });
  await commit(project, { mode: 'all' });
  await begin(project);
  project.write({ 'a.txt': 'a\r\nb\r\n', 'b.up': 'bc' });
  expect((await commit(project)).status).toBe('committed');
  expect(project.git('show', 'HEAD:a.txt', 'HEAD:b.up')).toBe('a\nb\nBC');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('odd names, swapped files and folders, and flagged files are committed', async () => {
  const project = repository({ flat: '1', 'tree/leaf': '1', 'linked/x': '1', skipped: '1' });
  project.git('update-index', '--skip-worktree', 'skipped');
  await begin(project);
  for (const name of ['flat', 'tree', 'linked']) fs.rmSync(project.path(name), { recursive: true });
  fs.symlinkSync('flat', project.path('linked'));
  project.write({ 'flat/x': '2', tree: '2', skipped: '2', ...Object.fromEntries(ODD_NAMES.map((name) => [name, ''])) });
  const swapped = ['flat', 'flat/x', 'tree', 'tree/leaf', 'linked', 'linked/x', 'skipped'];
  expect((await commit(project)).files).toEqual([...ODD_NAMES, ...swapped].sort());
  expect([project.git('status', '--porcelain'), project.git('ls-files', '-v', 'skipped')]).toEqual(['', 'S skipped']);
});

test('the first commit of a repository, and one on a detached HEAD, are made like any other', async () => {
  const project = folder({ mine: '' });
  project.git('init', '-q');
  project.git('add', 'mine');
  await begin(project);
  expect(await run(project, 'status')).toMatchObject({ branch: 'main', head: null, dirty: ['mine'] });
  project.write({ a: '1' });
  expect((await commit(project)).files).toEqual(['a']);
  project.git('checkout', '-q', '--detach');
  project.write({ a: '2' });
  const { commit: head } = await commit(project);
  expect(await run(project, 'status')).toMatchObject({ branch: null, head, dirty: ['mine'] });
  expect(project.git('show', 'main:a')).toBe('1');
});

test('without an identity the work is kept and the remedy is given', async () => {
  const project = repository();
  project.git('config', 'user.name', '');
  await begin(project);
  project.write({ a: '1' });
  expect((await run(project, 'status')).has_identity).toBe(false);
  expect(await commit(project)).toMatchObject({ status: 'no_identity', detail: expect.stringContaining('user.name') });
  expect(project.git('status', '--porcelain')).toBe('?? a');
});

test('a commit is signed when the config says so, and refused when signing fails', async () => {
  const signer = folder({
    sign: '#!/bin/sh\ncat >/dev/null\nprintf "\\n[GNUPG:] SIG_CREATED \\n" >&2\necho signature\n',
  });
  const project = repository();
  project.git('config', 'commit.gpgSign', 'true');
  project.git('config', 'gpg.program', 'false');
  await begin(project);
  project.write({ a: '1' });
  expect(await commit(project)).toMatchObject({ status: 'refused', detail: expect.stringContaining('sign') });
  project.git('config', 'gpg.program', signer.path('sign'));
  await commit(project);
  expect(project.git('cat-file', 'commit', 'HEAD')).toContain('gpgsig signature');
});

test('changes in a submodule, and newly ignored files, are named instead of claimed', async () => {
  const project = repository({ a: '1' });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', repository({ lib: '1' }).root, 'sub');
  project.git('commit', '-qm', 'Submodule');
  await begin(project);
  project.write({ 'sub/lib': '2' });
  expect(await commit(project)).toMatchObject({ status: 'nothing', detail: expect.stringContaining('sub/lib') });
  expect(await commit(project, { mode: 'all' })).toMatchObject({
    status: 'nothing',
    detail: expect.stringContaining(': sub.'),
  });
  project.write({ '.gitignore': 'out\n', out: '' });
  expect(await commit(project)).toMatchObject({
    files: ['.gitignore'],
    detail: expect.stringMatching(/sub\/lib.*Ignored.*out/),
  });
});

test('killed after any write and run again, the step makes exactly one commit and leaves no lock', async () => {
  const project = repository({ a: '0' });
  addUserWork(project);
  let nth = 0;
  for (let died = true; died; ) {
    const since = await begin(project);
    const parent = project.git('rev-parse', 'HEAD');
    project.write({ a: String(++nth) });
    let remembered: unknown;
    const remember = (value) => {
      remembered = value;
    };
    died = await dieAfter(
      project,
      /commit-tree|update-index -q|update-ref|hook run \S+ p(re|ost)-commit/,
      nth,
      (exec) => commit(project, { since }, { exec, remember }),
    );
    const result = await commit(project, { since }, { remembered, resumedAfter: 'crash' });
    expect(result).toMatchObject({ status: 'committed', commit: project.git('rev-list', `${parent}..HEAD`) });
    expect(project.git('status', '--porcelain')).toBe(USER_WORK);
    expect(fs.readdirSync(project.path('.git')).filter((name) => /lock|^fixbook-/.test(name))).toEqual([]);
  }
  expect(nth).toBe(6);
});

test('the ref locks of a git that was killed with -9 are cleared, and those of another are not', async () => {
  const project = repository({ a: '1' });
  await begin(project);
  project.write({ a: '2', '.git/hooks/reference-transaction': '#!/bin/sh\nrm "$0"\nkill -9 $PPID\n' });
  await expect(commit(project)).rejects.toMatchObject({ code: 'git-failed' });
  expect(project.exists('.git/refs/heads/main.lock')).toBe(true);
  expect((await commit(project)).status).toBe('committed');
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('2');

  project.write({ a: '3', '.git/refs/heads/main.lock': '' });
  fs.utimesSync(project.path('.git/refs/heads/main.lock'), 0, 0);
  for (const _ of [1, 2]) await expect(commit(project)).rejects.toThrow('main.lock');
});
