import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resumeRun, runPlaybook } from '../../../runtime/index.js';
import { failureResult } from '../../../runtime/run-result.js';
import { RunStore } from '../../../runtime/runs/run-store.js';
import { undoRun } from '../../../runtime/runs/undo-run.js';
import { cel, commit, script, straight } from '../../runtime/small-playbooks.js';
import { checkout, repository } from '../../support/project.js';
import { needs } from '../../support/tools.js';
import { begin, run } from './workplace.js';

/** The lock looks old, so the wait for it is the shortest. */
const holding = (lock) => `touch -t 202001010000 .git/${lock}`;
const snapshot = { do: 'git.snapshot' };
const restore = { do: 'git.restore', with: { snapshot: cel('steps.snapshot.id') } };
const branch = { do: 'git.branch', with: { name: 'side', create: false } };
const summary = (project) => [project.git('log', '-1', '--format=%D %s'), project.git('status', '--porcelain')];

function withReftables() {
  vi.stubEnv('PATH', `${dirname(fs.realpathSync(`${checkout}/.tools/bin/reftable-git`))}:${process.env.PATH}`);
  vi.stubEnv('GIT_DEFAULT_REF_FORMAT', 'reftable');
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function pausesAndFinishes(lock, before, step, expected) {
  const states = { snapshot, before: script(`${before}; ${holding(lock)}`), step };
  const project = repository({ a: '1\n', ...straight('p', states) });
  const paused = await runPlaybook('p', { cwd: project.root });
  expect(paused).toMatchObject({ exit: 3, outputs: { reason: 'git-locked', lock: project.path(`.git/${lock}`) } });
  fs.rmSync(project.path(`.git/${lock}`));
  expect(await resumeRun(paused.run, { cwd: project.root })).toMatchObject({ exit: 0 });
  expect([...summary(project), project.git('stash', 'list')]).toEqual([expected, '', '']);
}

test.each([
  ['index.lock', 'echo 2 > a', commit, 'HEAD -> main Mend'],
  ['refs/heads/main.lock', 'echo 2 > a', commit, 'HEAD -> main Mend'],
  ['HEAD.lock', 'git branch side', branch, 'HEAD -> side, main Start'],
  ['packed-refs.lock', 'echo 2 > a; git checkout -qb side; git commit -qam Side', restore, 'HEAD -> main Start'],
  ['refs/stash.lock', 'echo 2 > a; git stash -q', restore, 'HEAD -> main Start'],
])('a held %s pauses the run, and resume finishes the step', pausesAndFinishes);

needs('reftable-git')("a reftable's lock does too", async () => {
  withReftables();
  await pausesAndFinishes(
    'reftable/tables.list.lock',
    'echo 2 > a; git commit -qam Side',
    restore,
    'HEAD -> main Start',
  );
});

test.each(['index.lock', 'refs/heads/main.lock'])('%s is waited for, in any language', async (lock) => {
  const project = repository({ a: '1' });
  await begin(project);
  project.write({ a: '2', [`.git/${lock}`]: '' });
  vi.stubEnv('LANGUAGE', 'de');
  onTestFinished(() => void vi.unstubAllEnvs());
  setTimeout(() => fs.rmSync(project.path(`.git/${lock}`)), 700);
  expect((await run(project, 'commit', { message: 'Mend' })).status).toBe('committed');
  expect(summary(project)).toEqual(['HEAD -> main Mend', '']);
});

test('undo refuses in words while a lock is held, and works afterwards', async () => {
  const project = repository({ a: '1\n', ...straight('p', { edit: script('echo 2 > a'), commit }) });
  const { run: id } = await runPlaybook('p', { cwd: project.root });
  const undo = () => undoRun(new RunStore(project.root).find(id), { notify() {} }, async () => false);
  project.write({ '.git/index.lock': '' });
  fs.utimesSync(project.path('.git/index.lock'), 0, 0);
  const refusal = await undo().catch((error) => failureResult(error, null, null));
  expect(refusal).toMatchObject({ exit: 2, error: { code: 'git-locked' } });
  fs.rmSync(project.path('.git/index.lock'));
  await undo();
  expect(summary(project)).toEqual(['HEAD -> main Start', '']);
});

function diverged() {
  const project = repository({ a: '1\n' });
  const save = (text) => {
    project.write({ a: text });
    project.git('commit', '-qam', text);
  };
  project.git('checkout', '-qb', 'other');
  save('other\n');
  project.git('checkout', '-q', 'main');
  save('2\n');
  save('3\n');
  return project;
}

needs('reftable-git')('in a reftable each operation is seen, and a restore ends it or brings it back', async () => {
  withReftables();
  const project = diverged();
  expect(project.exists('.git/reftable')).toBe(true);
  const operation = async () => (await run(project, 'status')).operation;
  const clean = await begin(project);
  for (const [name, target] of Object.entries({
    'cherry-pick': 'other',
    revert: 'HEAD~',
    merge: 'other',
    rebase: 'other',
  })) {
    expect(() => project.git(name, target)).toThrow();
    expect(await operation()).toBe(name);
    const during = (await run(project, 'snapshot')).id;
    await run(project, 'restore', { snapshot: clean });
    expect(await operation()).toBe(null);
    await run(project, 'restore', { snapshot: during });
    expect(await operation()).toBe(name);
    project.git(name, '--abort');
  }
});

test('nothing is committed during a bisect', async () => {
  const project = diverged();
  project.git('bisect', 'start', 'HEAD', 'HEAD~2');
  await begin(project);
  project.write({ a: 'mended' });
  expect(await run(project, 'commit', { message: 'Mend' })).toMatchObject({
    status: 'operation_in_progress',
    detail: expect.stringContaining('A bisect is in progress'),
  });
});
