const IMPORT = "const { describe, test } = require('node:test');\n";

export default {
  clean: { 'a.test.js': `${IMPORT}test('adds', () => {});\n` },
  findings: {
    files: {
      'a.test.js': `${IMPORT}describe('math', () => {
  test('adds', () => { throw new Error('off by one'); });
  test('passes', () => {});
  test.skip('later', () => {});
});\n`,
      'b.test.js': "require('./absent.js');\n",
      'empty.test.js': '',
    },
    expected: ['collection b.test.js:1', 'test a.test.js:3'],
    tests: ['failed math > adds', 'passed math > passes', 'skipped math > later'],
  },
  calls: [['node', '--test', '--test-force-exit', '--test-reporter', 'junit', '--test-reporter-destination=a.xml']],
  log: ['node', '--test'],
  syntax: { files: { 'a.test.js': 'let (\n' }, expected: ['collection a.test.js:1'] },
  nothing: { files: { 'empty.test.js': '' } },
};
