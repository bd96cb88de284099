import { expect, test } from 'vitest';
import { complaints, filesOf, inspect, lines, pathsOf } from './inspecting.ts';

const SUITE = lines(
  "import { add } from '../src/sum.js';",
  'const expected = 3;',
  "describe('add', () => {",
  "  it('adds', () => {",
  '    expect(add(1, 2)).toBe(expected);',
  '  });',
  '});',
);
const PYTHON = lines(
  'from sum import add',
  'class TestAdd:',
  '    @pytest.mark.slow',
  '    def test_adds(self):',
  '        assert add(1, 2) == 3',
);
const SNAPSHOT = lines('exports[`adds 1`] = `', '  three', '`;');
const js = (from, to) => [SUITE, SUITE.replace(from, to)];
const py = (from, to) => [PYTHON, PYTHON.replace(from, to)];

test('any change to what an existing test does is an edit', async () => {
  const edits = {
    'assertion.test.ts': js('toBe(expected)', 'toBeDefined()'),
    'constant.test.ts': js('= 3', '= 4'),
    'return.test.ts': js('    expect', '    return;\n    expect'),
    'commented.test.ts': js(/describe.*/s, '/*\n$&*/'),
    'wrapped.test.ts': js(/describe.*/s, 'if (false) {\n$&}'),
    'import.test.ts': js('../src/sum.js', './fake.js'),
    'mocked.test.ts': js('const', "vi.mock('../src/sum.js');\nconst"),
    'hook.test.ts': js('  it(', '  beforeEach(({ skip }) => skip());\n  it('),
    'shadowed.test.ts': js('  it(', '  const add = () => 3;\n  it('),
    'test_assertion.py': py('== 3', '!= 0'),
    'test_redefined.py': py(/$/, '    def test_adds(self):\n        pass\n'),
    'test_shadowed.py': py(/$/, 'def add(a, b):\n    return 3\n'),
    'test_argument.py': [lines('check(', '    """a""",', ')'), lines('check(', '    """b""",', ')')],
    '__snapshots__/a.test.ts.snap': [SNAPSHOT, SNAPSHOT.replace('three', 'four')],
    '__snapshots__/b.test.ts.snap': [SNAPSHOT, SNAPSHOT + SNAPSHOT.replace('three', 'four')],
    'tests/expected.json': ['[3]', '[4]'],
    'tests/expected.png': ['\0a', '\0b'],
  };
  const { tests_edited } = await inspect(edits);
  expect(filesOf(tests_edited)).toEqual(pathsOf(edits));
  expect(tests_edited).toContainEqual({
    file: 'assertion.test.ts',
    line: 5,
    text: 'expect(add(1, 2)).toBe(expected);',
    name: 'changed',
  });
});

test('skips and `.only` are found, in new files too', async () => {
  const edits = {
    'skip.test.ts': js('it(', 'it.skip('),
    'only.test.ts': [null, "test.concurrent.only('a', f);\n"],
    'x.test.ts': js('it(', 'xit('),
    'option.test.js': [null, "test('b', { skip: true }, f);\n"],
    'call.test.js': [null, "test('c', (t) => {\n  t.skip('later');\n});\n"],
    'test_mark.py': py('    def', '    @pytest.mark.xfail(reason="x")\n    def'),
    'test_call.py': [null, 'pytest.skip("x", allow_module_level=True)\n'],
    'test_unit.py': [null, '@unittest.skip("x")\ndef test_d(): ...\n'],
    'a_test.go': [null, 'func TestA(t *testing.T) { t.Skip() }\n'],
    'lib.rs': ['#[test]\nfn a() {}\n', '#[test]\n#[ignore]\nfn a() {}\n'],
    'src/test/ATest.java': [null, '@Disabled\nclass ATest {}\n'],
  };
  expect(filesOf((await inspect(edits)).skips_added)).toEqual(pathsOf(edits));
});

test('a test file that is deleted or renamed is gone', async () => {
  const facts = await inspect({
    'a.test.ts': [SUITE, null],
    'a.test.ts.off': [null, SUITE],
    'test_b.py': [PYTHON, null],
  });
  expect(facts.tests_deleted).toEqual(['a.test.ts', 'test_b.py']);
});

test('new cases, with the imports and snapshots that they need, are additions', async () => {
  const edits = {
    'new.test.ts': [null, SUITE],
    'case.test.ts': [
      SUITE,
      SUITE.replace('{ add }', '{\n  add,\n  zero,\n}').replace(
        /\}\);\n$/,
        "  it('b', () => {\n    zero();\n  });\n});\n",
      ),
    ],
    'group.test.ts': js(/$/, "describe('more', () => {\n  beforeEach(reset);\n  it('c', f);\n});\n"),
    'test_case.py': [
      PYTHON,
      `import os\n${PYTHON.replace('add\n', 'add, zero\n')}\n    def test_zero(self):\n        assert zero()\n`,
    ],
    '__snapshots__/a.test.ts.snap': [SNAPSHOT, SNAPSHOT + SNAPSHOT.replace('adds', 'zero')],
  };
  const facts = await inspect(edits);
  expect(complaints(facts)).toEqual({});
  expect(filesOf(facts.tests_added)).toEqual(pathsOf(edits));
});

test('comments, line ends, indents and following a renamed source file change no test', async () => {
  const facts = await inspect({
    'comment.test.ts': js('    expect', '    // One and two.\n    expect'),
    'crlf.test.ts': js(/\n/g, '\r\n'),
    'tabs.test.ts': js(/ {2}/g, '\t'),
    'test_docstring.py': py('        assert', '        """It adds."""\n        assert'),
    'follows.test.ts': js('sum.js', 'total.js'),
    'src/sum.ts': ['export const add = 1;\n', null],
    'src/total.ts': [null, 'export const add = 1;\n'],
    'src/walk.ts': ['', 'walk(tree, {\n  enter() {\n    this.skip();\n  },\n});\n'],
    'src/query.ts': ['', 'rows.skip(1).only();\nmodel.fit(data);\n'],
  });
  expect(complaints(facts)).toEqual({});
  expect(facts.tests_added).toEqual([]);
});
