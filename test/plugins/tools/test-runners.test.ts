import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { jest } from '../../../plugins/tools/test-runners/jest/index.ts';
import { nodeTest } from '../../../plugins/tools/test-runners/node-test/index.ts';
import { pytest } from '../../../plugins/tools/test-runners/pytest/index.ts';
import { unittest } from '../../../plugins/tools/test-runners/unittest/index.ts';
import { vitest } from '../../../plugins/tools/test-runners/vitest/index.ts';
import { readOutput } from '../../../sdk/parsing/read-output.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { briefly, measure, withCall } from './sample.ts';

const NODE = "const { describe, test } = require('node:test');";
const messagesOf = ({ findings }) => findings.map(({ message }) => message);

function projectFor(tool, files) {
  const project = folder({ 'package.json': '{}', ...files });
  if (tool === vitest || tool === jest) project.install(tool.name);
  return project;
}

async function fromLog(tool, project, argv) {
  const { stdout, stderr } = await withCall(tool, project, argv, ({ args, run }) => run(args));
  return readOutput(`${stdout}\n${stderr}`, [tool.parser]);
}

function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test.for(
  [
    [vitest, '', 'checks'],
    [vitest, 'run -u', 'rewrites'],
    [vitest, '--watch=false', 'checks'],
    [vitest, 'watch', null],
    [vitest, 'bench', null],
    [jest, '--watchAll=false', 'checks'],
    [jest, '--watch', null],
    [jest, '-u', 'rewrites'],
    [nodeTest, '--import tsx --test a.ts', 'checks'],
    [nodeTest, '--test --test-update-snapshots', 'rewrites'],
    [nodeTest, 'build.js --test', null],
    [nodeTest, '--test --watch', null],
    [pytest, '--snapshot-update', 'rewrites'],
    [pytest, '--collect-only', null],
  ].map(([tool, args, use]) => ({ name: tool.name, tool, args, use })),
)('$name understands $args as $use', ({ tool, args, use }) => {
  expect(tool.understand(args.split(' ').filter(Boolean), '.')).toBe(use);
});

