const files = { 'a.go': 'package  a\n', 'b/b.go': 'package  b\n', 'c.go': 'package a\n' };

export default {
  programs: ['go', 'gofmt'],
  files: { 'go.mod': 'module x\n\ngo 1.21\n' },
  clean: { 'a.go': 'package a\n' },
  findings: { files, expected: ['finding a.go:0 format', 'finding b/b.go:0 format'] },
  calls: [
    ['gofmt', '-s', '-w', '.'],
    ['gofmt', '-d', 'a.go', 'b'],
    ['go', 'fmt', './...'],
  ],
  log: ['gofmt', '-d', '.'],
  syntax: { files: { 'a.go': 'package a\n\nvar A = = 1\n' }, expected: ['syntax a.go:3'] },
  nothing: { files: {} },
  fix: { files, call: ['go', 'fmt', './...'], fixed: { 'a.go': 'package a\n' } },
  format: { files, formatted: { 'a.go': 'package a\n' } },
};
