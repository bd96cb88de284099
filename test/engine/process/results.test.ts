import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CapturedOutput } from '../../../host/captured-output.js';
import { createExec, newMark } from '../../../host/exec.js';
import { folder } from '../../support/project.js';

const exec = (argv, options, root = folder().root) => createExec(root, newMark())(argv, options);

test('a failing exit is a result, with both streams exactly as they were printed', async () => {
  const result = await exec(['sh', '-c', 'printf "out\\n\\n"; printf "err\\r\\n" >&2; exit 3']);
  expect(result).toMatchObject({ ok: false, exitCode: 3, stdout: 'out\n\n', stderr: 'err\r\n', timedOut: false });
});

test('a program that a signal ends has no exit code', async () => {
  expect(await exec(['sh', '-c', 'kill -9 $$'])).toMatchObject({ ok: false, exitCode: null, timedOut: false });
});

test('bytes pass through unchanged', async () => {
  const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 256));
  expect((await exec(['cat'], { stdin: bytes })).stdoutBytes.equals(bytes)).toBe(true);
});

test('a program need not read its input, and one that is given none does not wait for it', async () => {
  expect((await exec(['true'], { stdin: 'x'.repeat(5_000_000) })).ok).toBe(true);
  expect(await exec(['cat'])).toMatchObject({ ok: true, stdout: '' });
  expect(await exec(['cat'], { stdin: '' })).toMatchObject({ ok: true, stdout: '' });
});

test('variables can be added and removed', async () => {
  const { stdout } = await exec(['sh', '-c', 'echo "$ADDED ${HOME-gone}"'], { env: { ADDED: 'a', HOME: undefined } });
  expect(stdout).toBe('a gone\n');
});

test('an attached caller can talk to the program and stop it', async () => {
  const attach = (child) => {
    child.stdout.once('data', () => child.stop());
    child.stdin.write('ping\n');
  };
  expect(await exec(['cat'], { attach })).toMatchObject({ stdout: 'ping\n', exitCode: null, timedOut: false });
});

test.each([
  ['is missing', ['no-such-program'], {}, 'missing-tool'],
  ['is not executable', ['./plain.txt'], {}, 'cannot-start'],
  ['has no name', [''], {}, 'cannot-start'],
  ['is to run in a missing folder', ['true'], { cwd: 'gone' }, 'cannot-start'],
  ['has a NUL in an argument', ['echo', 'a\0b'], {}, 'cannot-start'],
  ['has a NUL in a variable', ['true'], { env: { A: 'a\0b' } }, 'cannot-start'],
  ['has too long an argument', ['echo', 'x'.repeat(3_000_000)], {}, 'cannot-start'],
])('a program that %s gets a one-line cause and a remedy', async (_, argv, options, code) => {
  const error = await exec(argv, options, folder({ 'plain.txt': '' }).root).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'FixbookError', code, hint: expect.any(String) });
  expect(error.message).toMatch(/^.{10,300}$/);
});

test('captured output is whole within its limit, and its two ends beyond it, however it is chunked', () => {
  const property = fc.property(fc.array(fc.stringMatching(/^[a-z]{1,20}$/)), fc.nat(30), (chunks, half) => {
    const output = new CapturedOutput(2 * half);
    for (const chunk of chunks) output.add(Buffer.from(chunk));
    const all = chunks.join('');
    const gap = `\n[… ${all.length - 2 * half} bytes left out …]\n`;
    const expected = all.length > 2 * half ? all.slice(0, half) + gap + all.slice(all.length - half) : all;
    expect(output.bytes().toString()).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
