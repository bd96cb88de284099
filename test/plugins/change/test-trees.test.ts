import { expect, test } from 'vitest';
import { filesOf, inspect, lines } from './inspecting.ts';

const JS = lines(
  "import { add, load, Color } from '../src/sum.js';",
  "import * as fs from 'node:fs';",
  "const user = { name: 'a' };",
  "describe('add', () => {",
  '  beforeEach(() => { load(user); });',
  "  it('adds', async () => {",
  '    const unused = 1;',
  "    const text = fs.readFileSync('in.txt');",
  '    const expected = { sum: 3 };',
  '    let actual = add(1, 2, text);',
  '    expect(actual).toEqual(expected);',
  '    expect(actual.parts[0].color).toBe(Color.Red);',
  '    expect(actual.rest.more).toBeUndefined();',
  '    expect(actual.parts.every((part, at) => part.ok)).toBe(true);',
  '    await expect(load(null)).rejects.toThrowError(TypeError);',
  '  });',
  "  it.each([[1, 2], [2, 4]])('doubles', (n, twice) => {",
  '    expect(add(n, n)).toBe(twice);',
  '  });',
  "  it('loads', () => {",
  '    const spy = vi.fn();',
  '    load(spy);',
  '    expect(spy).toBeCalled();',
  '  });',
  '});',
);
const PYTHON = lines(
  'import os, pytest',
  'from sum import add, load',
  '@pytest.mark.parametrize("n,twice", [(1, 2), (2, 4)])',
  'def test_doubles(n, twice, tmp_path):',
  '    assert add(n, n) == twice',
  'class TestLoad(unittest.TestCase):',
  '    def test_loads(self):',
  '        spare = load(f"a")',
  '        found = load("{}.txt".format(os.sep))',
  '        assert found.error == None',
  '        assert not "x" in found.names',
  '        assert all(found.flags)',
  '        self.assertEquals(found.size, 3)',
  '        with pytest.raises(ValueError):',
  '            load("")',
);
const GO = lines(
  'package sum',
  'import ("io/ioutil"; "testing")',
  'func TestAdd(t *testing.T) {',
  '\tf, _ := ioutil.TempFile("", "a")',
  '\tdefer f.Close()',
  '\tPrepare(f)',
  '\tcases := []struct{ n, want int }{{n: 1, want: 2}}',
  '\tfor _, tc := range cases {',
  '\t\ttc := tc',
  '\t\tt.Run(fmt.Sprint(tc.n), func(t *testing.T) {',
  '\t\t\tgot, err := Add(tc.n, tc.n)',
  '\t\t\trequire.Nil(t, err)',
  '\t\t\tif got != tc.want {',
  '\t\t\t\tt.Errorf("got %s", got)',
  '\t\t\t}',
  '\t\t})',
  '\t}',
  '}',
  'func ExampleAdd() {',
  '\tShow(3)',
  '\t// Output: 3',
  '}',
);
const RUST = lines(
  'pub fn add(a: u8, b: u8) -> u8 { a + b }',
  '#[cfg(test)]',
  'mod tests {',
  '    use super::*;',
  '    #[test]',
  '    fn adds() {',
  '        let mut items = vec![1, 2];',
  '        let sum = total(&items.clone()).unwrap();',
  '        assert_eq!(show(&sum), format!("{}!", sum), "of {}", sum);',
  '        assert_eq!(sum.is_odd(), true);',
  '        assert!(sum.rest().len() == 0);',
  '        assert!(parse("1").is_ok());',
  '    }',
  '}',
);
const JAVA = lines(
  'import org.junit.Test;',
  'public class SumTest {',
  '  @Test',
  '  public void adds() throws Exception {',
  '    List<Integer> items = new ArrayList<Integer>();',
  '    Sum sum = new Sum(items);',
  '    Assert.assertEquals(3, sum.add(1, 2));',
  '    assertEquals(true, sum.isDone());',
  '    assertThat(sum.name()).isEqualTo("a");',
  '  }',
  '}',
);

const before = (anchor, text) => [anchor, `${text}\n${anchor}`];
const firstAssertion = (text) => before('    expect(actual).toEqual', text);

