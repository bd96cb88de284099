import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { restoreSnapshot } from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { addUserWork, begin, dieAfter, placeOf, run, stateOf } from './workplace.js';

function busyRepository() {
  const project = repository({ a: 'a\n' });
  project.write({ a: 'stashed\n' });
  project.git('stash', 'push', '-qm', 'my idea');
  addUserWork(project);
  return project;
}

test.each([
  ['commit', ['add -A', 'commit -qm agent']],
  ['checkout -b', ['checkout -qb fix/a', 'commit -qam agent']],
  ['a branch that it leaves again', ['checkout -qb side', 'commit -qam agent', 'checkout -q main']],
  ['stash', ['stash -qu']],
  ['stash clear', ['stash clear']],
  ['reset --hard', ['reset -q --hard HEAD~1', 'clean -qfd']],
  ['a renamed branch', ['branch -m main/old']],
  ['a detached commit', ['checkout -q --detach', 'commit -qam agent']],
])('%s does not outlive a restore', async (_, commands) => {
  const project = busyRepository();
  const before = stateOf(project);
  const snapshot = await begin(project);
  for (const command of commands) project.git(...command.split(' '));
  await run(project, 'restore', { snapshot });
  expect(stateOf(project)).toEqual(before);
});

test('commits, stashes and staged work that a restore takes away are named and outlive git gc, but are not pushed', async () => {
  const project = repository({ a: 'a\n' });
  const snapshot = await begin(project);
  project.git('checkout', '-qb', 'side');
  project.git('commit', '-qm', 'Later', '--allow-empty');
  project.write({ secret: 'untracked' });
  project.git('stash', '-qu');
  project.write({ a: 'only staged' });
  project.git('add', 'a');
  project.write({ a: 'a\n' });

  const { recover } = await restoreSnapshot(placeOf(project), snapshot);
  const [, commit, stash, index] = /branch side was (\w+), stash was (\w+), the index was (\w+)/.exec(recover);
  project.git('reflog', 'expire', '--expire=now', 'HEAD');
  project.git('gc', '--quiet', '--prune=now');
  expect(project.git('log', '-1', '--format=%s', commit)).toBe('Later');
  expect(project.git('show', `${stash}^3:secret`, `${index}:a`)).toBe('untrackedonly staged');
  expect(project.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
});

test('with history: false only the files go back', async () => {
  const project = repository({ a: '1' });
  const snapshot = await begin(project);
  project.write({ a: '2' });
  project.git('commit', '-qam', 'Two');
  await restoreSnapshot(placeOf(project), snapshot, { history: false });
  expect([project.read('a'), project.git('show', 'HEAD:a'), project.git('show', ':a')]).toEqual(['1', '2', '2']);
});

test('a repository without commits has none again', async () => {
  const project = folder({ a: 'a' });
  project.git('init', '-q');
  const before = stateOf(project);
  const snapshot = await begin(project);
  project.git('add', 'a');
  project.git('commit', '-qm', 'First');
  await run(project, 'restore', { snapshot });
  expect(stateOf(project)).toEqual(before);
});

test('a detached HEAD is detached again', async () => {
  const project = repository();
  project.git('checkout', '-q', '--detach');
  const before = stateOf(project);
  const snapshot = await begin(project);
  project.git('checkout', '-qb', 'side');
  await run(project, 'restore', { snapshot });
  expect(stateOf(project)).toEqual(before);
});

test.each([
  ['merge', 'side'],
  ['rebase', 'side'],
  ['cherry-pick', 'side'],
  ['revert', 'HEAD~1'],
])(
  'a %s in conflict is reported, is not committed, and can be continued after a restore',
  async (operation, target) => {
    const project = repository({ a: 'base\n' });
    project.git('checkout', '-qb', 'side');
    for (const [branch, a] of [
      ['side', 'side\n'],
      ['main', 'one\n'],
      ['main', 'two\n'],
    ]) {
      project.git('checkout', '-q', branch);
      project.write({ a });
      project.git('commit', '-qam', a);
    }
    expect(() => project.git(operation, target)).toThrow();
    const before = stateOf(project);
    const snapshot = await begin(project);
    expect((await run(project, 'commit', { message: 'x' })).status).toBe('operation_in_progress');
    project.git(operation, '--abort');

    await run(project, 'restore', { snapshot });
    expect(stateOf(project)).toEqual(before);
    expect(await run(project, 'status')).toMatchObject({ operation, dirty: ['a'] });
    project.write({ a: 'one\n', resolved: '' });
    project.git('add', '--all');
    project.git('-c', 'core.editor=:', operation, '--continue');
    expect(await run(project, 'status')).toMatchObject({ operation: null, branch: 'main' });
  },
);

test('in a linked work tree, the branches and stashes of the others are left alone', async () => {
  const main = repository({ a: 'a' });
  const linked = folder();
  main.git('worktree', 'add', '-qb', 'side', linked.root);
  const start = linked.git('rev-parse', 'HEAD');
  const snapshot = await begin(linked);
  for (const tree of [linked, main]) {
    tree.git('commit', '-qm', 'Later', '--allow-empty');
    tree.write({ a: 'stashed' });
    tree.git('stash', '-q');
  }
  const later = main.git('rev-parse', 'HEAD');
  await run(linked, 'restore', { snapshot });
  expect([linked.git('rev-parse', 'HEAD'), main.git('rev-parse', 'HEAD')]).toEqual([start, later]);
  expect(main.git('stash', 'list', '--format=%gs')).toMatch(/^WIP on main: [^\n]+$/);
});

test('a restore that is killed after any write finishes when it is run again', async () => {
  const project = busyRepository();
  const before = stateOf(project);
  const snapshot = await begin(project);
  let nth = 0;
  for (let died = true; died; ) {
    project.git('checkout', '-qb', 'side');
    project.git('commit', '-qam', 'Agent');
    project.git('stash', '-qu');
    died = await dieAfter(project, /update-ref|symbolic-ref -m|stash drop|checkout-index/, ++nth, (exec) =>
      restoreSnapshot(placeOf(project, { exec }), snapshot),
    );
    await run(project, 'restore', { snapshot });
    expect(stateOf(project)).toEqual(before);
  }
  expect(nth).toBeGreaterThan(5);
});

test("someone else's index.lock is left in place, and stops the restore before any file changes", async () => {
  const project = repository({ a: '1' });
  const snapshot = await begin(project);
  project.write({ a: '2' });
  project.git('add', 'a');
  fs.writeFileSync(project.path('.git/index.lock'), '');
  fs.utimesSync(project.path('.git/index.lock'), 0, 0);
  await expect(run(project, 'restore', { snapshot })).rejects.toMatchObject({ reason: 'git-locked' });
  expect([project.exists('.git/index.lock'), project.read('a')]).toEqual([true, '2']);
});

test('a branch that is an alias of another does not stop a restore', async () => {
  const project = busyRepository();
  project.git('symbolic-ref', 'refs/heads/master', 'refs/heads/main');
  const before = stateOf(project);
  const snapshot = await begin(project);
  project.git('commit', '-qam', 'agent');
  await run(project, 'restore', { snapshot });
  expect(stateOf(project)).toEqual(before);
});
