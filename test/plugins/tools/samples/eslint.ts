const config = (more = '') =>
  `export default [${more}{ files: ['src/*.js'], rules: { 'no-var': 'error', 'no-debugger': 'error', 'no-undef': 'warn' } }];\n`;

export default {
  packages: ['eslint'],
  files: { 'eslint.config.mjs': config() },
  clean: { 'src/a.js': 'export const a = 1;\n' },
  findings: {
    files: { 'src/a.js': 'var a = 1;\ndebugger;\n' },
    expected: ['finding src/a.js:1 no-var', 'finding src/a.js:2 no-debugger'],
  },
  calls: [['eslint', '--fix', '--cache', '-f', 'stylish', '--output-file=report.txt', 'src']],
  log: ['eslint'],
  syntax: { files: { 'src/a.js': 'let (\n' }, expected: ['syntax src/a.js:1'] },
  nothing: { files: { 'eslint.config.mjs': config("{ ignores: ['**'] }, ") } },
  warnings: {
    files: { 'src/a.js': 'b();\n' },
    call: ['eslint', '--max-warnings', '0'],
    expected: ['finding src/a.js:1 no-undef'],
  },
};
