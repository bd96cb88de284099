import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkout, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { RUFF, review, SETTINGS } from './review.ts';

/** A project that has only these programs, as scripts in its own environment. */
function projectWith(programs, files = {}) {
  const scripts = Object.entries(programs).map(([name, line]) => [`.venv/bin/${name}`, `#!/bin/sh\n${line}\n`]);
  const project = repository({ ...RUFF, 'a.py': 'print(missing)\n', ...Object.fromEntries(scripts), ...files });
  const git = execFileSync('sh', ['-c', 'command -v git']).toString();
  vi.stubEnv('PATH', [dirname(process.execPath), dirname(git), '/bin'].join(':'));
  onTestFinished(() => vi.unstubAllEnvs());
  return project;
}

test.each(['lint', 'typecheck', 'all', 'stats', 'baseline'])(
  '%s without its checker is exit 2 with a remedy',
  async (pass) => {
    const { exit, error, outputs } = await review(projectWith({}), { pass });
    expect([exit, error.code, outputs]).toEqual([2, 'missing-tool', {}]);
    expect(error.hint).toContain('pip install');
  },
);

test.each([
  ['is killed', 'kill -SEGV $$'],
  ['panics', 'echo "thread panicked" >&2; exit 101'],
  ['exits 0 with no report', 'echo fine'],
])('a checker that %s is exit 2, though the other is clean', async (_, line) => {
  const { exit, message } = await review(projectWith({ ruff: 'echo []', ty: line }));
  expect([exit, message]).toEqual([2, expect.stringMatching(/^ty could not check the project[\s\S]*Run ty by hand/)]);
});

needs('ruff')("a checker's broken config is exit 2, and is named", async () => {
  const { exit, message } = await review(repository({ 'ruff.toml': 'lint.select = 1\n', 'a.py': '' }), {
    pass: 'lint',
  });
  expect([exit, message]).toEqual([2, expect.stringContaining('Mend ruff.toml.')]);
});

needs('pyright')('pyright stands in for an absent ty, unless ty is pinned', async () => {
  const project = projectWith({ pyright: `exec '${checkout}/.tools/bin/pyright' "$@"` });
  expect((await review(project, { pass: 'typecheck' })).outputs.findings).toMatchObject([
    { tool: 'pyright', line: 1, column: 7, end_column: 14, category: 'unresolved references' },
  ]);
  project.write({ [SETTINGS]: '---\ntype_checker: ty\n---\n' });
  expect(await review(project, { pass: 'typecheck' })).toMatchObject({ exit: 2, error: { code: 'missing-tool' } });
});
