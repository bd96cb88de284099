export default {
  packages: ['jest'],
  files: { 'package.json': '{}' },
  clean: { 'a.test.js': "test('adds', () => {});\n" },
  findings: {
    files: {
      'a.test.js': `describe('math', () => {
  test('adds', () => expect(1).toBe(2));
  test('passes', () => {});
  test.skip('later', () => {});
});\n`,
      'b.test.js': "require('./absent.js');\n",
    },
    expected: ['collection b.test.js:1', 'test a.test.js:2'],
    tests: ['failed math › adds', 'passed math › passes', 'skipped math › later'],
  },
  calls: [['jest', '--reporters', 'summary', 'jest-junit', '-i', '--bail', '1', '--json', '--outputFile=report.json']],
  log: ['jest', '-i'],
  syntax: { files: { 'a.test.js': 'let (\n' }, expected: ['collection a.test.js:0'] },
  nothing: { files: {} },
};
