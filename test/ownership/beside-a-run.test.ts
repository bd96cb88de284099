import { execSync, spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { resumeRun, runPlaybook } from '../../runtime/index.ts';
import { cheaplyChecked, commitCount, lastCommit, mend, right, wrong } from '../playbooks/health-fix/broken-project.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { eventually } from '../support/scripted-agent.ts';
import { needsLinux } from '../support/tools.js';

/** `at` maps "action n" to what the user does as the nth such action begins. */
async function healthFix(project, at = {}, options = {}) {
  const [seen, said] = [{}, []];
  const result = await runPlaybook('health-fix', {
    cwd: project.root,
    policy: { typescript_fixes: [] },
    ...options,
    onEvent({ type, action, message }) {
      if (message) said.push(message);
      if (type !== 'action') return;
      seen[action] = (seen[action] ?? 0) + 1;
      at[`${action} ${seen[action]}`]?.();
    },
  });
  return { ...result, said: said.join('\n') };
}

const edits = (...paths) => ({ tool_calls: paths.map((path) => ({ tool: 'Edit', path, operation: 'edit' })) });
const ONE_CALL = { budget: { agent_calls: 1 } };
const HARMFUL = { write: { 'src/a.ts': `${wrong('a')}// tried\n`, 'src/c.ts': wrong('c') } };

function withRemote(project) {
  const remote = folder();
  remote.git('init', '--quiet', '--bare');
  project.git('remote', 'add', 'origin', remote.root);
  project.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  return project;
}

test("a restore takes the run's lines out of a file, and leaves those that the user added beside them", async () => {
  const project = cheaplyChecked([HARMFUL]);
  await healthFix(project, { 'check.run 2': () => appendFileSync(project.path('src/a.ts'), '// mine\n') }, ONE_CALL);
  expect(project.read('src/a.ts')).toBe(`${wrong('a')}// mine\n`);
  expect(project.exists('src/c.ts')).toBe(false);
});

test('a line that the user has rewritten stays theirs, and the run says so', async () => {
  const project = cheaplyChecked([HARMFUL]);
  const mine = `${wrong('a')}// tried, and mine\n`;
  const { said } = await healthFix(project, { 'check.run 2': () => project.write({ 'src/a.ts': mine }) }, ONE_CALL);
  expect(project.read('src/a.ts')).toBe(mine);
  expect(said).toContain('Not wholly put back, since someone else has written there too: src/a.ts');
});

test.each([
  ['restored', HARMFUL, `${wrong('a')}//  tried;\n`],
  ['committed', mend('a', 'b'), 'export const a: number = 1\n'],
])("a change of only spaces or punctuation to the run's line is not %s", async (_, edit, mine) => {
  const project = cheaplyChecked([edit]);
  await healthFix(project, { 'check.run 2': () => project.write({ 'src/a.ts': mine }) }, ONE_CALL);
  expect([project.read('src/a.ts'), commitCount(project)]).toEqual([mine, 1]);
});

test("diff and undo hold only the run's changes", async () => {
  const project = cheaplyChecked([mend('a'), mend('b')]);
  const { outcome, said } = await healthFix(project, {
    'check.run 2': () => {
      project.write({ 'notes.md': 'Mine\n', 'new.md': 'Mine\n' });
      project.git('commit', '-qm', 'My work', 'notes.md');
    },
  });
  expect([outcome, lastCommit(project)]).toEqual(['pass', ['src/a.ts', 'src/b.ts']]);
  expect(said).not.toContain('Leaving out');
  expect((await fixbook(project, ['diff'])).stdout.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/src/a.ts', '+++ b/src/b.ts']);

  await fixbook(project, ['undo', 'last']);
  expect(project.git('log', '--format=%s')).toBe('My work\nStart');
  expect(project.git('status', '--porcelain')).toBe('?? new.md');
});

test('an error that is saved after the last check is no pass, and its file is not committed', async () => {
  const project = cheaplyChecked([mend('a', 'b')]);
  const result = await healthFix(project, {
    'git.meanwhile 1': () => appendFileSync(project.path('src/a.ts'), wrong('half')),
  });
  expect(result).toMatchObject({ outcome: 'partial', outputs: { remaining: 1, commit: null } });
  expect(project.read('src/a.ts')).toBe(right('a') + wrong('half'));
});

test('a fix is not committed on a branch that the user switches to, even during a hook', async () => {
  const project = cheaplyChecked([mend('a', 'b')]);
  project.write({ '.git/hooks/pre-commit': '#!/bin/sh\ngit branch other && git symbolic-ref HEAD refs/heads/other\n' });
  const { message } = await healthFix(project);
  expect(message).toContain('switched to the branch other');
  expect(project.git('rev-list', '--count', '--branches')).toBe('1');
});

test("an agent's tool calls tell its files from the user's", async () => {
  const both = { write: { ...mend('a', 'b').write, 'notes.md': 'Mine\n' } };
  const project = cheaplyChecked([{ ...both, reply: edits('src/a.ts', 'src/b.ts') }]);
  const { said } = await healthFix(project);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
  expect(project.git('status', '--porcelain')).toBe(' M notes.md');
  expect(said).not.toContain('Assumed');
  expect(said).toContain('Leaving out of the commit what the fix did not change: notes.md');
});

test('a pass names the files that the agent may have left out of its report, after a pause too', async () => {
  const write = { ...mend('a').write, 'src/hidden.ts': '// @ts-nocheck\n' };
  const project = cheaplyChecked([{ write, reply: edits('src/a.ts') }, mend('b')]);
  await healthFix(project, {}, ONE_CALL);
  const { outcome, message, caveat } = await resumeRun('last', { cwd: project.root, budget: { agent_calls: 2 } });
  expect(caveat).toMatch(/did not report writing them.*not inspected:\n {2}src\/hidden\.ts$/);
  expect([outcome, message.endsWith(caveat)]).toEqual(['pass', true]);
});

test('after a shell command they cannot, and the run says what it assumed', async () => {
  const { tool_calls } = edits('src/a.ts');
  const reply = { tool_calls: [...tool_calls, { tool: 'Bash', operation: 'execute' }] };
  const project = cheaplyChecked([{ ...mend('a', 'b'), reply }]);
  const { said } = await healthFix(project);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
  expect(said).toMatch(/^Assumed to be the agent's work.*: src\/b\.ts\.$/m);
});

test('a commit that is pushed in a turn stays, with its files, when the attempt is undone', async () => {
  const shell = 'echo Mine > notes.md && git commit -qm "My work" notes.md && git push -q';
  const project = withRemote(cheaplyChecked([{ ...HARMFUL, shell }]));
  await healthFix(project, {}, ONE_CALL);
  expect(project.git('status', '--porcelain', '--branch', '--untracked-files=no')).toBe('## main...origin/main');
  expect([project.read('notes.md'), project.exists('src/c.ts')]).toEqual(['Mine\n', false]);
});

test('an agent cannot get a suppression past the inspection by pushing it', async () => {
  const write = { ...mend('a').write, 'src/b.ts': '// @ts-nocheck\n' };
  const project = withRemote(cheaplyChecked([{ write, shell: 'git commit -qam Fix && git push -q' }]));
  const { exit, message } = await healthFix(project);
  expect([exit, commitCount(project)]).toEqual([1, 2]);
  expect(message).toMatch(/suppression[\s\S]*"Fix" came with an edit that was not accepted/);
});

test("a manual agent's commits are asked about and stay, in the fixed file too", async () => {
  const project = cheaplyChecked(null);
  await healthFix(project, {}, { agent: 'manual' });
  project.write({ 'src/a.ts': `// mine\n${wrong('a')}`, 'notes.md': 'Mine\n' });
  project.git('commit', '-qam', 'My work');
  project.write({ 'src/a.ts': `// mine\n${right('a')}`, 'src/b.ts': right('b') });

  const asked = await resumeRun('last', { cwd: project.root });
  expect(asked.message).toMatch(/stays whatever you answer:\n {2}commit \w+ "My work"/);
  expect(await resumeRun('last', { cwd: project.root, approve: true })).toMatchObject({ outcome: 'pass' });
  expect([commitCount(project), lastCommit(project)]).toEqual([3, ['src/a.ts', 'src/b.ts']]);
  expect((await fixbook(project, ['diff'])).stdout).not.toMatch(/^[-+].*mine/im);
});

test('work that is done during a pause is left alone, with no question', async () => {
  const project = cheaplyChecked([mend('a'), mend('b')]);
  expect(await healthFix(project, {}, ONE_CALL)).toMatchObject({ outputs: { reason: 'budget' } });
  project.write({ 'notes.md': 'Mine\n', 'new.md': 'Mine\n' });
  project.git('commit', '-qm', 'My work', 'notes.md');
  expect(await resumeRun('last', { cwd: project.root, budget: { agent_calls: 2 } })).toMatchObject({ outcome: 'pass' });
  expect([commitCount(project), project.git('status', '--porcelain')]).toEqual([3, '?? new.md']);
});

needsLinux('/proc')('a file that a server is writing is left alone, and ends no run', async () => {
  const project = cheaplyChecked([HARMFUL, mend('a', 'b')]);
  project.write({ 'rows.txt': '', 'data.bin': Buffer.alloc(3_000_000) });
  const server = `const [rows, data] = [fs.openSync('rows.txt', 'a'), fs.openSync('data.bin', 'r+')]; let n = 0;
    setInterval(() => { fs.writeSync(rows, n + '\\n'); fs.writeSync(data, 'x' + n++, 24); }, 5);`;
  const child = spawn(process.execPath, ['-e', server], { cwd: project.root });
  onTestFinished(() => void child.kill());
  await eventually(() => expect(project.read('rows.txt')).not.toBe(''));

  expect(await healthFix(project)).toMatchObject({ outcome: 'pass' });
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
  const written = project.read('rows.txt').length;
  await eventually(() => expect(project.read('rows.txt').length).toBeGreaterThan(written));
  const rows = project.read('rows.txt').split('\n').slice(0, -1);
  expect(rows).toEqual(rows.map((_, at) => String(at)));
});

test("a stash that is made in another work tree during a turn is not the agent's", async () => {
  const other = folder();
  const shell = `cd ${other.root} && echo Mine > notes.md && git stash -q`;
  const project = cheaplyChecked([{ ...mend('a', 'b'), shell }]);
  project.git('switch', '--quiet', '--detach');
  project.git('worktree', 'add', '--quiet', '--detach', other.root);
  expect(await healthFix(project, {}, ONE_CALL)).toMatchObject({ outcome: 'pass' });
  expect(project.git('stash', 'list')).toContain('WIP on (no branch)');
});

test('an agent that pushes and then fails is no pass either', async () => {
  const project = withRemote(
    cheaplyChecked([{ ...mend('a', 'b'), shell: 'git commit -qam Fix && git push -q', exit: 1 }]),
  );
  expect(await healthFix(project)).toMatchObject({ exit: 1, message: expect.stringContaining('cannot take it back') });
});

test("an agent's rate limit costs the user nothing that they did in its turn", async () => {
  const said = (message) => `echo '${JSON.stringify({ type: 'assistant', ...message })}'`;
  const edit = { type: 'tool_use', id: '1', name: 'Edit', input: { file_path: 'src/a.ts' } };
  const limit = {
    error: 'rate_limit',
    message: { content: [{ type: 'text', text: 'API Error: 429 rate limit reached' }] },
  };
  const user = 'echo Mine > notes.md; git commit -qm "My work" notes.md; echo Mine > new.md';
  const home = folder({
    claude: `#!/bin/sh\ncat > /dev/null\necho > src/a.ts\n${said({ message: { content: [edit] } })}\n${user}\n${said(limit)}\nexit 1\n`,
  });
  const project = cheaplyChecked(null, { config: { agent: { use: 'claude', command: [home.path('claude')] } } });
  expect(await healthFix(project)).toMatchObject({ outputs: { reason: 'agent-unavailable' } });
  expect([commitCount(project), project.read('new.md'), project.read('src/a.ts')]).toEqual([2, 'Mine\n', wrong('a')]);
});

test('a check that reads the files while they are stashed is no pass', async () => {
  const project = cheaplyChecked([{ write: { 'src/b.ts': `${right('b')}// tried\n` } }], {
    files: mend('a', 'b').write,
  });
  project.write({ 'src/a.ts': wrong('a') });
  const at = {
    'check.run 2': () => project.git('stash', '-q'),
    'git.snapshot 5': () => project.git('stash', 'pop', '-q'),
  };
  expect(await healthFix(project, at)).toMatchObject({ exit: 1, outputs: { remaining: 1 } });
});

test('an ignored, protected file that changes while a fixer runs is saved before it is put back', async () => {
  const config = {
    checks: { types: { run: './check.sh', fix: 'echo mine > .env' } },
    policy: { 'inspected-edit': { protected_paths: ['.env'] } },
  };
  const project = cheaplyChecked(null, { config, files: { '.gitignore': '.env\n', '.env': 'old\n' } });
  const { said } = await healthFix(project);
  execSync(/cp -RPf .*/.exec(said)[0]);
  expect(project.read('.env')).toBe('mine\n');
});
