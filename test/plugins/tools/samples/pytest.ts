export default {
  programs: ['pytest'],
  files: { 'pytest.ini': '[pytest]\n' },
  clean: { 'test_a.py': 'def test_a(): pass\n' },
  findings: {
    files: {
      'test_a.py': `import pytest
class TestK:
    def test_a(self): assert 1 == 2
def test_b(): pass
@pytest.mark.skip
def test_c(): pass
`,
      'test_b.py': '\nimport absent\n',
    },
    expected: ['collection test_b.py:2', 'test test_a.py:3'],
    tests: ['failed TestK::test_a', 'passed test_b', 'skipped test_c'],
  },
  calls: [['pytest', '-xqq', '-rxXs', '--tb=no', '--stepwise', '--junitxml=report.xml']],
  log: ['pytest', '--continue-on-collection-errors'],
  syntax: { files: { 'test_a.py': 'x = = 1\n' }, expected: ['collection test_a.py:1'] },
  nothing: { files: {} },
};