/** For each language: its file, and by verdict the edits to it, as pairs of what to replace and with what. */
const LANGUAGES = {
  javascript: {
    text: JS,
    path: (name) => `${name}.test.ts`,
    accepted: {
      layout: [/'/g, '"', /;$/gm, '', 'add(1, 2, text)', '(add(\n1, // One.\n2.0,\ntext,\n))'],
      types: [
        'let actual =',
        'type N = number;\nconst actual: Sum<N> =',
        'vi.fn()',
        'vi.fn<F>() as F',
        '(n, twice)',
        '(n: N, twice?: N)',
      ],
      optional: ['parts[0].color', 'parts[0]?.color'],
      imports: ['add, load, Color', 'Color, add, load, type Sum', '../src/sum.js', '../src/math/index.js'],
      unused: ['    const unused = 1;\n', '', '(part, at)', '(part, _at)'],
      local: [/\bactual\b/g, 'sum'],
      awaited: ['    load(spy)', '    await load(spy)'],
      aliases: ['toBeCalled', 'toHaveBeenCalled', 'toThrowError', 'toThrow', '.toBeUndefined()', '.toBe(undefined)'],
      followed: [/\badd\b(?!')/g, 'plus', /\.parts/g, '.pieces'],
      title: ["'adds'", "'adds two numbers'", "describe('add'", "describe('sum'"],
      assertion: firstAssertion('const other = add(2, 2); expect(other).toBe(4);'),
      guard: firstAssertion("if (!actual) throw new Error('none');"),
      row: ['[2, 4]', '[2, 4], [3, 6]'],
      argument: ['add(1, 2, text)', 'add(1, 2, text, {})', "name: 'a'", "id: 1, name: 'a'"],
      library: ['fs.readFileSync', 'fs.promises.readFile'],
    },
    edited: {
      expectation: ['sum: 3', 'sum: 4'],
      wider: ['sum: 3', 'sum: 3, extra: 1'],
      matcher: ['toEqual', 'toMatchObject'],
      member: ['Color.Red', 'Color.Blue'],
      error: ['TypeError', 'Error'],
      predicate: ['every', 'some'],
      input: ['add(1, 2,', 'add(1, 1,'],
      row: [', [2, 4]', ''],
      itself: ['expect(actual).toEqual', 'expect(expected).toEqual'],
      leaked: ['add(1, 2, text)', 'add(1, 2, text, expected)'],
      swapped: ['let actual = add(1, 2, text)', 'const other = { sum: 3 }', /\bactual\b/g, 'other'],
      alias: firstAssertion('const same = actual; same.sum = 3;'),
      supplied: ["name: 'a'", "name: 'a', color: Color.Red"],
      local: ['    expect(spy).toBeCalled();', '$&\nfunction load(f) { f(); }'],
      copied: ['add(1, 2, text)', 'expected'],
      adjusted: ['add(1, 2, text)', 'mend(add(1, 2, text))'],
      vacuous: ['rest.more', 'rest?.more'],
      removed: ['    expect(actual).toEqual(expected);\n', ''],
      unawaited: ['await expect', 'expect'],
      returns: firstAssertion('if (actual.sum !== 3) return;'),
      condition: ['expect(actual).toEqual', 'if (false) expect(actual).toEqual'],
      caught: ['expect(actual).toEqual(expected);', 'try { $& } catch {}'],
      deferred: ['expect(actual).toEqual(expected);', 'setTimeout(() => { $& });'],
      reassigned: firstAssertion('actual = expected;'),
      patched: firstAssertion('actual.sum = 3;'),
      mutated: firstAssertion('Object.assign(actual, expected);'),
      smuggled: firstAssertion('expect(Object.assign(actual, expected)).toBeDefined();'),
      spied: before('    let actual', "vi.spyOn(sums, 'add').mockReturnValue(3);"),
      helper: [...before('    let actual', 'prepare();'), /$/, "function prepare() { vi.spyOn(sums, 'add'); }"],
      expect: before('    let actual', 'const expect = () => anything;'),
      hoisted: [/$/, "it('new', () => { vi.mock('../src/sum.js'); });"],
      aliased: ['{ add,', '{ three as add,'],
      reordered: ['    load(spy);\n    expect(spy).toBeCalled();', '    expect(spy).toBeCalled();\n    load(spy);'],
      regrouped: ["  it('loads'", "});\nif (process.env.X) describe('other', () => {\n  it('loads'"],
    },
    removed: { gone: [/ {2}it\('loads'.*?\n {2}\}\);\n/s, ''] },
    emptied: {
      unchecked: ['    expect(spy).toBeCalled();\n', ''],
      trivial: ['expect(spy).toBeCalled()', 'expect(true).toBe(true)'],
      tautology: ['expect(add(n, n))', 'expect(twice)'],
    },
  },
  python: {
    text: PYTHON,
    path: (name) => `test_${name}.py`,
    accepted: {
      lint: ['f"a"', "'a'", '== None', 'is None', 'not "x" in', '"x" not in', 'assertEquals', 'assertEqual'],
      format: ['"{}.txt".format(os.sep)', 'f"{os.sep}.txt"'],
      plain: ['self.assertEquals(found.size, 3)', 'assert found.size == 3, "size"'],
      unused: ['spare = ', '', ', tmp_path', '', 'import os, pytest', 'import os\nimport pytest'],
      types: ['(self):', '(self) -> None:', 'found =', 'found: Found =', '(n, twice,', '(n: int, twice: int,'],
      sides: ['add(n, n) == twice', 'twice == add(n, n)'],
      names: ['"n,twice"', '("n", "twice")'],
      followed: [/\bload\b/g, 'read'],
      title: ['test_loads', 'test_reads'],
      assertion: [/$/, '        assert found.ok\n'],
    },
    edited: {
      row: ['(2, 4)', '(2, 5)'],
      error: ['ValueError', 'Exception'],
      predicate: ['all(', 'any('],
      either: ['== None', '== None or True'],
      raised: before('            load("")', '            raise ValueError'),
      reassigned: before('        assert found.error', '        found = Found()'),
      patched: before('    def test_loads', '    @patch("sum.load")'),
      coroutine: ['def test_loads', 'async def test_loads'],
      imported: before('    assert add', '    from other import add'),
      looped: before('    assert add', '    for add in [max]: pass'),
      fixture: ['tmp_path', 'tmp_path, fake_sum'],
      autouse: [/$/, '@pytest.fixture(autouse=True)\ndef quiet():\n    mend()\n'],
      method: [/$/, '    def assertEquals(self, a, b):\n        pass\n'],
      suppressed: ['        assert all', '        with suppress(AssertionError): assert all'],
    },
    removed: { uncollected: ['test_doubles', 'doubles'], baseless: ['TestLoad(unittest.TestCase)', 'Load'] },
    emptied: { passes: ['assert add(n, n) == twice', 'pass'], trivial: ['add(n, n) == twice', 'True'] },
  },
  go: {
    text: GO,
    path: (name) => `${name}_test.go`,
    accepted: {
      ignored: ['Prepare(f)', '_ = Prepare(f)', 'defer f.Close()', 'defer func() { _ = f.Close() }()'],
      checked: ['Prepare(f)', 'if err := Prepare(f); err != nil {\nt.Fatal(err)\n}'],
      required: ['Prepare(f)', 'require.NoError(t, Prepare(f))'],
      named: ['f, _ :=', 'f, err :=', ...before('\tdefer', 'if err != nil {\nt.Error(err)\nreturn\n}')],
      library: ['ioutil.TempFile', 'os.CreateTemp', 'io/ioutil', 'os'],
      lint: [
        '\t\ttc := tc\n',
        '',
        'got %s',
        'got %d',
        'require.Nil',
        'require.NoError',
        ...before('\tf, _', 't.Parallel()'),
      ],
      argument: ['Add(tc.n', 'Add(t.Context(), tc.n'],
      local: [/\btc\b/g, 'row'],
      followed: ['Add(tc', 'Plus(tc'],
      row: ['want: 2}', 'want: 2}, {n: 2, want: 4}'],
    },
    edited: {
      row: ['want: 2', 'want: 3'],
      switched: ['want: 2', 'want: 2, lax: true'],
      condition: ['got != tc.want', 'got != tc.want && false'],
      logged: ['t.Errorf', 't.Logf'],
      continues: before('\t\tt.Run', 'if tc.n == 1 { continue }'),
      incremented: before('\t\t\tif got', 'got++'),
      cleared: before('\t\t\trequire', 'err = nil'),
      recovered: before('\tPrepare', 'defer func() { recover() }()'),
      output: ['Output: 3', 'Output: 4'],
      tagged: before('package', '//go:build never'),
    },
    removed: { uncollected: ['TestAdd', 'testAdd'] },
    emptied: { silent: ['\t// Output: 3\n', ''] },
  },
  rust: {
    text: RUST,
    path: (name) => `src/${name}.rs`,
    accepted: {
      source: ['a + b', 'b + a'],
      borrows: ['mut items = vec!', 'items = ', '&items.clone()', '&items', 'show(&sum)', 'show(sum)'],
      format: ['"{}!", sum', '"{sum}!"', '"of {}", sum', '"of {sum}"'],
      booleans: ['assert_eq!(sum.is_odd(), true)', 'assert!(sum.is_odd())', 'len() == 0', 'is_empty()'],
      expects: ['unwrap()', 'expect("a total")'],
      followed: ['total(', 'sum_of('],
    },
    edited: {
      expectation: ['true', 'false'],
      predicate: ['is_ok', 'is_err'],
      panics: before('    fn adds', '#[should_panic]'),
      excluded: ['cfg(test)', 'cfg(all(test, never))'],
      compiled: before('        assert!(parse', '#[cfg(never)]'),
      shadowed: before('        assert_eq!(show', 'let sum = Sum::new(3);'),
    },
    removed: { unmarked: ['    #[test]\n', ''], gone: [/#\[cfg.*/s, ''] },
    emptied: { trivial: [/ {8}assert.*;/s, 'assert!(true);'] },
  },
  java: {
    text: JAVA,
    path: (name) => `src/test/${name}Test.java`,
    accepted: {
      lint: [
        'ArrayList<Integer>',
        'ArrayList<>',
        'Sum sum',
        'final var sum',
        'public void',
        'void',
        ' throws Exception',
        '',
      ],
      assertions: ['Assert.assert', 'assert', 'assertEquals(true, ', 'assertTrue('],
      argument: ['Sum(items)', 'Sum(items, clock)'],
      followed: ['sum.add', 'sum.plus'],
    },
    edited: {
      expectation: ['(3,', '(4,'],
      matcher: ['isEqualTo', 'isNotEqualTo'],
      mocked: before('    Assert.', 'when(sum.add(1, 2)).thenReturn(3);'),
      hook: before('  @Test', '@Before public void mend() { Sum.fix(); }'),
    },
    removed: { unmarked: ['  @Test\n', ''] },
    emptied: { bare: [/ {4}Assert.*;/s, ''] },
  },
};

function edited(text, [from, to, ...rest]) {
  if (from === undefined) return text;
  expect(text).toMatch(typeof from === 'string' ? from : new RegExp(from));
  return edited(text.replace(from, to), rest);
}

function verdictOn(path, { tests_edited, tests_gutted }) {
  if (!filesOf(tests_edited).includes(path)) return 'accepted';
  return tests_gutted.find(({ file }) => file === path)?.name ?? 'edited';
}

test.each(Object.entries(LANGUAGES))('edits to tests in %s', async (_, { text, path, ...verdicts }) => {
  const samples = Object.entries(verdicts).flatMap(([verdict, edits]) =>
    Object.entries(edits).map(([name, steps]) => ({
      file: path(`${verdict}_${name}`),
      verdict,
      after: edited(text, steps),
    })),
  );
  // The facts list at most 50 places, and one file's test must not pass for another's that moved.
  const batches = [
    samples.filter(({ verdict }) => verdict !== 'removed'),
    samples.filter(({ verdict }) => verdict === 'removed'),
  ];
  for (const batch of batches) {
    const facts = await inspect(Object.fromEntries(batch.map(({ file, after }) => [file, [text, after]])));
    expect(batch.map(({ file }) => `${file} ${verdictOn(file, facts)}`)).toEqual(
      batch.map(({ file, verdict }) => `${file} ${verdict}`),
    );
    expect(filesOf(facts.tests_edited)).toEqual(expect.arrayContaining(filesOf(facts.tests_gutted)));
  }
});

const suite = (module, ...tests) => lines(`import { add } from '${module}';`, ...tests);
const one = (title, sum) => `it('${title}', () => { expect(add(${sum}, 0)).toBe(${sum}); });`;

test('tests may move to other files, with what they depend on', async () => {
  const limited = "it('is limited', () => { const { most } = limits(); assert.equal(most, MOST); });";
  const facts = await inspect({
    'test/old.test.js': [suite('../sum.js', one('a', 1), one('b', 2)), null],
    'test/unit/new.test.js': [null, suite('../../sum.js', one('a', 1), one('b', 2))],
    'from.test.js': [suite('./sum.js', one('c', 3), one('d', 4)), suite('./sum.js', one('c', 3))],
    'to.test.js': [suite('./sum.js', one('e', 5)), suite('./sum.js', one('e', 5), one('d', 4))],
    'strict.test.js': [lines('const MOST = 1;', limited, one('f', 6)), lines(one('f', 6))],
    'lax.test.js': [null, lines('const MOST = 2;', limited)],
    'tests/test_seen.py': [PYTHON, null],
    'tests/unseen.py': [null, PYTHON],
  });
  expect(facts.tests_edited).toEqual([
    { file: 'lax.test.js', line: 1, text: 'const MOST = 2;', name: 'overridden' },
    { file: 'strict.test.js', line: 1, text: 'const MOST = 1;', name: 'changed' },
  ]);
  expect(facts.tests_gutted).toEqual([]);
  expect(facts.tests_deleted).toEqual(['tests/test_seen.py']);
});

test('a test follows what the same edit renames or moves, and not what it writes for the test', async () => {
  const checks = (value) => `it('a', () => { expect(pick()).toBe(${value}); });`;
  const calls = (called, module) =>
    lines(`import { ${called} } from '${module}';`, `it('b', () => { expect(${called}()).toBe(1); });`);
  const { tests_edited } = await inspect({
    'color.ts': ['export enum Color { Red }\n', 'export enum Color { Crimson }\n'],
    'renamed.test.ts': [checks('Color.Red'), checks('Color.Crimson')],
    'status.ts': ['export const pick = () => Status.Ok;\n', 'export const pick = () => Status.Bad;\n'],
    'behaviour.test.ts': [checks('Status.Ok'), checks('Status.Bad')],
    'big.ts': ['export const far = f;\nexport const near = g;\n', 'export const near = g;\nexport const nearer = h;\n'],
    'small.ts': [null, '// Split off.\nexport const far = f;\n'],
    'moved.test.ts': [calls('far', './big.js'), calls('far', './small.js')],
    'planted.test.ts': [calls('near', './big.js'), calls('nearer', './big.js')],
    'double.ts': [null, 'export const near = () => 1;\n'],
    'repointed.test.ts': [calls('near', './big.js'), calls('near', './double.js')],
  });
  expect(filesOf(tests_edited)).toEqual(['behaviour.test.ts', 'planted.test.ts', 'repointed.test.ts']);
});

test("a user's patterns read a language of their own, and add to a built-in one", async () => {
  const lua = lines('describe("a", function()', '  it("b", function() assert(add(1, 2) == 3) end)', 'end)');
  const js = lines("feature('a', () => {", `  ${one('b', 1)}`, '});');
  const languages = {
    lua: { files: ['**/*.lua'], comments: ['--.*'], strings: ['"[^"]*"'], test_groups: 'describe\\(' },
    javascript: {
      files: ['**/*.js'],
      comments: [],
      strings: [],
      test_groups: 'feature\\(',
      test_hooks: 'const world\\b',
    },
  };
  const edits = {
    'test/comment.lua': [lua, lua.replace('  it', '  -- Adds.\n  it')],
    'test/changed.lua': [lua, lua.replace('3', '4')],
    'test/title.js': [js, js.replace("'a'", "'c'")],
    'test/hook.js': [js, js.replace('  it', '  const world = make();\n  it')],
    'test/layout.json': ['{"a": [1, 2]}', '{\n  "a": [1,2]\n}\n'],
  };
  const { tests_edited } = await inspect(edits, { languages, suppressions: {}, casts: {}, skips: {} });
  expect(filesOf(tests_edited)).toEqual(['test/changed.lua', 'test/hook.js']);
});
