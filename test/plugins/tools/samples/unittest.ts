const CLASS = 'import unittest\nclass T(unittest.TestCase):\n';

export default {
  programs: ['python3'],
  clean: { 'test_a.py': `${CLASS}    def test_a(self): pass\n` },
  findings: {
    files: {
      'test_a.py': `${CLASS}    def test_a(self):
        for i in (1, 2):
            with self.subTest(i=i): self.assertEqual(i, 3)
    def test_b(self): pass
    @unittest.skip("later")
    def test_c(self): pass
class U(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise KeyError("x")
    def test_d(self): pass
`,
      'test_b.py': '\nimport absent\n',
    },
    expected: ['collection test_b.py:2', 'test test_a.py:11', 'test test_a.py:5'],
    tests: ['failed test_a.T.test_a', 'passed test_a.T.test_b', 'skipped test_a.T.test_c', 'skipped test_a.U.test_d'],
  },
  calls: [
    ['python3', '-m', 'unittest', 'discover', '-s', '.', '-vfb'],
    ['python3', '-m', 'unittest', '-q', 'test_a.py', 'test_b'],
  ],
  log: ['python3', '-m', 'unittest'],
  syntax: { files: { 'test_a.py': 'x = = 1\n' }, expected: ['collection test_a.py:1'] },
  nothing: { files: {} },
};
