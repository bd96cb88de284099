export default {
  programs: ['mypy'],
  files: { 'mypy.ini': '[mypy]\n' },
  clean: { 'a.py': 'x = 1\n' },
  findings: {
    files: { 'a.py': 'x: int = ""\nint([])\nreveal_type(x)\n' },
    expected: ['finding a.py:1 assignment', 'finding a.py:2 call-overload'],
  },
  calls: [['mypy', '--pretty', '--no-error-summary', '-O', 'json', '--linecount-report', 'out', '--cache-dir=c', '.']],
  log: ['mypy', '--pretty', '.'],
  syntax: { files: { 'a.py': 'x = = 1\n' }, expected: ['syntax a.py:1 syntax'] },
  nothing: { files: {} },
};
