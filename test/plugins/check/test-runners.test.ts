import { describe, expect, test } from 'vitest';
import { folder } from '../../support/project.js';
import { needs } from '../../support/tools.js';
import { brief, run } from './check.js';

const SUITE = `
describe('math', () => {
  test('adds', () => { throw new Error('off by one'); });
  test('passes', () => {});
});
test('top #1', () => { throw new TypeError('boom'); });
`;
const NODE = "const { describe, test } = require('node:test');";

describe.each([
  { tool: 'vitest', command: 'vitest run --globals --no-cache', prelude: '', title: 'math > adds' },
  { tool: 'jest', command: 'jest --runInBand --colors', prelude: '', title: 'math › adds' },
  { tool: 'node:test', command: 'node --test --test-reporter spec', prelude: NODE, title: 'adds' },
  { tool: 'node:test', command: 'node --test --test-reporter tap', prelude: NODE, title: 'adds' },
])('$command', ({ tool, command, prelude, title }) => {
  function tested(files) {
    const project = folder({ 'package.json': '{}', ...files });
    if (tool !== 'node:test') project.install(tool);
    return project;
  }

  test('gives each failing test, and each file that could not be loaded', async () => {
    const result = await run(tested({ 'a.test.js': prelude + SUITE, 'b.test.js': "require('./absent.js');" }), command);
    expect(brief(result)).toEqual(['collection b.test.js:1', 'test a.test.js:3', 'test a.test.js:6']);
    const messageAt = (line) => result.diagnostics.find((one) => one.line === line && one.tool === tool).message;
    expect(messageAt(1)).toContain('absent.js');
    expect(messageAt(3)).toMatch(new RegExp(`^${title}\\n.*off by one$`));
    expect(messageAt(6)).toMatch(/^top #1\n.*boom$/);
  });

  test('with every test skipped is not called clean', async () => {
    const project = tested({ 'a.test.js': `${prelude} test.skip('later', () => {});` });
    await expect(run(project, command)).rejects.toMatchObject({ code: 'nothing-checked' });
  });

  test('with no tests is not called clean', async () => {
    await expect(run(tested({}), command)).rejects.toMatchObject({ code: 'nothing-checked' });
  });
});

describe('pytest', () => {
  const test = needs('pytest');
  const TESTS = `import pytest
def test_a():
    assert 1 == 2
class TestK:
    @pytest.mark.parametrize("v", ["a - b"])
    def test_b(self, v):
        raise ValueError("x")
`;

  test('gives each failing test, which persists when it fails in another way', async () => {
    const project = folder({ 'test_a.py': TESTS });
    const { diagnostics: baseline } = await run(project, 'pytest --color=yes');
    expect(baseline).toMatchObject([
      { kind: 'test', file: 'test_a.py', line: 3, message: 'test_a\nassert 1 == 2' },
      { kind: 'test', file: 'test_a.py', line: 7, message: 'TestK::test_b[a - b]\nValueError: x' },
    ]);
    project.write({ 'test_a.py': TESTS.replace('1 == 2', '1 == 30') });
    expect(await run(project, 'pytest --color=yes', { baseline })).toMatchObject({ fixed: [], introduced: [] });
  });

  test.for([
    ['test_b.py', 2],
    ['conftest.py', 0],
  ])(
    'reports %s that cannot be imported as a collection error, and the %i tests that still fail',
    async ([file, failing]) => {
      const { diagnostics } = await run(folder({ 'test_a.py': TESTS, [file]: '\nimport absent\n' }), 'pytest -q');
      expect(diagnostics).toMatchObject([
        { kind: 'collection', file, line: 2, message: expect.stringContaining("No module named 'absent'") },
        ...Array(failing).fill({ kind: 'test', file: 'test_a.py' }),
      ]);
    },
  );

  test('with no tests is not called clean', async () => {
    await expect(run(folder(), 'pytest')).rejects.toMatchObject({ code: 'nothing-checked' });
  });
});
