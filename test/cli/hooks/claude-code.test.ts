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
