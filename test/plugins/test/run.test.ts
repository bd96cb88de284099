import { expect, test } from 'vitest';
import { testPlugin } from '../../../plugins/check/test/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';

const run = (project, input = {}) => act(testPlugin, 'run', input, { root: project.root });
const manifest = (test) => ({ 'package.json': JSON.stringify({ scripts: { test } }) });
const nodeTest = (name, holds) => `require('node:test')('${name}', () => require('node:assert').ok(${holds}));\n`;
const NODE_TESTS = { 'test/good.test.js': nodeTest('adds', true), 'test/bad.test.js': nodeTest('divides', false) };
const NOTHING_RAN = { passed: false, ran: false, tests: 0, failures: [] };

test('npm runs the whole suite, or the files that are named', async () => {
  const project = folder({ ...manifest('node --test'), ...NODE_TESTS });
  expect(await run(project)).toMatchObject({
    passed: false,
    ran: true,
    tests: 2,
    failures: [{ file: 'test/bad.test.js', message: expect.stringMatching(/^divides/) }],
  });
  expect(await run(project, { files: ['test/good.test.js'] })).toMatchObject({
    passed: true,
    tests: 1,
    narrowed: true,
  });
});

test('a pattern reaches node even when the script names a path, and one that matches nothing is no pass', async () => {
  const project = folder({ ...manifest('node --test test/*.js'), ...NODE_TESTS });
  expect(await run(project, { pattern: 'adds' })).toMatchObject({ passed: true, tests: 1 });
  expect(await run(project, { pattern: 'nothing' })).toMatchObject(NOTHING_RAN);
});

test.each(['vitest', 'jest'])('%s tells a pass from a run in which every test was skipped', async (runner) => {
  const project = folder({ 'a[1].test.js': "test('adds', () => {});\ntest('divides', () => { throw 1; });\n" });
  project.install(runner);
  project.write({ 'package.json': '{}' });
  const input = { command: runner === 'vitest' ? 'vitest run --globals' : 'jest', files: ['a[1].test.js'] };
  expect(await run(project, { ...input, pattern: 'adds' })).toMatchObject({ passed: true, tests: 1, runner });
  expect(await run(project, { ...input, pattern: 'nothing' })).toMatchObject(NOTHING_RAN);
});

needs('pytest')('pytest is counted, filtered, and told from a file that cannot be loaded', async () => {
  const project = folder({ 'pytest.ini': '', 'test_a.py': 'def test_adds(): pass\ndef test_divides(): assert 0\n' });
  expect(await run(project)).toMatchObject({ passed: false, tests: 2, failures: [{ file: 'test_a.py' }] });
  expect(await run(project, { pattern: 'nothing' })).toMatchObject(NOTHING_RAN);
  project.write({ 'test_a.py': 'import not_there\n' });
  expect(await run(project)).toMatchObject({ passed: false, ran: true, failures: [{ kind: 'collection' }] });
});

test('files and patterns arrive as the text that they are', async () => {
  const project = folder({
    ...manifest('node show.js'),
    'show.js': 'console.log(JSON.stringify(process.argv.slice(2)))',
  });
  const [pattern, file] = [`it's "$HOME"; \`x\``, '$(y) *.js'];
  const { output } = await run(project, { pattern, files: [file] });
  expect(JSON.parse(output.split('\n').at(-1))).toEqual([pattern, file]);
});

test('without a command, or its program, nothing ran and the result says why', async () => {
  expect(await run(folder())).toMatchObject({
    ...NOTHING_RAN,
    command: null,
    reason: expect.stringContaining('checks.test'),
  });
  const missing = await run(folder(), { command: 'no-such-runner' });
  expect(missing).toMatchObject({ ...NOTHING_RAN, reason: expect.stringContaining('not found') });
});

test('a pipe that swallows the exit code does not hide a failure', async () => {
  expect(await run(folder(NODE_TESTS), { command: 'node --test | cat' })).toMatchObject({ passed: false, ran: true });
});

test.each([
  ['pytest', '1 passed, 1 error in 0.02s'],
  ['vitest', ' Test Files  1 failed | 1 passed (2)\n      Tests  1 passed (1)'],
  ['vitest, between tests', '      Tests  1 passed (1)\n     Errors  1 error'],
  ['jest', 'Test Suites: 1 failed, 1 passed, 2 total\nTests:       1 passed, 1 total'],
  ['go', 'FAIL\ta [build failed]\n--- PASS: TestB (0.00s)\nok  \tb\t0.01s'],
])('nor does it hide what broke outside any test in %s', async (_, log) => {
  expect(await run(folder({ log }), { command: 'cat log | cat' })).toMatchObject({ passed: false, ran: true });
});

test('the exit code of a command is not lost in a pipe', async () => {
  expect(await run(folder(), { command: 'exit 1 | tee log' })).toMatchObject({ passed: false, ran: true });
});

test.each(['false || true', 'no-such-runner 2>&1 | tail -5'])(
  '`%s` gives neither an exit code nor a count, and is no pass',
  async (command) => expect(await run(folder(), { command })).toMatchObject({ passed: false, ran: false }),
);

test.each(['echo 1 passed in 0.1s | tee log', 'echo a | xargs test -n', 'false || true && test 1'])(
  '`%s` gives one of them, and passes',
  async (command) => expect(await run(folder(), { command })).toMatchObject({ passed: true }),
);

test('a run that is out of time fails', async () => {
  const { passed, failures } = await run(folder(), { command: 'sleep 60', timeout: '0.2s' });
  expect([passed, failures[0].message]).toEqual([false, expect.stringContaining('did not finish in time')]);
  expect(failures[0].interrupted).toBe(true);
});
