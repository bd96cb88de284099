const tests = (...lines) => `package a\n\nimport "testing"\n\n${lines.join('\n')}\n`;

export default {
  programs: ['go'],
  files: { 'go.mod': 'module x\n\ngo 1.21\n' },
  clean: { 'a_test.go': tests('func TestA(t *testing.T) {}') },
  findings: {
    files: {
      'a/a_test.go': tests(
        'func TestA(t *testing.T) {',
        '\tt.Run("good", func(t *testing.T) {})',
        '\tt.Run("bad", func(t *testing.T) { t.Error("no") })',
        '}',
        'func TestB(t *testing.T) { t.Fail() }',
        'func TestC(t *testing.T) { t.Skip() }',
      ),
    },
    expected: ['test a/a_test.go:7', 'test a/a_test.go:9'],
    tests: [
      'failed x/a TestA',
      'failed x/a TestA/bad',
      'failed x/a TestB',
      'passed x/a TestA/good',
      'skipped x/a TestC',
    ],
  },
  calls: [['go', 'test', '-failfast', '-v', './...', '-run', 'Test', '-coverprofile=c.out']],
  syntax: { files: { 'a_test.go': 'package a\n\nvar A = = 1\n' }, expected: ['syntax a_test.go:3'] },
  nothing: { files: { 'a_test.go': tests('func TestA(t *testing.T) { t.Skip() }'), 'b/b.go': 'package b\n' } },
};
