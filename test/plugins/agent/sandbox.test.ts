// Real bubblewrap, with shell scripts for agents. Whatever they try to write is in a folder of the test's.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { afterEach, expect, vi } from 'vitest';
import { createExec, newMark } from '../../../host/exec.js';
import { findMarked } from '../../../host/process-table.js';
import { folder, repository } from '../../support/project.js';
import { eventually } from '../../support/scripted-agent.js';
import { needs } from '../../support/tools.js';
import { scriptedStep } from './scripted-step.js';

const test = needs('bwrap');
afterEach(() => vi.unstubAllEnvs());

/** Another HOME, with the same git identity. */
function homeWith(files) {
  const home = folder({ ...files, '.gitconfig': readFileSync(`${process.env.HOME}/.gitconfig`) });
  vi.stubEnv('HOME', home.root);
  return home;
}

const sandboxed = (script, settings = {}) =>
  scriptedStep(null, { use: 'command', command: ['sh', '-c', script], sandbox: true, ...settings });

/** Has an agent append to each path, and gives those that it could. */
async function writableAmong(paths, root, { mode = 'edit', protected_paths = [], ...settings } = {}) {
  const script = 'for path; do (echo agent >> "$path") 2>/dev/null && echo "$path"; done; true';
  const step = sandboxed('', { command: ['sh', '-c', script, 'sh', ...paths], ...settings });
  const { ok, summary } = await step.go(mode, { protected_paths }, { root });
  expect(ok).toBe(true);
  return summary.split('\n').filter(Boolean);
}

test('any command can be confined, and the innermost path decides', async () => {
  const project = folder({ 'a.txt': '', 'out/b.txt': '', 'out/kept/c.txt': '', 'out/kept/open/d.txt': '', tie: '' });
  const sandbox = {
    writable: ['out', 'out/kept/open', 'tie'].map((path) => project.path(path)),
    readOnly: ['out/kept', 'tie'].map((path) => project.path(path)),
  };
  const script = 'for path in $(find * -type f | sort); do (echo x >> $path) 2>/dev/null && echo $path; done';
  const { stdout } = await createExec(project.root, newMark())(['sh', '-c', script], { sandbox });
  expect(stdout).toBe('out/b.txt\nout/kept/open/d.txt\n');
});

test('an agent writes to the work tree, but not to git, what is ignored or protected, or anything outside', async () => {
  const outside = folder({ 'theirs.txt': '' });
  const project = repository({
    '.gitignore': '.env\nnode_modules\n*.pyc\n',
    '.fixbook/config.yaml': '',
    'src/a.ts': '',
    'src/deep/yarn.lock': '',
    'migrations/1.sql': '',
    'docs/kept.md': '',
    'docs/free.md': '',
    'shared/schema.json': '',
  });
  project.write({
    '.env': '',
    'node_modules/x/i.js': '',
    'left/a.pyc': '',
    'forced.pyc': '',
    '.fixbook/issues/1.md': '',
  });
  project.git('add', '--force', 'forced.pyc');
  symlinkSync(outside.root, project.path('out'));
  symlinkSync('shared/schema.json', project.path('schema.json'));
  const allowed = ['src/a.ts', 'src/deep/new.ts', 'new.ts', 'docs/free.md', 'left/new.py', 'forced.pyc'];
  const refused = [
    ...['.git/config', '.git/new', '.fixbook/config.yaml', '.fixbook/issues/1.md'],
    ...['.env', 'node_modules/x/i.js', 'node_modules/new', 'left/a.pyc'],
    ...['src/deep/yarn.lock', 'migrations/1.sql', 'migrations/2.sql', 'docs/kept.md', 'shared/schema.json'],
    ...['out/theirs.txt', outside.path('new.txt')],
  ];
  const protected_paths = ['migrations/**', '**/*.lock', 'docs', '!docs/free.md', 'schema.json'];
  expect(await writableAmong([...refused, ...allowed], project.root, { protected_paths })).toEqual(allowed);
  expect([project.read('src/a.ts'), project.read('.env')]).toEqual(['agent\n', '']);
});

test('a read-only file cannot be removed, replaced or moved with its folder, whatever its name', async () => {
  const step = sandboxed('git clean -fdx; mv app moved; mv a.txt app/conf/.env; rm -rf app .git; git stash; true');
  const { project } = step;
  project.write({ '.gitignore': '*.env\n', 'app/conf/.env': 'mine', 'app/a "b"\n.env': 'mine' });
  const notUtf8 = Buffer.from(project.path('app/\xff.env'), 'latin1');
  writeFileSync(notUtf8, 'mine');
  await step.go('edit');
  const kept = [project.read('app/conf/.env'), project.read('app/a "b"\n.env'), readFileSync(notUtf8, 'utf8')];
  expect([kept, project.git('log', '--all', '--format=%s')]).toEqual([['mine', 'mine', 'mine'], 'Start']);
});

test('an agent that is only asked writes nothing in the work tree', async () => {
  expect(await writableAmong(['a.txt', 'new.txt'], repository({ 'a.txt': '' }).root, { mode: 'ask' })).toEqual([]);
});

test('it reads its request and git, and has a temporary folder that goes with the call', async () => {
  const step = sandboxed('grep -q edit "$FIXBOOK_REQUEST" && git diff --name-only && mktemp');
  const [changed, temporary] = (await step.go('edit')).summary.split('\n');
  expect([changed, temporary, existsSync(temporary)]).toEqual(['a.txt', expect.stringContaining('sandbox-'), false]);
});

