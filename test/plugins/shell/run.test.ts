import { expect, test } from 'vitest';
import { shellPlugin } from '../../../plugins/shell/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';

const run = (input, project = folder()) => act(shellPlugin, 'run', input, project);

test('a failing script is a result', async () => {
  const result = await run({ script: 'echo out; echo err >&2; exit 4' });
  expect(result).toEqual({ ok: false, exit_code: 4, stdout: 'out\n', stderr: 'err\n', timed_out: false });
});

test('arguments, variables and input arrive as text, numbers and booleans too', async () => {
  const text = '$(echo no) `echo no`; * "q" \'';
  expect((await run({ argv: ['printf', '%s|', text, 3, false] })).stdout).toBe(`${text}|3|false|`);
  const input = { script: 'printf "%s|" "$A" "$B" "$C"; cat', env: { A: text, B: 0, C: true }, stdin: text };
  expect((await run(input)).stdout).toBe(`${text}|0|true|${text}`);
});

test("the project's tools come first on PATH, then its workspace's", async () => {
  const project = repository({ 'app/src/a': '' });
  project.write({
    'app/node_modules/.bin/ls': '#!/bin/sh\necho app',
    'node_modules/.bin/ls': '#!/bin/sh\necho top',
    'node_modules/.bin/hoisted': '#!/bin/sh\npwd',
  });
  const app = { root: project.path('app') };
  expect((await run({ argv: ['ls'] }, app)).stdout).toBe('app\n');
  expect((await run({ script: 'ls; hoisted', cwd: 'src' }, app)).stdout).toBe(`app\n${project.path('app/src')}\n`);
});

test('output beyond 1 MiB keeps its start and its end', async () => {
  const { stdout } = await run({ script: 'echo first; yes | head -c 5000000; echo last' });
  expect(stdout.length).toBeLessThan(2 ** 20 + 100);
  expect([stdout.slice(0, 6), stdout.slice(-5)]).toEqual(['first\n', 'last\n']);
  expect(stdout).toContain('bytes left out');
});

test('a time-out is a result, and not ok even when the script then exits with 0', async () => {
  const result = await run({ script: 'trap "exit 0" TERM; sleep 600 & wait', timeout: '100ms' });
  expect(result).toMatchObject({ ok: false, timed_out: true });
});

test.each([
  [{}, 'bad-input'],
  [{ argv: ['true'], script: 'true' }, 'bad-input'],
  [{ argv: ['no-such-program'] }, 'missing-tool'],
  [{ argv: ['true'], cwd: '..' }, 'outside-project'],
])('%j is refused', async (input, code) => {
  await expect(run(input)).rejects.toMatchObject({ code });
});

test('a dry run shows where each argument ends', () => {
  expect(shellPlugin.actions.run.describe({ argv: ['git', 'tag', '-m', 'a b', 1] })).toBe('run git tag -m "a b" 1');
});

test("the project's virtual environment is on PATH", async () => {
  const project = folder({ '.venv/bin/ls': '#!/bin/sh\necho own' });
  expect((await run({ script: 'ls' }, project)).stdout).toBe('own\n');
});
