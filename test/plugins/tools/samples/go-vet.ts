const selfAssigning = (name) => `package a\n\n// é\nfunc ${name}(i int) int {\n\ti = i\n\treturn i\n}\n`;
const layout = (name, text) => `package a\n\nimport "time"\n\n// é\nvar ${name} = time.Now().Format("${text}")\n`;

export default {
  programs: ['go'],
  files: { 'go.mod': 'module x\n\ngo 1.21\n' },
  clean: { 'a.go': 'package a\n' },
  findings: {
    files: {
      'a/a.go': selfAssigning('A'),
      'a/a_test.go': 'package a\n',
      'b/b.go': 'package b\n\nvar B = string(len(""))\n',
    },
    expected: ['finding a/a.go:5 assign', 'finding b/b.go:3 stringintconv'],
  },
  calls: [['go', 'vet', '-fix', '-c', '2', '-tags', 'x', './...']],
  log: ['go', 'vet', '-json', './...'],
  syntax: { files: { 'a.go': 'package a\n\nvar A = = 1\n' }, expected: ['syntax a.go:3'] },
  nothing: { files: {} },
  fix: {
    files: { 'a.go': layout('A', '2006-02-01'), 'b.go': layout('B', '2006-02-01') },
    fixed: { 'a.go': layout('A', '2006-01-02') },
  },
};
