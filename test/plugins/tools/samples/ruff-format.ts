const files = { 'a.py': 'x=1\n', 'b c.py': 'y=1\n' };

export default {
  programs: ['ruff'],
  files: { 'ruff.toml': '[format]\n' },
  clean: { 'a.py': 'x = 1\n' },
  findings: { files, expected: ['finding a.py:0 format', 'finding b c.py:0 format'] },
  calls: [
    ['ruff', 'format'],
    ['ruff', 'format', '--diff', '-q', '--output-format=github', '.'],
  ],
  log: ['ruff', 'format', '--check', '--no-cache'],
  syntax: { files: { 'a.py': 'x = = 1\n' }, expected: ['syntax a.py:1 invalid-syntax'] },
  nothing: { files: { 'ruff.toml': 'format.exclude = ["*"]\n', 'a.py': '' } },
  fix: { files, fixed: { 'a.py': 'x = 1\n' } },
  format: { files, formatted: { 'b c.py': 'y = 1\n' } },
};
