const files = { 'src/[id].js': 'a( "b" )\n', 'src/i.js': 'a( "b" )\n' };

export default {
  packages: ['prettier'],
  files: { '.prettierrc': '{}\n', '.prettierignore': '.prettierrc\nignored.js\n' },
  clean: { 'src/a.js': 'a();\n' },
  findings: {
    files: { 'src/a b.js': 'a( )\n', 'src/b.css': 'a{}\n', 'src/c.js': 'c();\n', 'ignored.js': 'a( )\n' },
    expected: ['finding src/a b.js:0 format', 'finding src/b.css:0 format'],
  },
  calls: [
    ['prettier', '-l', 'src/**/*'],
    ['prettier', '-uw', '--cache', '--cache-location', 'cache.json', '--log-level', 'silent', '.'],
  ],
  log: ['prettier', '--check', '.'],
  syntax: { files: { 'src/a.js': 'const a = ;\n' }, expected: ['syntax src/a.js:1'] },
  nothing: { files: { 'ignored.js': 'a( )\n', 'notes.unknown': '' } },
  fix: {
    files,
    fixed: { 'src/[id].js': "a('b')\n" },
    call: ['prettier', '--check', '--no-semi', '--tab-width', '4', '--single-quote', 'src'],
  },
  format: { files, formatted: { 'src/[id].js': 'a("b");\n' } },
};
