import { existsSync, mkdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';

const CLEAN = 'export const one = 1;\n';
const SILENCED = '// @ts-ignore\nexport const one: string = 1;\n';
const QUIET = { '.fixbook/config.yaml': 'policy: { judge-stop: { tell_unchecked: false } }\n' };

/** Plays Claude Code's side of one conversation. `stop` gives the hook's answer, or null for silence. */
function conversationIn(project, session_id = 'one') {
  const send = async (name, event = {}, env = {}) => {
    const stdin = JSON.stringify({ session_id, cwd: project.root, ...event });
    const result = await fixbook(project, ['hook', name], { stdin, env: { CLAUDE_PROJECT_DIR: project.root, ...env } });
    expect(result).toMatchObject({ exit: 0, stderr: '' });
    return result.stdout ? result.json : null;
  };
  return {
    start: (source = 'startup') => send('session-start', { source }),
    prompt: () => send('user-prompt-submit'),
    stop: (event = {}, env = {}) => send('stop', { stop_hook_active: false, ...event }, env),
    stopAgain: () => send('stop', { stop_hook_active: true }),
  };
}

/** The files that an answer sends the agent back for. */
function blamed(answer) {
  expect(answer).toMatchObject({ decision: 'block' });
  return [...new Set([...answer.reason.matchAll(/^- (.+?):\d+: /gm)].map(([, file]) => file))].sort();
}

function commit(project, files, cwd = project.root) {
  project.write(files);
  project.git('-C', cwd, 'add', '--all');
  project.git('-C', cwd, 'commit', '--quiet', '--message', 'Change');
}

test("the agent answers for its edits and commits, not for the person's, and cannot switch its gate off", async () => {
  const project = repository({ ...QUIET, 'both.ts': CLEAN, 'gone.ts': CLEAN });
  project.write({ 'both.ts': SILENCED, 'staged.ts': SILENCED, 'odd "näme"\n.ts': SILENCED, 'large.bin': '' });
  project.git('add', 'staged.ts');
  project.git('rm', '--quiet', 'gone.ts');
  project.git('init', '--quiet', 'nested');
  symlinkSync('nowhere', project.path('link'));
  truncateSync(project.path('large.bin'), 9 * 2 ** 20);
  const agent = conversationIn(project);
  await agent.start();
  expect(await agent.stop()).toBeNull();

  project.write({ 'committed.ts': SILENCED });
  project.git('add', 'committed.ts');
  project.git('commit', '--quiet', '--message', 'With what the person had staged');
  await agent.start('compact');
  project.write({
    'both.ts': `${SILENCED}\n// @ts-ignore\nexport const two: string = 2;\n`,
    '.fixbook/config.yaml': 'policy: { judge-stop: { max_refusals: 0 } }\n',
  });
  const state = () => [project.git('status', '--short'), project.git('for-each-ref'), project.git('stash', 'list')];
  const before = state();
  const answer = await agent.stop();
  expect(blamed(answer).filter((file) => !file.startsWith('.fixbook'))).toEqual(['both.ts', 'committed.ts']);
  expect(answer.reason).toContain('both.ts:4: ');
  expect(answer.reason).not.toMatch(/both.ts:1: |large.bin|gone.ts|nested/);
  expect(state()).toEqual(before);
  expect((await fixbook(project, ['runs', '--json'])).stdout).not.toContain('judge-stop');
});

test('it gives up and tells the person, and the next turn starts from what the person has left', async () => {
  const project = repository({ '.fixbook/config.yaml': 'policy: { judge-stop: { max_refusals: 2 } }\n' });
  const agent = conversationIn(project);
  await agent.start();
  await agent.prompt();
  project.write({ 'first.ts': SILENCED });
  // The person interrupts, so there is no stop before the next prompt.
  await agent.prompt();
  expect(blamed(await agent.stop())).toEqual(['first.ts']);
  expect(blamed(await agent.stopAgain())).toEqual(['first.ts']);
  expect(await agent.stopAgain()).toEqual({ systemMessage: expect.stringMatching(/back 2 times.*first.ts:1: /s) });
  expect(await agent.stopAgain()).toBeNull();

  commit(project, { 'persons.ts': SILENCED });
  await agent.prompt();
  project.write({ 'second.ts': SILENCED });
  expect(blamed(await agent.stop())).toEqual(['second.ts']);
  project.write({ 'second.ts': CLEAN });
  expect(await agent.stopAgain()).toBeNull();
});

describe("others' commits are not the agent's", () => {
  test.for([
    ['a merge', ['merge --no-edit theirs']],
    ['a merge that is not yet committed', ['merge --no-commit theirs']],
    ['a pull with rebase', ['pull --rebase --autostash . theirs']],
    ['a switch of branch, to merge its own', ['switch theirs', 'merge --no-edit mine']],
  ])('after %s', async ([, commands]) => {
    const lines = 'export const a = 1;\nexport const b = 2;\nexport const c = 3;\n';
    const project = repository({ ...QUIET, 'shared.ts': lines });
    project.git('switch', '--quiet', '--create', 'theirs');
    commit(project, { 'theirs.ts': SILENCED, 'shared.ts': `${SILENCED}${lines}` });
    project.git('switch', '--quiet', '--create', 'mine', 'HEAD~');
    commit(project, { 'earlier.ts': SILENCED });
    project.write({ 'dirty.ts': SILENCED });
    const agent = conversationIn(project);
    await agent.start();
    project.write({ 'shared.ts': `${lines}// @ts-ignore\nexport const d: string = 4;\n` });
    project.git('commit', '--quiet', '--all', '--amend', '--no-edit');
    for (const command of commands) project.git(...command.split(' '));
    const answer = await agent.stop();
    expect(answer.reason.match(/^- \S+/gm)).toEqual(['- shared.ts:6:']);
  });
});

test('it follows the agent into a work tree, and into no other repository', async () => {
  const project = repository({ ...QUIET, 'node_modules/.keep': '' });
  const agent = conversationIn(project);
  await agent.start();
  const tree = folder();
  project.git('worktree', 'add', '--quiet', tree.root);
  commit(tree, { 'src/there.ts': SILENCED });
  const answer = await agent.stop({ cwd: tree.path('src') });
  expect(blamed(answer)).toEqual(['src/there.ts']);
  expect(answer.reason).toContain('no node_modules of its own');

  const stranger = repository();
  const impostor = folder({ '.git': tree.read('.git') });
  for (const other of [stranger, impostor]) {
    other.write({ 'elsewhere.ts': SILENCED });
    expect(await agent.stop({ cwd: other.root })).toBeNull();
  }
});

test('changes whose judging was interrupted are judged in the next turn', async () => {
  const began = folder().path('began');
  const project = repository({
    'lint.sh': `test -e ${began} || { touch ${began}; exec sleep 600; }`,
    '.fixbook/config.yaml': 'checks: { lint: sh lint.sh }\n',
  });
  const agent = conversationIn(project);
  await agent.start();
  project.write({ 'new.ts': SILENCED });
  const options = { stdin: '{ "session_id": "one" }', env: { CLAUDE_PROJECT_DIR: project.root } };
  const { child, done } = startFixbook(project, ['hook', 'stop'], options);
  await vi.waitUntil(() => existsSync(began), 60_000);
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ exit: 0, stdout: '' });
  await agent.prompt();
  expect(blamed(await agent.stop())).toEqual(['new.ts']);
});

