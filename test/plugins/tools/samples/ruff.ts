export default {
  programs: ['ruff'],
  files: { 'ruff.toml': 'lint.select = ["F"]\n' },
  clean: { 'a.py': 'x = 1\n' },
  findings: { files: { 'a.py': 'import os\ny\n' }, expected: ['finding a.py:1 F401', 'finding a.py:2 F821'] },
  calls: [['ruff', 'check', '--fix', '--exit-zero', '--output-format=github', '-q', '.']],
  log: ['ruff', 'check', '--no-cache'],
  syntax: { files: { 'a.py': 'x = = 1\n' }, expected: ['syntax a.py:1 invalid-syntax'] },
  nothing: { files: { 'ruff.toml': 'exclude = ["*"]\n', 'a.py': '' } },
};
