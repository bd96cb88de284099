import { expect, test } from 'vitest';
import { sessionStart } from '../../../cli/hooks/session-start.ts';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import { ACTIVE, BUG, example, harnessed, ID, RIGHT, WRONG } from './harnessed.ts';

test('with no harness, a bug is escalated, taken up with its attempts, and committed alone', async () => {
  const sources = Object.entries(example).filter(([path]) => /^(src|test)\//.test(path));
  const project = repository({
    ...Object.fromEntries(sources),
    'package.json': '{ "type": "module" }',
    '.fixbook/config.yaml': 'checks: { test: node --test }',
  });
  const run = (...args) => fixbook(project, args);

  await run('run', 'fix', '--bug', BUG, '--max-attempts', '1');
  project.write(WRONG.write);
  const escalated = await run('resume', 'last');
  expect(escalated).toMatchObject({ exit: 1, stdout: expect.stringContaining('fixbook run fix fix-bug-001') });
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');

  const paused = await run('run', 'fix', 'fix-bug-001');
  expect(paused.stdout).toContain('Attempt 1: ');
  project.write(RIGHT.write);
  const [, id] = /Resume: fixbook resume (\w+)/.exec(sessionStart(project.root));
  expect((await run('resume', id)).exit).toBe(0);
  expect(project.git('show', '--name-only', '--format=')).toBe('src/token.js');
  expect(project.exists('.claude-harness')).toBe(false);
  expect(sessionStart(project.root)).toBe('');
});

test("the current layout gets Markdown memory and a session's loop, and none of the older files", async () => {
  const project = harnessed([WRONG, RIGHT], {
    files: { '.claude-harness/memory/index.md': '', '.gitignore': '.claude-harness/sessions/\n' },
  });
  expect((await project.fix('feature-001', BUG)).exit).toBe(0);
  expect(project.committed()).toEqual([
    ACTIVE,
    expect.stringContaining('.claude-harness/memory/failures/fail-001-'),
    '.claude-harness/memory/failures/index.md',
    '.claude-harness/memory/successes/index.md',
    expect.stringContaining('.claude-harness/memory/successes/suc-001-converted-the-units'),
    'src/token.js',
  ]);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.json(`.claude-harness/sessions/fixbook-${ID}/loop-state.json`)).toMatchObject({
    version: 9,
    status: 'completed',
    verification: { tests: 'passed' },
    history: [{ result: 'failure' }, { result: 'success' }],
  });
});
