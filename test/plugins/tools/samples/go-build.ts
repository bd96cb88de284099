export default {
  programs: ['go'],
  files: { 'go.mod': 'module x\n\ngo 1.21\n' },
  clean: { 'main.go': 'package main\n\nfunc main() {}\n' },
  findings: {
    files: {
      'a/a.go': 'package a\n\nvar A int = ""\n',
      'b/b.go': 'package b\n\nvar B = c\n',
      'main.go': 'package main\n\nfunc main() {}\n',
    },
    expected: ['finding a/a.go:3', 'finding b/b.go:3'],
  },
  calls: [
    ['go', 'build', '-v', '-x', '-json', '-gcflags', '-N -l', '-o', 'bin/', './...'],
    ['go', '-C', 'a', 'build', '../...'],
  ],
  log: ['go', 'build', './...'],
  syntax: { files: { 'a.go': 'package a\n\nvar A = = 1\n' }, expected: ['syntax a.go:3'] },
  nothing: { files: {} },
};
