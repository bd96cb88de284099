import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { resumeRun } from '../../../runtime/index.ts';
import { checkout, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { example, RUFF, review, SETTINGS } from './review.ts';

const DJANGO = { ...RUFF, 'ty.toml': '', 'requirements.txt': 'Django>=5\n' };
const OLD = '---\ntier: partial     # mine\n---\nMy notes.\n';

test('configure --yes makes the file, and then has nothing to change', async () => {
  const project = repository(DJANGO);
  expect((await review(project, { pass: 'configure', yes: true })).outputs).toMatchObject({
    project_tier: 'configured',
    ty_coverage_gap: true,
  });
  expect(project.read(SETTINGS)).toBe(
    '---\ntier: configured\nty_coverage_gap: true\nsuppress: []\nwatch:\n  error: 5\n  dispatch: false\n---\n',
  );
  expect((await review(project, { pass: 'configure' })).message).toContain('nothing to change');
});

test('without a terminal, configure pauses at each section with its diff', async () => {
  const project = repository({ ...DJANGO, [SETTINGS]: OLD });
  const { exit, run, message } = await review(project, { pass: 'configure' });
  expect([exit, message]).toEqual([
    3,
    expect.stringContaining('- tier: partial     # mine\n+ tier: configured     # mine'),
  ]);
  expect((await resumeRun(run, { cwd: project.root, approve: true })).exit).toBe(3);
  expect(project.read(SETTINGS)).toBe(OLD);
  expect((await resumeRun(run, { cwd: project.root, approve: false })).exit).toBe(0);
  expect(project.read(SETTINGS)).toBe(OLD.replace('partial', 'configured'));
});

needs('python3')('on a terminal, configure asks about each section and goes on at once', async () => {
  const project = repository({ ...DJANGO, [SETTINGS]: OLD });
  const inTerminal = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  const command = [process.execPath, `${checkout}/bin/run.js`, 'run', 'diagnostic-review', 'configure'];
  const child = spawn('python3', ['-c', inTerminal, ...command], { cwd: project.root });
  onTestFinished(() => void child.kill('SIGKILL'));
  const answers = ['n\n', 'y\n'];
  let unanswered = '';
  child.stdout.on('data', (text) => {
    unanswered += text;
    if (!unanswered.includes('[y/N]')) return;
    unanswered = '';
    child.stdin.write(answers.shift());
  });
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(project.read(SETTINGS)).toBe(OLD.replace('# mine\n', '# mine\nty_coverage_gap: true\n'));
});

needs('ruff', 'ty')(
  'curate drops a stale suppression and adds a noisy code, and keeps the rest of the file',
  async () => {
    const project = example();
    const before = project.read(SETTINGS);
    project.write({ 'shop/table.py': 'x = 1 \n'.repeat(10) });
    expect((await review(project, { pass: 'curate', yes: true })).exit).toBe(0);
    expect(project.read(SETTINGS)).toBe(
      before.replace(/\{ code: E731.*/, '{ code: W291, files: shop/table.py, reason: "noisy, with 10 findings" }'),
    );
  },
);
