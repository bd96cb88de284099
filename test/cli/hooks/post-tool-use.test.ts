import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RunStore } from '../../../runtime/runs/run-store.ts';
import { fixbook } from '../../support/cli.ts';
import { checkout, folder, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';

const withCheckers = needs('ruff', 'ty', 'pytest');
const FILES = {
  '.gitignore': '.ruff_cache\n.pytest_cache\n__pycache__\n',
  'ruff.toml': 'lint.select = ["E", "F"]\n',
  'src/my app.py': 'import os\n\ncount: int = "one"\n',
  'src/other.py': 'import sys\n',
};

async function hook(project, event, env = {}) {
  const stdin = JSON.stringify({ hook_event_name: 'PostToolUse', cwd: project.root, tool_name: 'Bash', ...event });
  const options = { stdin, env: { CLAUDE_PROJECT_DIR: project.root, ...env } };
  const result = await fixbook(project, ['hook', 'post-tool-use'], options);
  expect(result.exit).toBe(0);
  const { stdout, stderr } = result;
  return { stdout, stderr, text: stdout && result.json.hookSpecificOutput.additionalContext };
}

const editOf = (project, file) => ({ tool_name: 'Edit', tool_input: { file_path: project.path(file) } });

withCheckers.for([
  ['ruff check', 'F401', 'invalid-assignment'],
  ['ruff check --output-format concise', 'F401', 'invalid-assignment'],
  ['ty check', 'invalid-assignment', 'F401'],
  ['ty check --output-format concise', 'invalid-assignment', 'F401'],
])('`%s`, in colour and in a subfolder, gets its own pass on the file named', async ([command, code, other]) => {
  const project = repository(FILES);
  const [program, ...args] = command.split(' ');
  const cwd = project.path('src');
  const env = { ...process.env, FORCE_COLOR: '1', CLICOLOR_FORCE: '1' };
  const { stdout } = spawnSync(program, [...args, 'my app.py'], { cwd, env, encoding: 'utf8' });
  const { text } = await hook(project, { cwd, tool_response: { stdout, stderr: '' } });
  expect(text).toMatch(new RegExp(`^src/my app.py:\\d+:\\d+ error ${code} `, 'm'));
  expect(text).not.toMatch(new RegExp(`${other}|other.py`));
});

withCheckers('a collection error gets a triage of the module at fault, as advice in plan mode', async () => {
  const project = repository({ 'shop.py': 'import nowhere\n', 'test_shop.py': 'import shop\n' });
  const { stdout } = spawnSync('pytest', { cwd: project.root, encoding: 'utf8' });
  const { text } = await hook(project, { permission_mode: 'plan', tool_response: { stdout } });
  expect(text).toMatch(/^shop.py:1:8 error import-not-found /m);
  expect(text).toContain('Consider whether');
});

withCheckers('an edit is validated beside a writing run, with no fix, no dispatch and no run kept', async () => {
  const project = repository({
    ...FILES,
    '.fixbook/config.yaml': 'agent: { use: command, command: [touch, dispatched] }',
    '.toolkit.local.md': '---\nsuppress: [F401]\nwatch: { error: 1, dispatch: true }\n---\n',
  });
  const before = project.contents();
  const statusLine = async () =>
    (await fixbook(project, ['hook', 'statusline'], { env: { CLAUDE_PROJECT_DIR: project.root } })).stdout;
  expect(await statusLine()).toBe('');
  const store = new RunStore(project.root);
  const writer = store.writerLock.take({ run: 'other', playbook: 'health-fix', mark: 'other' });
  const { text } = await hook(project, editOf(project, 'src/my app.py'));
  writer.release();
  expect(text).toContain('src/my app.py:3:14 error invalid-assignment');
  expect(text).toContain('1 suppressed');
  expect(text).not.toContain('F401');
  expect(project.contents()).toMatchObject(before);
  expect([project.git('status', '--short'), store.list()]).toEqual(['', []]);
  expect(await statusLine()).toBe('Python: 1 error, 0 warnings\n');

  project.write({ 'src/my app.py': 'count: int = 1\n' });
  expect(await hook(project, editOf(project, 'src/my app.py'))).toMatchObject({ stdout: '', stderr: '' });
  expect(await statusLine()).toBe('Python: 0 errors, 0 warnings\n');
});

withCheckers('the text stays short enough for Claude Code to show whole, whatever the policy', async () => {
  const project = repository({
    '.fixbook/config.yaml': 'policy: { triage-tool-result: { max_findings: 1000, after_edit: [lint] } }',
    'many.py': Array.from({ length: 300 }, (_, index) => `import module_${index}\n`).join(''),
    'ruff.toml': FILES['ruff.toml'],
  });
  // The host may know the project by a link.
  const link = folder().path('link');
  symlinkSync(project.root, link);
  const edit = { tool_name: 'Write', tool_input: { file_path: join(link, 'many.py') } };
  const { text } = await hook(project, edit, { CLAUDE_PROJECT_DIR: link });
  expect(text).toContain('300 errors');
  expect(text).toHaveLength(9000);
});

test('with no checker installed, the reason goes to stderr and nothing to the model', async () => {
  const project = repository(FILES);
  const { stdout, stderr } = await hook(project, editOf(project, 'src/other.py'), { PATH: folder().root });
  expect(stdout).toBe('');
  expect(stderr).toContain('ruff');
});

test('what cannot matter is answered with silence, and the project is not even opened', async () => {
  const project = repository({ ...FILES, '.fixbook/config.yaml': 'broken: [' });
  const edit = editOf(project, 'src/other.py');
  expect((await hook(project, edit)).stderr).toContain('config.yaml:1:');
  const events = [
    { ...edit, permission_mode: 'plan' },
    { ...edit, hook_event_name: 'PostToolUseFailure' },
    { ...edit, tool_name: 'Read' },
    { tool_name: 'Write', tool_input: { file_path: 'log.md' }, tool_response: { content: 'a.py:1:1: F401 x' } },
    { tool_name: 'Bash', tool_response: { stdout: 'src/other.py:1:import sys' } },
    { tool_name: 7, tool_input: null },
  ];
  for (const stdin of ['', '\u0000{"', 'null', ...events.map((event) => JSON.stringify(event))]) {
    const result = await fixbook(project, ['hook', 'post-tool-use'], { stdin, env: { CLAUDE_PROJECT_DIR: '' } });
    expect(result, stdin).toMatchObject({ exit: 0, stdout: '', stderr: '' });
  }
});

test('a host that never closes stdin is not kept waiting', async () => {
  const child = spawn(process.execPath, [join(checkout, 'bin/run.js'), 'hook', 'post-tool-use']);
  expect(await once(child, 'exit')).toEqual([0, null]);
});

withCheckers('in a work tree, an edit is judged by the files there, and the status line follows', async () => {
  const project = repository({ ...FILES, 'lib.py': 'OLD = 1\n' });
  project.git('worktree', 'add', '--quiet', '.claude/worktrees/x');
  const cwd = project.path('.claude/worktrees/x');
  const app = 'from lib import NEW\n\nname: str = NEW\n';
  project.write({ '.claude/worktrees/x/lib.py': 'NEW = 2\n', '.claude/worktrees/x/app.py': app });
  const { text } = await hook(project, editOf(project, '.claude/worktrees/x/app.py'));
  expect(text).toMatch(/^app.py:3:13 error invalid-assignment/m);
  expect(text).not.toContain('import');

  const statusIn = async (current_dir) => {
    const stdin = JSON.stringify({ workspace: { current_dir, project_dir: project.root } });
    return (await fixbook(project, ['hook', 'statusline'], { stdin, env: { CLAUDE_PROJECT_DIR: '' } })).stdout;
  };
  expect([await statusIn(cwd), await statusIn(project.root)]).toEqual(['Python: 1 error, 0 warnings\n', '']);
});
