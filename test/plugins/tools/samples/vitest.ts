const IMPORT = "import { describe, expect, test } from 'vitest';\n";

export default {
  packages: ['vitest'],
  files: { 'package.json': '{}' },
  clean: { 'a.test.js': `${IMPORT}test('adds', () => {});\n` },
  findings: {
    files: {
      'a.test.js': `${IMPORT}describe('math', () => {
  test('adds', () => expect(1).toBe(2));
  test('passes', () => {});
  test.skip('later', () => {});
});\n`,
      'b.test.js': "require('./absent.js');\n",
    },
    expected: ['collection b.test.js:1', 'test a.test.js:3'],
    tests: ['failed math > adds', 'passed math > passes', 'skipped math > later'],
  },
  calls: [['vitest', '--bail', '1', '--reporter=junit', '--outputFile.junit', 'report.xml', '--no-cache']],
  log: ['vitest', 'run', '--no-cache'],
  syntax: { files: { 'a.test.js': 'let (\n' }, expected: ['collection a.test.js:0'] },
  nothing: { files: {} },
};
