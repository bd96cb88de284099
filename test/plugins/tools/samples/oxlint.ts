const unfixed = 'debugger;\nvar a = 1;\nexport const b = a;\n';

export default {
  packages: ['oxlint'],
  files: { '.oxlintrc.json': '{ "rules": { "no-var": "error" }, "ignorePatterns": ["node_modules"] }' },
  clean: { 'src/a.js': 'export const a = 1;\n' },
  findings: {
    files: { 'src/a b.js': unfixed },
    expected: ['finding src/a b.js:1 eslint(no-debugger)', 'finding src/a b.js:2 eslint(no-var)'],
  },
  calls: [['oxlint', '--fix', '--fix-dangerously', '--silent', '-f', 'unix', '-c', '.oxlintrc.json', 'src']],
  log: ['oxlint', '--format=default'],
  syntax: { files: { 'src/a.js': 'export const a = ;\n' }, expected: ['syntax src/a.js:1'] },
  nothing: { files: {} },
  warnings: {
    files: { 'src/a.js': 'debugger;\n' },
    call: ['oxlint', '--quiet', '--deny-warnings'],
    expected: ['finding src/a.js:1 eslint(no-debugger)'],
  },
  fix: {
    files: { 'src/a.js': unfixed, 'src/b.js': unfixed },
    fixed: { 'src/a.js': 'debugger;\nconst a = 1;\nexport const b = a;\n' },
    call: ['oxlint', '--fix-suggestions', '-D', 'correctness', '-c', '.oxlintrc.json', 'src'],
  },
};
