const unfixed = 'let a = 1;\nexport const  b = a == 2;\n';

export default {
  packages: ['@biomejs/biome'],
  files: { 'biome.json': '{ "files": { "includes": ["src/**"] } }\n' },
  clean: { 'src/a.js': 'export const a = 1;\n' },
  findings: {
    files: { 'src/a b.js': '/* é😀 */ debugger;\nlet a = 1;\nexport const b = a;\n' },
    expected: ['finding src/a b.js:1 lint/suspicious/noDebugger', 'finding src/a b.js:2 lint/style/useConst'],
  },
  calls: [
    ['biome', 'check', '--write', '--unsafe', '--max-diagnostics', '1', 'src'],
    ['biome', 'ci', '--reporter=junit', '--reporter-file=report.xml', '--config-path', '.', '.'],
  ],
  log: ['biome', 'ci', 'src'],
  syntax: { files: { 'src/a.js': 'export const a = ;\n' }, expected: ['syntax src/a.js:1 parse'] },
  nothing: { files: {} },
  warnings: {
    files: { 'src/a.js': 'let a = 1;\nexport const b = a;\n' },
    call: ['biome', 'lint', '--error-on-warnings'],
    expected: ['finding src/a.js:1 lint/style/useConst'],
  },
  fix: {
    files: { 'src/a.js': unfixed, 'src/b.js': unfixed },
    fixed: { 'src/a.js': 'const a = 1;\nexport const  b = a == 2;\n' },
    call: ['biome', 'lint', '--write', '--unsafe', 'src'],
  },
  format: {
    files: { 'src/a.js': unfixed, 'src/b.js': unfixed },
    formatted: { 'src/a.js': 'let a = 1;\nexport const b = a == 2;\n' },
  },
};
