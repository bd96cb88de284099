import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resumeRun, runPlaybook } from '../../../runtime/index.ts';
import { addUserWork, USER_WORK } from '../../plugins/git/workplace.ts';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { cel, commit, edit, script, straight } from '../small-playbooks.ts';
import { lines, MENDING, privateTrees, projectWith, stateOf } from './paused.ts';

const saying = (text) => straight('look', { look: script(text) }, { done: { say: cel('steps.look.stdout') } });

test('it has the uncommitted work, the ignored files, the hooks, the submodules, and workspace packages of its own', async () => {
  const look = `git status --porcelain; cat .env gen/a.ts; ls -d big logs/* 2>/dev/null
echo edited > packages/lib/index.js; cat node_modules/lib/index.js node_modules/dep/index.js; echo changed > .env
git checkout -q packages; git -C sub log --format=%s; .git/hooks/pre-commit; git config my.setting; git branch -qD other; pwd`;
  const project = repository({
    ...saying(look),
    '.gitignore': 'node_modules\n.env\ngen/\nbig\n*.log\n',
    'packages/lib/index.js': '',
  });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', repository().root, 'sub');
  addUserWork(project);
  project.git('branch', 'other');
  project.git('config', 'my.setting', 'a "b" \\ #c');
  project.write({ '.env': 'env\n', 'gen/a.ts': 'generated\n', big: 'x'.repeat(2 ** 21), 'logs/a.log': '' });
  project.write({ 'node_modules/dep/index.js': 'dep\n', '.git/hooks/pre-commit': '#!/bin/sh\necho hook\n' });
  symlinkSync('../packages/lib', project.path('node_modules/lib'));
  const before = stateOf(project);
  const policy = { 'open-worktree.ignored.max_mb': 1 };
  const { message, outputs } = await runPlaybook('look', { cwd: project.root, worktree: true, policy });
  expect(message).toBe(`${USER_WORK}\nenv\ngenerated\nedited\ndep\nStart\nhook\na "b" \\ #c\n${project.root}`);
  expect(outputs.worktree.status).toBe('unchanged');
  expect(stateOf(project)).toEqual(before);
  expect(project.git('branch', '--list', 'other')).toContain('other');
});

test('a manual step names its folder, and is resumed from there', async () => {
  const project = repository({
    'a.txt': 'broken\n',
    '.fixbook/config.yaml': 'worktree: true',
    ...straight('mend', { edit, commit }),
  });
  const { outputs, message } = await runPlaybook('mend', { cwd: project.root, agent: 'manual' });
  expect(message).toContain(outputs.folder);
  writeFileSync(join(outputs.folder, 'a.txt'), 'mended\n');
  expect((await resumeRun('last', { cwd: outputs.folder })).outcome).toBe('pass');
  expect([project.read('a.txt'), project.git('status', '--porcelain')]).toEqual(['mended\n', '']);
});

test("stored values and issues are the project's", async () => {
  const states = {
    get: { do: 'store.get', with: { key: 'k' } },
    set: { do: 'store.set', with: { key: 'k', value: 'stored' } },
    issue: { do: 'tracker.create', with: { title: 'Left over' } },
  };
  const project = repository(
    straight('note', states, { done: { outputs: { value: cel('steps.get.value'), at: cel('steps.issue.location') } } }),
  );
  const run = () => runPlaybook('note', { cwd: project.root, worktree: true });
  expect(project.read((await run()).outputs.at)).toContain('Left over');
  expect((await run()).outputs.value).toBe('stored');
});

test('a run that fails leaves its work on a branch, and says so', async () => {
  const project = projectWith({ ...MENDING, fail: { do: 'file.read', with: { path: '../../outside' } } });
  const { outcome, message, run } = await runPlaybook('mend', { cwd: project.root, worktree: true });
  expect([outcome, project.read('a.txt'), privateTrees()]).toEqual(['error', lines(), []]);
  expect(message).toContain(`git merge fixbook/${run}/result`);
});

test('undo and prune remove the tree of a paused run, and undo saves what was in it', async () => {
  const project = projectWith();
  const [{ run }] = [await project.begin(), await project.begin()];
  const { stdout } = await fixbook(project, ['undo', run]);
  expect(readFileSync(/is in (.+)/.exec(stdout)[1], 'utf8')).toContain('+mended');
  expect(privateTrees()).toHaveLength(1);
  await fixbook(project, ['prune', '--all']);
  expect(privateTrees()).toEqual([]);
});

test('outside a repository it is refused, and a playbook with an input of that name keeps the flag', async () => {
  const inputs = { worktree: { type: 'string' } };
  const project = folder({
    ...saying('pwd'),
    ...straight('own', {}, { inputs, done: { say: cel("inputs.?worktree.orValue('')") } }),
  });
  const { error } = await runPlaybook('look', { cwd: project.root, worktree: true });
  expect(error.code).toBe('not-a-repository');
  expect((await fixbook(project, ['run', 'own', '--worktree', 'mine', '--json'])).json.message).toBe('mine');
});