test.for([
  { tool: vitest, call: 'vitest run --globals', prelude: '', title: 'math > adds' },
  { tool: jest, call: 'jest --colors', prelude: '', title: 'math › adds' },
  { tool: nodeTest, call: 'node --test --test-reporter=tap', prelude: NODE, title: 'adds' },
])('`$call` words a failure as its log does', async ({ tool, call, prelude, title }) => {
  const project = projectFor(tool, {
    'a.test.js': `${prelude}
describe('math', () => { test('adds', () => { throw new Error('off by one'); }); });
test('top #1', () => { throw new TypeError('boom'); });`,
  });
  const messages = messagesOf(await measure(tool, project, call.split(' ')));
  expect(messages).toEqual([
    expect.stringMatching(`^${title}\\n.*off by one$`),
    expect.stringMatching(/^top #1\n.*boom$/),
  ]);
  expect(messagesOf(await fromLog(tool, project, call.split(' ')))).toEqual(messages);
});

describe('a run that the code ends with exit code 0 is not clean', () => {
  const exits = "test('a', () => {}); test('b', () => process.exit(0)); test('c', () => {});";
  const python =
    'import os, unittest\nclass T(unittest.TestCase):\n def test_a(s): pass\n def test_b(s): os._exit(0)\n';

  for (const [tool, files, programs = []] of [
    [jest, { 'a.test.js': exits }],
    [nodeTest, { 'a.test.js': NODE + exits, 'b.test.js': `${NODE} test('d', () => {});` }],
    [unittest, { 'test_a.py': python }, ['python3']],
    [pytest, { 'test_a.py': python }, ['pytest']],
  ]) {
    needs(...programs)(tool.name, async () => {
      expect(await measure(tool, projectFor(tool, files))).toMatchObject({
        exitCode: 0,
        findings: [{ kind: 'unreadable' }],
      });
    });
  }
});

test.for([vitest, jest])(
  '$name writes no snapshot, and goes on after a failure whatever its config says',
  async (tool) => {
    const project = projectFor(tool, {
      'vitest.config.mjs': 'export default { test: { globals: true, bail: 1, update: true, watch: true } };',
      'jest.config.js': 'module.exports = { bail: 1 };',
      'a.test.js': "test('a', () => expect(1).toMatchSnapshot()); test('b', () => expect(1).toMatchInlineSnapshot());",
      'b.test.js': "test('c', () => expect(process.env.FIXBOOK_TEST_REPORT).toBeDefined());",
    });
    const before = project.contents();
    const { tests } = await measure(tool, project, [tool.name, '-u', '--maxWorkers=1']);
    expect(tests.map(({ name }) => name).sort()).toEqual(['a', 'b', 'c']);
    expect(tests.filter(({ name }) => name !== 'b')).toMatchObject([{ status: 'failed' }, { status: 'failed' }]);
    expect(project.contents()).toEqual(before);
  },
);

test('vitest fails on a hook and on an unhandled rejection', async () => {
  const project = projectFor(vitest, {
    'a.test.js': `describe('db', () => { afterAll(() => { throw new Error('closed'); }); test('a', () => {}); });
test('b', async () => { Promise.reject(new Error('late')); await new Promise((done) => setTimeout(done, 20)); });`,
  });
  expect(messagesOf(await measure(vitest, project, ['vitest', '--globals']))).toEqual([
    'db\nError: closed',
    'An error was thrown outside any test.\nError: late',
  ]);
});

test('a missed coverage threshold is a finding, and leaves no report behind', async () => {
  const project = projectFor(jest, {
    'jest.config.js': 'module.exports = { coverageThreshold: { global: { functions: 100 } } };',
    'a.js': 'exports.unused = () => 1;',
    'a.test.js': "require('./a.js'); test('a', () => {});",
  });
  expect((await measure(jest, project, ['jest', '--coverage'])).findings).toMatchObject([{ code: 'coverage' }]);
  expect(project.exists('coverage')).toBe(false);
});

test("node:test keeps the user's NODE_OPTIONS but for reporters, and hides ours from the tests", async () => {
  setVariable('NODE_OPTIONS', '--test-reporter=dot --title=theirs');
  const project = folder({
    'a.test.js': `${NODE} const assert = require('node:assert');
test('a', () => assert.deepEqual([process.title, process.env.FIXBOOK_TEST_REPORT], ['theirs', undefined]));
test('b', () => assert.doesNotMatch(process.execArgv.join(), /witness/));`,
  });
  expect(await measure(nodeTest, project)).toMatchObject({ exitCode: 0, findings: [] });
});

describe('pytest', () => {
  const test = needs('pytest');
  const TESTS = `import pytest, unittest
def test_a():
    assert 1 == 2
class TestK:
    @pytest.mark.parametrize("v", ["a - b"])
    def test_b(self, v):
        raise ValueError("x")
class T(unittest.TestCase):
    def test_sub(self):
        with self.subTest("one", i=1):
            self.assertEqual(1, 2)
`;

  test('words failures and subtests as its log does, whatever the summary lists', async () => {
    const project = folder({ 'test_a.py': TESTS });
    const { findings } = await measure(pytest, project);
    expect(findings).toMatchObject([
      { kind: 'test', file: 'test_a.py', line: 3, message: 'test_a\nassert 1 == 2' },
      { kind: 'test', file: 'test_a.py', line: 7, message: 'TestK::test_b[a - b]\nValueError: x' },
      { kind: 'test', file: 'test_a.py', line: 11, message: 'T::test_sub\nAssertionError: 1 != 2' },
    ]);
    expect((await fromLog(pytest, project, ['pytest'])).findings).toEqual(findings);
    expect((await fromLog(pytest, project, ['pytest', '-rxXs'])).findings).toEqual(findings);
  });

  test('names a conftest.py that cannot be imported', async () => {
    const project = folder({ 'test_a.py': TESTS, 'conftest.py': '\nimport absent\n' });
    expect(briefly(project, (await measure(pytest, project)).findings)).toEqual(['collection conftest.py:2']);
  });

  test('has checked nothing when it quietly skips every test', async () => {
    const project = folder({
      'pytest.ini': '[pytest]\naddopts = -qq\n',
      'test_a.py': 'import pytest\n@pytest.mark.skip\ndef test_a(): assert 0\n',
    });
    await expect(measure(pytest, project)).rejects.toMatchObject({ code: 'nothing-checked' });
  });

  test("keeps the user's PYTHONPATH and PYTEST_PLUGINS, and hides ours from the tests", async () => {
    setVariable('PYTHONPATH', 'lib');
    setVariable('PYTEST_PLUGINS', 'theirs');
    const project = folder({
      'lib/theirs.py': 'import os, pytest\n@pytest.fixture\ndef env(): return os.environ\n',
      'test_a.py': 'def test_a(env): assert env["PYTHONPATH"] == "lib" and "FIXBOOK_TEST_REPORT" not in env\n',
    });
    expect(await measure(pytest, project)).toMatchObject({ exitCode: 0, findings: [] });
  });
});
