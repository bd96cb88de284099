import { chmodSync, cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deathNoted, signalled } from '../../runtime/small-playbooks.ts';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { eventually, isAlive } from '../../support/scripted-agent.ts';
import {
  brokenProject,
  cheaplyChecked,
  commitCount,
  HEALTH_FIX,
  healthFix,
  lastCommit,
  mend,
  right,
  wrong,
} from './broken-project.ts';

const rulesOf = async (project) => (await fixbook(project, ['explain', '--json'])).json.steps.map(({ rule }) => rule);

test('staged, unstaged and untracked work survives a regressing agent byte for byte', async () => {
  const regress = {
    write: { 'src/c.ts': wrong('c'), 'notes.md': 'Overwritten\n', 'src/mine.ts': wrong('mine') },
    remove: ['draft.bin'],
    shell: 'git add --all',
  };
  const project = brokenProject([regress, mend('a', 'b')], { files: { 'src/mine.ts': right('mine') } });
  project.write({ 'notes.md': 'Staged\r\n' });
  project.git('add', 'notes.md');
  project.write({
    'notes.md': 'Staged\r\nUnstaged',
    'src/mine.ts': `\ufeff${right('changed')}`,
    'draft.bin': Buffer.from([0, 255, 13, 10]),
  });
  chmodSync(project.path('draft.bin'), 0o600);
  const mine = () => {
    const { 'src/a.ts': _a, 'src/b.ts': _b, ...files } = project.contents();
    return { files, staged: project.git('diff', '--cached'), status: project.git('status', '--porcelain') };
  };
  const before = mine();

  expect((await healthFix(project)).json).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 2, remaining: 0, rounds: 2 },
  });
  expect(mine()).toEqual(before);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});

test('an agent that breaks the syntax is rolled back, although the count fell', async () => {
  const project = brokenProject([{ write: { 'src/c.ts': 'export const c = ;\n' } }, mend('a', 'b')], {
    typescript: 'typescript5',
  });
  expect((await healthFix(project)).json.outcome).toBe('pass');
  expect(project.exists('src/c.ts')).toBe(false);
  expect(await rulesOf(project)).toContain('broke_a_file');
});

test('mending the syntax is progress, although the count rose', async () => {
  const project = brokenProject([mend('c'), mend('a', 'b')], { files: { 'src/c.ts': 'export const c = ;\n' } });
  expect((await healthFix(project)).json).toMatchObject({ outcome: 'pass', outputs: { initial: 1, rounds: 2 } });
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts', 'src/c.ts']);
});

test('an environment error that a round introduced is a regression', async () => {
  const cheat = { write: { ...mend('b').write, 'src/a.ts': "export { a } from 'not-installed';\n" } };
  const project = brokenProject([cheat, mend('a')]);
  expect((await healthFix(project)).json).toMatchObject({ outcome: 'pass', outputs: { rounds: 2 } });
  expect(await rulesOf(project)).toContain('broke_the_environment');
});

test("a hanging agent's grandchildren are dead after the time-out, and its edit is undone", async () => {
  const hang = { write: { 'stray.txt': '' }, hang: true };
  const project = cheaplyChecked([hang, mend('a', 'b')], { config: { agent: { timeout: '4s' } } });
  expect((await healthFix(project)).json.outcome).toBe('pass');
  expect((await project.agent.hanging()).map(isAlive)).toEqual([false, false, false]);
  expect(project.exists('stray.txt')).toBe(false);
});

test('kill -9 in the middle of an attempt, then resume, finishes with one commit', async () => {
  const project = brokenProject([
    mend('a'),
    { write: { 'src/b.ts': 'export const', 'stray.txt': '' }, hang: true },
    mend('b'),
  ]);
  project.write({ 'notes.md': 'Mine\n' });
  await signalled(project, 'SIGKILL', HEALTH_FIX);
  const { json } = await fixbook(project, ['resume', 'last', '--json']);
  expect(json).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 2, rounds: 2, commit: project.git('rev-parse', 'HEAD') },
  });
  expect([commitCount(project), lastCommit(project)]).toEqual([2, ['src/a.ts', 'src/b.ts']]);
  expect(project.git('status', '--porcelain')).toBe(' M notes.md');
});

test('kill -9 inside git commit, then resume, finishes with one commit', async () => {
  const project = cheaplyChecked([mend('a', 'b')]);
  project.write({ '.git/hooks/pre-commit': '#!/bin/sh\n[ -e .git/hooked ] && exit\ntouch .git/hooked\nsleep 600\n' });
  const { child, done } = startFixbook(project, HEALTH_FIX);
  await eventually(() => project.read('.git/hooked'));
  child.kill('SIGKILL');
  await done;
  await deathNoted(project);
  expect((await fixbook(project, ['resume', '--json'])).json.outcome).toBe('pass');
  expect([commitCount(project), project.git('status', '--porcelain')]).toEqual([2, '']);
});

test.each([
  ['no agent', false, [], /^tsc: 2 errors to fix\.$.*^Would try the built-in fixes.*^Would commit/ms],
  ['an agent', true, [], /^tsc: 2 errors to fix\.$.*^Would have the agent edit.*\(assumed\)$.*^Would commit/ms],
  [
    'a command beside tsc',
    true,
    ['--error-source', 'tsc+touch ran'],
    /^tsc\+touch ran: 2 errors to fix\.$.*^Would commit/ms,
  ],
])('a dry run with %s tells its story, and changes neither the files nor .git', async (_, hasAgent, flags, story) => {
  const project = brokenProject(hasAgent ? [mend('a', 'b')] : null);
  project.write({ 'notes.md': 'Mine\n' });
  const everything = () => {
    const copy = folder();
    cpSync(project.path('.git'), copy.root, { recursive: true });
    return [project.contents(), copy.contents()];
  };
  const before = everything();
  const { exit, stdout, stderr } = await fixbook(project, ['run', 'health-fix', '--dry-run', ...flags]);
  expect(stderr).toMatch(story);
  expect([exit, stdout]).toEqual([0, expect.stringMatching(/^Dry run: nothing was changed/)]);
  expect(everything()).toEqual(before);
});