test.for(['beside', 'inside', 'in the git directory of'])('a linked work tree %s the main one', async (where) => {
  const main = repository({ 'a.txt': '', 'package/b.txt': '' });
  const top = { beside: folder().path('linked'), inside: main.path('linked') }[where] ?? main.path('.git/fixbook/w');
  main.git('worktree', 'add', '--quiet', top);
  const refused = ['../.git', main.path('.git/config'), main.path('.git/worktrees/new'), main.path('a.txt')];
  const paths = [...refused, 'b.txt', '../a.txt'];
  expect(await writableAmong(paths, `${top}/package`)).toEqual(['b.txt', '../a.txt']);
  expect(await writableAmong([`${top}/a.txt`, 'a.txt'], main.root)).toEqual(['a.txt']);
});

test('a repository inside the work tree keeps its git directory and its ignored files', async () => {
  const project = repository();
  project.write({ 'inner/.gitignore': '.env\n', 'inner/.env': '', 'inner/a.txt': '' });
  project.git('init', '--quiet', 'inner');
  expect(await writableAmong(['inner/.git/config', 'inner/.env', 'inner/a.txt'], project.root)).toEqual([
    'inner/a.txt',
  ]);
});

test("outside a repository, the run's records and the installed packages are read-only", async () => {
  const { root } = folder({ 'node_modules/i.js': '' });
  expect(await writableAmong(['.fixbook/runs/x', 'node_modules/i.js', 'a.txt'], root)).toEqual(['a.txt']);
});

test('agent.writable opens more, but nothing protected, nothing of git, and nothing behind a link', async () => {
  const [home, outside] = [homeWith({ other: '' }), folder()];
  const project = repository({ '.gitignore': 'target\nnode_modules\n' });
  project.write({ 'target/a': '', 'target/kept': '', 'node_modules/i.js': '' });
  symlinkSync(outside.root, project.path('cache'));
  const writable = ['target', 'node_modules/.vite/', '~/.tool/', '.git/hooks/', 'cache', 'missing'];
  const allowed = ['target/a', 'node_modules/.vite/a', home.path('.tool/a')];
  const refused = ['target/kept', 'node_modules/i.js', home.path('other'), '.git/hooks/a', 'cache/a'];
  const settings = { writable, protected_paths: ['**/kept'] };
  expect(await writableAmong([...refused, ...allowed], project.root, settings)).toEqual(allowed);
});

test.for([
  ['claude', 'claude', ['.claude/', '.claude.json']],
  ['codex', 'codex', ['.codex/']],
  ['pi', 'pi', ['.pi/agent/']],
  ['acp', 'gemini', ['.gemini/']],
  ['command', 'mine', []],
])("%s, started as %s, writes its own settings and no other agent's", async ([use, name, own]) => {
  const all = ['.claude/a', '.claude.json', '.codex/a', '.pi/agent/a', '.gemini/a', '.profile'];
  const home = homeWith(Object.fromEntries(all.map((path) => [path, ''])));
  home.write({ [name]: `#!/bin/sh\ncd; for path in ${all.join(' ')}; do echo agent > $path; done` });
  for (const moved of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'PI_CODING_AGENT_DIR', 'GEMINI_CLI_HOME'])
    vi.stubEnv(moved, '');
  await sandboxed('', { use, command: [home.path(name)] }).go('edit');
  expect(all.filter((path) => home.read(path) !== '').map((path) => path.replace(/\/a$/, '/'))).toEqual(own);
});

test.for(['its end', 'a time-out', 'Ctrl-C'])('nothing that the agent started outlives %s', async (ending) => {
  const [out, tag] = [folder(), newMark()];
  // The child has left the process group and dropped the run's mark.
  const child = `env -i TAG=${tag} setsid sh -c 'touch ${out.root}/began; exec sleep 600' > /dev/null 2>&1 &`;
  const wait = ending === 'its end' ? `until [ -e ${out.root}/go ]; do sleep 0.02; done` : 'wait';
  const step = sandboxed(`trap 'echo > ${out.root}/asked; exit' TERM; ${child} ${wait}`, { writable: [out.root] });
  const interrupt = new AbortController();
  const timeout = ending === 'a time-out' ? '3s' : '1m';
  const ended = step.go('edit', { timeout }, { signal: interrupt.signal }).catch((pause) => pause);
  await eventually(() => expect(out.exists('began') && findMarked(tag).length).toBeTruthy());
  out.write({ go: '' });
  if (ending === 'Ctrl-C') interrupt.abort();
  const expected = {
    'its end': { ok: true },
    'a time-out': { failure: 'timeout' },
    'Ctrl-C': { reason: 'interrupted' },
  };
  expect(await ended).toMatchObject(expected[ending]);
  expect([findMarked(tag), out.exists('asked')]).toEqual([[], ending !== 'its end']);
});

test.for(['command', 'claude', 'acp'])('a %s agent that is not installed is told from one that fails', async (use) => {
  const missing = sandboxed('', { use, command: ['no-such-agent'] });
  const message = 'agent.command: "no-such-agent" was not found.';
  await expect(missing.go('edit')).rejects.toMatchObject({ code: 'missing-tool', message });
  expect(missing.spent.agent_calls).toBe(0);
  expect(await sandboxed('exit 127', { use }).go('edit')).toMatchObject({ detail: 'The agent exited with 127.' });
});

test('more ignored files than bubblewrap can mount are refused, with the folder that has most', async () => {
  const step = sandboxed('touch ran');
  const products = Array.from({ length: 3000 }, (_, n) => [`src/${n}.o`, '']);
  step.project.write({ '.gitignore': '*.o\n', ...Object.fromEntries(products) });
  const hint = expect.stringContaining('src has 3000');
  await expect(step.go('edit')).rejects.toMatchObject({ code: 'no-sandbox', hint });
  expect([step.project.exists('ran'), step.spent.agent_calls]).toEqual([false, 0]);
});
