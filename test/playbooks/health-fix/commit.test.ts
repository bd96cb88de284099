import { expect, test } from 'vitest';
import { folder } from '../../support/project.ts';
import { cheaplyChecked, commitCount, healthFix, lastCommit, mend, right, wrong } from './broken-project.ts';

const FIXED = ['src/a.ts', 'src/b.ts'];
const fixable = () => cheaplyChecked([mend('a', 'b')]);
const hook = (project, body) => project.write({ '.git/hooks/pre-commit': `#!/bin/sh\n${body}\n` });

/** Gives the project a remote, to which someone else has pushed these files, if any. */
function remoteOf(project, files) {
  const remote = folder();
  remote.git('clone', '--bare', project.root, '.');
  project.git('remote', 'add', 'origin', remote.root);
  project.git('push', '--set-upstream', 'origin', 'main');
  if (!files) return remote;
  const other = folder();
  other.git('clone', remote.root, '.');
  other.write(files);
  other.git('add', '--all');
  other.git('commit', '--message', 'Theirs');
  other.git('push');
  return remote;
}

test.each([
  ['own', FIXED, ' M notes.md'],
  ['all', ['notes.md', ...FIXED], ''],
  ['none', [], ' M notes.md\n M src/a.ts\n M src/b.ts'],
])('commit=%s commits %j, and pushes nothing', async (mode, committed, status) => {
  const project = fixable();
  const remote = remoteOf(project);
  project.write({ 'notes.md': 'Mine\n' });
  expect((await healthFix(project, ['--set', `commit=${mode}`])).json.outcome).toBe('pass');
  expect(project.git('diff', '--name-only', 'origin/main', 'HEAD')).toBe(committed.join('\n'));
  expect([project.git('status', '--porcelain'), commitCount(remote)]).toEqual([status, 1]);
});

test("a fix that shares a file with the user's edits stays uncommitted, and the run says so", async () => {
  const project = fixable();
  project.write({ 'src/a.ts': `${wrong('a')}\n` });
  const { json } = await healthFix(project);
  expect([json.outcome, json.outputs.commit, commitCount(project)]).toEqual(['pass', null, 1]);
  expect(json.message).toMatch(/uncommitted.*src\/a\.ts/);
});

test('when the remote is ahead, push rebases once and keeps the uncommitted work', async () => {
  const project = fixable();
  const remote = remoteOf(project, { 'theirs.md': 'Theirs\n' });
  project.write({ 'notes.md': 'Mine\n' });
  const { json } = await healthFix(project, ['--set', 'push=true']);
  expect([json.outcome, json.outputs.commit]).toEqual(['pass', remote.git('rev-parse', 'main')]);
  expect([commitCount(remote), lastCommit(remote)]).toEqual([3, FIXED]);
  expect(project.git('status', '--porcelain')).toBe(' M notes.md');
});

test('on a conflict the rebase is aborted, the commit stays and the run says so', async () => {
  const project = fixable();
  const remote = remoteOf(project, { 'src/a.ts': 'export const a = 2;\n' });
  const { json } = await healthFix(project, ['--set', 'push=true']);
  expect(json.message).toMatch(/Not pushed.*conflict/);
  expect([remote.git('log', '-1', '--format=%s'), project.git('rev-parse', 'HEAD')]).toEqual([
    'Theirs',
    json.outputs.commit,
  ]);
  expect(project.git('status', '--porcelain', '--branch')).toBe('## main...origin/main [ahead 1, behind 1]');
});

test('a hook that refuses is reported, and the work is kept', async () => {
  const project = fixable();
  hook(project, 'echo "Not on a Friday." >&2; exit 1');
  const { json } = await healthFix(project, ['--set', 'partial_no_verify=true']);
  expect([json.outputs.commit, json.message]).toEqual([null, expect.stringContaining('Not on a Friday.')]);
  expect(project.git('status', '--porcelain')).toBe(' M src/a.ts\n M src/b.ts');
});

test('partial_no_verify skips the hooks for a partial fix', async () => {
  const project = cheaplyChecked([mend('a')]);
  hook(project, 'exit 1');
  expect((await healthFix(project, ['--set', 'partial_no_verify=true'])).json.outcome).toBe('partial');
  expect(lastCommit(project)).toEqual(['src/a.ts']);
});

test('what a hook rewrote is measured, and then committed', async () => {
  const project = fixable();
  hook(project, 'echo "export const a = 1;" > src/a.ts; git add src/a.ts');
  const { json, stderr } = await healthFix(project);
  expect([json.outcome, stderr]).toEqual(['pass', expect.stringContaining('Measuring again')]);
  expect([project.git('show', 'HEAD:src/a.ts'), commitCount(project)]).toEqual(['export const a = 1;', 2]);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a rewrite that brings an error back is undone, and never committed', async () => {
  const project = fixable();
  hook(project, 'git show HEAD:src/a.ts > src/a.ts; echo >> src/a.ts; git add src/a.ts');
  const { json } = await healthFix(project);
  expect([json.outputs.commit, commitCount(project), project.read('src/a.ts')]).toEqual([null, 1, right('a')]);
});
