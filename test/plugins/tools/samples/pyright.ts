export default {
  programs: ['pyright'],
  files: { 'pyrightconfig.json': '{}' },
  clean: { 'a.py': 'x = 1\n' },
  findings: { files: { 'a.py': 'x: int = ""\n' }, expected: ['finding a.py:1 reportAssignmentType'] },
  calls: [['pyright', '--stats', 'a.py']],
  log: ['pyright'],
  syntax: { files: { 'a.py': 'x = = 1\n' }, expected: ['syntax a.py:1'] },
  nothing: { files: {} },
  warnings: {
    files: { 'a.py': '1 == 1\n' },
    call: ['pyright', '--warnings'],
    expected: ['finding a.py:1 reportUnusedExpression'],
  },
};
