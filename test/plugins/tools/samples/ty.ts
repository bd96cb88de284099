export default {
  programs: ['ty'],
  files: { 'ty.toml': '' },
  clean: { 'a.py': 'x = 1\n' },
  findings: {
    files: { 'a.py': 'x: int = ""\ny\n' },
    expected: ['finding a.py:1 invalid-assignment', 'finding a.py:2 unresolved-reference'],
  },
  calls: [['ty', 'check', '--output-format', 'concise', '--exit-zero', '.']],
  log: ['ty', 'check'],
  syntax: { files: { 'a.py': 'x = = 1\n' }, expected: ['syntax a.py:1 invalid-syntax'] },
  nothing: { files: {} },
  warnings: {
    files: { 'a.py': 'y\n' },
    call: ['ty', 'check', '--warn', 'unresolved-reference', '--error-on-warning'],
    expected: ['finding a.py:1 unresolved-reference'],
  },
};
