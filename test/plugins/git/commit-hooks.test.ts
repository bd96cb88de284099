import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder, repository } from '../../support/project.js';
import { addUserWork, begin, dieAfter, run, stateOf, USER_WORK } from './workplace.js';

async function edited(hooks) {
  const project = repository({ a: 'one\n' });
  addUserWork(project);
  for (const [name, script] of Object.entries(hooks))
    project.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  await begin(project);
  project.write({ a: 'two\n' });
  return project;
}

const commit = (project, input = {}) => run(project, 'commit', { message: 'Fix', ...input });

test.each(['pre-commit', 'commit-msg'])('a %s hook that refuses is quoted, and no_verify skips it', async (hook) => {
  const project = await edited({ [hook]: 'seq 5000; echo not today; exit 1' });
  const before = stateOf(project);
  expect(await commit(project)).toMatchObject({ status: 'refused', detail: expect.stringMatching(/5000\nnot today$/) });
  expect(stateOf(project)).toEqual(before);
  expect((await commit(project, { no_verify: true })).status).toBe('committed');
});

test.each([
  ['and stages it', 'git add a'],
  ['and fails', '[ -z "$changed" ]'],
])('a hook that reformats a file %s leaves no commit until the new bytes are committed', async (_, then) => {
  const project = await edited({ 'pre-commit': `changed=$(grep two a); echo TWO > a; ${then}` });
  const head = project.git('rev-parse', 'HEAD');
  expect(await commit(project)).toMatchObject({ status: 'rewritten', commit: null, files: ['a'] });
  expect([project.git('rev-parse', 'HEAD'), project.read('a')]).toEqual([head, 'TWO\n']);
  expect((await commit(project)).status).toBe('committed');
  expect([project.git('show', 'HEAD:a'), project.git('status', '--porcelain')]).toEqual(['TWO', USER_WORK]);
});

test('a file that a hook generates and stages is measured first, then committed; one that it only leaves is not', async () => {
  const project = await edited({ 'pre-commit': 'cp a generated; git add generated; echo ran >> hook.log' });
  expect(await commit(project)).toMatchObject({ status: 'rewritten', files: ['generated'] });
  const paths = ['a', 'generated'];
  expect(await commit(project, { paths })).toMatchObject({ status: 'committed', files: paths });
});

test('what a hook rewrote just before a crash is not committed unmeasured', async () => {
  const project = await edited({ 'pre-commit': 'echo TWO > a' });
  const remember = vi.fn();
  await dieAfter(project, /pre-commit/, 1, (exec) => run(project, 'commit', { message: 'Fix' }, { exec, remember }));
  const again = await run(project, 'commit', { message: 'Fix' }, { remembered: remember.mock.lastCall[0] });
  expect(again).toMatchObject({ status: 'rewritten', files: ['a'] });
});

test("a hook that runs add -A gets none of the user's files into the commit or the index", async () => {
  const project = await edited({ 'pre-commit': 'git add -A' });
  await commit(project);
  expect(project.git('show', '--format=', '--name-only')).toBe('a');
  expect(project.git('status', '--porcelain')).toBe(USER_WORK);
});

test('hooks see only our files as staged, may edit the message, and run in order', async () => {
  const project = await edited({
    'pre-commit': 'git diff --cached --name-only > .git/seen',
    'prepare-commit-msg': 'printf "\\nSource: $2\\n" >> "$1"',
    'commit-msg': 'echo "Change-Id: 1" >> "$1"',
    'post-commit': 'git log -1 --format=%B >> .git/seen; exit 1',
  });
  expect((await commit(project)).status).toBe('committed');
  expect(project.read('.git/seen')).toBe('a\nFix\n\nSource: message\nChange-Id: 1\n\n');
});

test('hooks still run under a git that has no hook command', async () => {
  const project = await edited({ 'pre-commit': 'echo not today; exit 1' });
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const old = folder({
    git: `#!/bin/sh\ncase "$*" in *" hook run "*) exit 1;; *" version") echo git version 2.34.1;; *) exec ${real} "$@";; esac\n`,
  });
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('PATH', `${old.root}:${process.env.PATH}`);
  expect(await commit(project)).toMatchObject({ status: 'refused', detail: 'not today' });
  expect((await commit(project, { no_verify: true })).status).toBe('committed');
});

test('a hook that never ends is a refusal', async () => {
  const project = await edited({ 'pre-commit': 'sleep 600' });
  const refused = { status: 'refused', detail: expect.stringContaining('took more than') };
  expect(await commit(project, { timeout: '0.2s' })).toMatchObject(refused);
});

test('a secret stays out of the message', async () => {
  const project = await edited({});
  await commit(project, { message: 'Fix postgres://u:hunter2222@db/x' });
  expect(project.git('log', '-1', '--format=%s')).toMatch(/^Fix postgres:\/\/u:⟦.*⟧@db\/x$/);
});
