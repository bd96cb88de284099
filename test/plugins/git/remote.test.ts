import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { fixbook } from '../../support/cli.js';
import { folder, repository } from '../../support/project.js';
import { addUserWork, dieAfter, run, stateOf, USER_WORK } from './workplace.js';

function commitTo(project, files) {
  project.write(files);
  project.git('add', '--force', ...Object.keys(files));
  project.git('commit', '-qm', 'Change', ...Object.keys(files));
}

/** A project with uncommitted work and one unpushed commit, whose remote has gained these files. */
function behind(theirs) {
  const [remote, other] = [folder(), folder()];
  remote.git('init', '-q', '--bare');
  const project = repository({ '.gitignore': '.env\n', '.env': 'secret', ours: '1', theirs: '1' });
  addUserWork(project);
  project.git('remote', 'add', 'origin', remote.root);
  project.git('push', '-qu', 'origin', 'main');
  other.git('clone', '-q', remote.root, '.');
  commitTo(other, theirs);
  other.git('push', '-q');
  commitTo(project, { ours: '2' });
  return { project, remote };
}

test("a rejected push goes through after a rebase, which leaves the user's work as it is", async () => {
  const { project, remote } = behind({ theirs: '2', 'new/file': '2' });
  const before = project.contents();
  expect((await run(project, 'push')).status).toBe('rejected');
  expect(await run(project, 'rebase')).toMatchObject({ status: 'rebased', files: ['new/file', 'theirs'] });
  expect(project.contents()).toEqual({ ...before, theirs: '644 2', 'new/file': '644 2' });
  expect([project.git('status', '--porcelain'), project.git('show', ':staged.txt')]).toEqual([USER_WORK, 'staged']);
  expect(await run(project, 'rebase')).toMatchObject({ status: 'rebased', files: [] });
  expect((await run(project, 'push')).status).toBe('pushed');
  expect(remote.git('rev-parse', 'main')).toBe(project.git('rev-parse', 'HEAD'));
});

test.each([
  ['conflict', { ours: 'theirs' }],
  ['blocked', { '.env': 'x', 'edited.txt': 'x', 'staged.txt': 'x', 'untracked.txt': 'x' }],
])('a rebase that ends in %s changes nothing', async (status, theirs) => {
  const { project } = behind(theirs);
  project.git('fetch', '-q');
  const before = stateOf(project);
  expect(await run(project, 'rebase')).toMatchObject({ status, files: Object.keys(theirs) });
  expect(stateOf(project)).toEqual(before);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test.each(['worktree add', 'read-tree', 'update-ref'])(
  'a rebase that is killed after %s is finished by the next',
  async (step) => {
    const { project } = behind({ theirs: '2', added: '2' });
    let remembered: unknown;
    const remember = (value) => {
      remembered = value;
    };
    expect(await dieAfter(project, new RegExp(step), 1, (exec) => run(project, 'rebase', {}, { exec, remember }))).toBe(
      true,
    );
    expect(await run(project, 'rebase', {}, { remembered })).toMatchObject({
      status: 'rebased',
      files: ['added', 'theirs'],
    });
    expect(project.git('status', '--porcelain', '--branch')).toBe(`## main...origin/main [ahead 1]\n${USER_WORK}`);
  },
);

test('a branch is pushed under its own name, and gets an upstream if it had none', async () => {
  const [project, remote] = [repository(), folder()];
  expect((await run(project, 'push')).status).toBe('no_remote');
  expect((await run(project, 'rebase')).status).toBe('failed');
  remote.git('init', '-q', '--bare');
  project.git('remote', 'add', 'only', remote.root);
  await run(project, 'push');
  expect(project.git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe('only/main');

  project.git('checkout', '-qb', 'side', '--track', 'only/main');
  commitTo(project, { a: '1' });
  await run(project, 'push');
  expect(remote.git('rev-list', '--count', 'main..side')).toBe('1');
});

test("a server's refusal and a hang are failures, not rejections", async () => {
  const [project, remote] = [repository(), folder()];
  remote.git('init', '-q', '--bare');
  project.git('remote', 'add', 'origin', remote.root);
  remote.write({ 'hooks/pre-receive': '#!/bin/sh\necho protected; exit 1\n' });
  expect(await run(project, 'push')).toMatchObject({ status: 'failed', detail: expect.stringContaining('protected') });
  remote.write({ 'hooks/pre-receive': '#!/bin/sh\nsleep 600\n' });
  expect(await run(project, 'push', { timeout: '300ms' })).toEqual({
    status: 'failed',
    detail: 'The push took more than 300ms.',
  });
});

test('a server that wants a password gets no prompt', async () => {
  const server = createServer((_, response) =>
    response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end(),
  );
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => server.close());
  const project = repository();
  project.git('config', 'http.proxy', '');
  project.git('remote', 'add', 'origin', `http://127.0.0.1:${server.address().port}/x.git`);
  expect(await run(project, 'push')).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('prompts disabled'),
  });
});

test('a branch made from origin/main is rebased on its own remote branch', async () => {
  const { project, remote } = behind({ theirs: '2' });
  remote.git('branch', 'feature', 'main');
  remote.git('update-ref', 'refs/heads/main', 'main^');
  project.git('branch', '-m', 'feature');
  expect((await run(project, 'push')).status).toBe('rejected');
  expect((await run(project, 'rebase')).detail).toBe('Rebased feature on origin/feature.');
  expect((await run(project, 'push')).status).toBe('pushed');
});

test('a commit that was removed from the remote is not put back', async () => {
  const { project, remote } = behind({ theirs: '2' });
  const theirs = remote.git('rev-parse', 'main');
  project.git('push', '-qf');
  commitTo(project, { fix: '1' });
  remote.git('update-ref', 'refs/heads/main', theirs);
  expect((await run(project, 'rebase')).status).toBe('rebased');
  expect(['ours', 'theirs', 'fix'].map((path) => project.read(path))).toEqual(['1', '2', '1']);
});

test("undo after a rebase leaves other people's changes alone", async () => {
  const { project } = behind({ theirs: '2' });
  const states = {
    edit: { do: 'file.write', with: { path: 'fix', content: '1' }, next: 'rebase' },
    rebase: { do: 'git.rebase', next: 'done' },
    done: { outcome: 'done' },
  };
  const playbook = folder({ 'p.yaml': JSON.stringify({ start: 'edit', states }) }).path('p.yaml');
  await fixbook(project, ['run', playbook]);
  expect((await fixbook(project, ['undo', 'last', '--json'])).json.files).toEqual(['fix']);
  expect([project.read('theirs'), project.exists('fix')]).toEqual(['2', false]);
});