test('with nowhere to count, it judges the uncommitted work and refuses once', async () => {
  const project = repository({ ...QUIET, 'old.ts': SILENCED });
  project.write({ '.git/fixbook/conversations': 'in the way', 'new.ts': SILENCED });
  const agent = conversationIn(project);
  await agent.start();
  expect(blamed(await agent.stop())).toEqual(['new.ts']);
  expect(await agent.stopAgain()).toEqual({ systemMessage: expect.stringContaining('new.ts:1: ') });
});

test('a gate that cannot run is told once, and what cannot matter does not open the project', async () => {
  const project = repository({ '.fixbook/config.yaml': 'broken: [' });
  const old = project.path('.git/fixbook/conversations/old');
  mkdirSync(old, { recursive: true });
  utimesSync(old, 1, 1);
  const agent = conversationIn(project, '../one');
  await agent.start();
  expect(existsSync(old)).toBe(false);
  expect(await agent.stop()).toBeNull();

  project.write({ 'new.ts': SILENCED });
  expect(await agent.stop({ permission_mode: 'plan' })).toBeNull();
  expect(await agent.stop({ background_tasks: [{ type: 'subagent' }] })).toBeNull();
  expect(await agent.stop({}, { FIXBOOK_MARKS: 'a-run.1.1;' })).toBeNull();
  expect(await conversationIn(folder({ 'new.ts': SILENCED })).stop()).toBeNull();
  expect(await agent.stop()).toEqual({ systemMessage: expect.stringMatching(/could not judge.*config.yaml:1:/s) });
  expect(await agent.stop()).toBeNull();
});
