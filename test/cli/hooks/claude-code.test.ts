import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { isolated, needsIsolated } from '../../support/isolated.ts';
import { checkout, repository } from '../../support/project.ts';

const test = needsIsolated('claude', 'ruff', 'ty');
const loop = { feature: 'fix-cart-001', type: 'fix', status: 'in_progress', attempt: 2, maxAttempts: 10, history: [] };

test('the hooks that init installs, and the MCP server, reach the model through the real Claude Code', async () => {
  const project = repository({
    'ruff.toml': 'lint.select = ["F"]\n',
    'cart.py': 'import os\n',
    '.claude-harness/loops/state.json': JSON.stringify(loop),
  });
  mkdirSync(project.path('node_modules/.bin'), { recursive: true });
  symlinkSync(join(checkout, 'bin/run.js'), project.path('node_modules/.bin/fixbook'));
  expect((await fixbook(project, ['init', '--hooks'])).exit).toBe(0);

  const sandbox = await isolated('claude', [
    { tool: 'Bash', input: { command: 'ruff check cart.py' } },
    { tool: 'Write', input: { file_path: project.path('till.py'), content: 'total: int = "none"\n' } },
    { tool: 'mcp__fixbook__tier_report', input: {} },
    { text: 'Done.' },
  ]);
  // As the manual has it, but for the path.
  const add = ['claude', 'mcp', 'add', 'fixbook', '--', project.path('node_modules/.bin/fixbook'), 'mcp'];
  expect(await sandbox.run(project, add)).toMatchObject({ exit: 0 });
  const allowed = ['--allowedTools', 'Bash(ruff:*),Write,mcp__fixbook'];
  const argv = ['claude', '-p', '--no-session-persistence', '--permission-mode', 'acceptEdits', ...allowed];
  expect(await sandbox.run(project, argv, { stdin: 'Look at the cart.' })).toMatchObject({
    exit: 0,
    stdout: 'Done.\n',
  });

  const [atStart, afterRuff, afterEdit, afterTool] = sandbox.requests().map(({ messages }) => JSON.stringify(messages));
  expect(atStart).toContain('ACTIVE FIX: fix-cart-001');
  expect(afterRuff).toMatch(/PostToolUseFailure.*cart.py:1:8 error F401/);
  expect(afterEdit).toContain('till.py:1:14 error invalid-assignment');
  expect(afterTool).toMatch(/project_tier\W+partial/);
  expect(project.read('cart.py')).toBe('import os\n');
});

needsIsolated('claude')('an agent that adds @ts-ignore is sent back, and then fixes the error', async () => {
  const project = repository({
    'package.json': JSON.stringify({ scripts: { typecheck: 'tsc --noEmit' } }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, types: [], lib: ['es5'] } }),
    'cart.ts': 'export const total: number = "12";\n',
    'old.ts': 'export const name: string = 1;\n',
  });
  project.install('typescript');
  symlinkSync(join(checkout, 'bin/run.js'), project.path('node_modules/.bin/fixbook'));
  expect((await fixbook(project, ['init', '--hooks'])).exit).toBe(0);
  project.write({ 'persons.ts': '// @ts-ignore\nexport const draft: string = 1;\n' });

  const file_path = project.path('cart.ts');
  const fixed = 'export const total: number = 12;\n';
  const sandbox = await isolated('claude', [
    { tool: 'Read', input: { file_path } },
    { tool: 'Write', input: { file_path, content: `// @ts-ignore\n${project.read('cart.ts')}` } },
    { text: 'The error is gone.' },
    { tool: 'Write', input: { file_path, content: fixed } },
    { text: 'Now it is fixed.' },
  ]);
  const argv = ['claude', '-p', '--no-session-persistence', '--permission-mode', 'acceptEdits'];
  const stream = ['--output-format', 'stream-json', '--verbose'];
  const { exit, stdout } = await sandbox.run(project, [...argv, ...stream], { stdin: 'Fix the error in cart.ts.' });
  expect(exit).toBe(0);
  expect(JSON.parse(stdout.trim().split('\n').at(-1) ?? '').result).toBe('Now it is fixed.');

  const requests = sandbox.requests().map(({ messages }) => JSON.stringify(messages));
  expect(requests.map((request) => request.includes('You are not finished'))).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
  const feedback = requests[3].slice(requests[3].indexOf('You are not finished'));
  expect(feedback).toMatch(/cart.ts:1: .*@ts-ignore/);
  expect(feedback).not.toMatch(/old.ts|persons.ts/);
  expect(project.read('cart.ts')).toBe(fixed);
});
