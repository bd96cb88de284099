import { expect, test } from 'vitest';
import { filesOf, inspect, lines, same } from './inspecting.ts';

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
      stricter: ['toEqual', 'toStrictEqual', 'toBeCalled()', 'toHaveBeenCalledOnce()'],
    },
    edited: {
      expectation: ['sum: 3', 'sum: 4'],
      wider: ['sum: 3', 'sum: 3, extra: 1'],
      matcher: ['toEqual', 'toMatchObject'],
      never: ['toBeCalled()', 'toBeCalledTimes(0)'],
      anyError: ['(TypeError)', '()'],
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
      stricter: ['(ValueError)', '(ValueError, match="empty")'],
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

const js = (body) => `it('a', async () => {\n${body}\n});\n`;
const served = (routes) =>
  `${routes}\n${js("expect(await app.request('/api/old')).toEqual({ ok: 1 })")}${routes.includes('/b') ? js("check(app.request('/b', '/c'))") : ''}`;
const acting = (body) => `import { act } from 'react';\n${js(`${body}\ncheck(1)`)}`;
const py = (body) => `def test_a():\n    ${body.replaceAll('\n', '\n    ')}\n`;
const abovePy = (top) => `${top}\n${py('a: A = f()\nassert isinstance(a, B)')}`;
const go = (body, top = '') => `${top}\npackage a\nfunc TestA(t *testing.T) {\n${body}\n}\n`;
const tagged = (top) => go('require.True(t, ok())', `${top}\n`);
const table = (row) =>
  go(
    `rows := []struct{ name, in string }{{${row}}}\nfor _, c := range rows { t.Run(c.name, func(t *T) { check(c.in) }) }`,
  );
const rust = (body) => `#[test]\nfn a() {\n${body}\n}\n`;
const java = (body) => `class ATest {\n@Test void a() {\n${body}\n}\n}\n`;

/** What linters have one write, each beside a near miss: the old code, the same in other words, and something else. */
const REWRITES = [
  [
    'ts',
    js,
    'expect(f().a).toBe(1)',
    'const b = f(); if (!b) throw Error(); expect(b.a).toBe(1)',
    'const b = g(); expect(b.a).toBe(1)',
  ],
  [
    'ts',
    js,
    'c.add(); expect(c.n).toBe(0)',
    'c.add(); const n = c.n; expect(n).toBe(0)',
    'const n = c.n; c.add(); expect(n).toBe(0)',
  ],
  [
    'ts',
    js,
    'expect(f()).toBe(f()); g()',
    'const a = f(); expect(a).toBe(f()); g()',
    'const a = f(); expect(a).toBe(a); g()',
  ],
  ['py', py, 'assert f().a == 1', 'b = f()\nassert b\nassert b.a == 1', 'b = f()\nb.a = 1\nassert b.a == 1'],
  ['ts', js, 'let a; a = f(); expect(a).toBe(1)', 'const a = f(); expect(a).toBe(1)', 'const a = 1; expect(a).toBe(1)'],
  ['ts', js, 'while (f()) check(1)', 'while (f()) { check(1) }', 'while (f()) { break; check(1) }'],
  ['ts', js, 'a && check(!!b)', 'if (a) check(Boolean(b))', 'if (!a) check(Boolean(b))'],
  ['ts', js, 'use(async () => { return await f() })', 'use(async () => f())', 'use(async () => { f() })'],
  [
    'ts',
    js,
    'await new Promise((r) => wait(r))',
    'await new Promise((r) => { wait(r) })',
    'await new Promise((r) => { r() })',
  ],
  ['ts', js, 'check(mount({ a: 1 }))', 'check(mount(defineComponent({ a: 1 })))', 'check(mount(other({ a: 1 })))'],
  [
    'ts',
    js,
    'function h(a) { check(a) }\nfunction i() { check(b) }',
    'function i() { check(b) }',
    'function h(a) { check(a) }\ncheck(c)',
  ],
  [
    'py',
    py,
    'with pytest.raises(E): a.b',
    'with pytest.raises(E) as info: _ = a.b',
    'with pytest.raises(E): _ = a.b.c',
  ],
  ['py', py, 'assert f("a".encode("utf-8"))', 'assert f(b"a")', 'assert f("a".encode("utf-16"))'],
  [
    'py',
    py,
    'try: from a import b\nexcept E: from c import b\nassert b()',
    'from a import b\nassert b()',
    'from fake import b\nassert b()',
  ],
  ['go', go, 'for i, _ := range a { check(i) }', 'for i := range a { check(i) }', 'for _, i := range a { check(i) }'],
  [
    'go',
    go,
    'if strings.Index(a, b) == -1 { t.Fail() }',
    'if !strings.Contains(a, b) { t.Fail() }',
    'if strings.Contains(a, b) { t.Fail() }',
  ],
  ['go', go, 'w.WriteString(fmt.Sprintf("%d", a))', 'fmt.Fprintf(w, "%d", a)', 'fmt.Fprintf(w, "%x", a)'],
  ['go', table, 'name: "a", in: "b"', 'name: "c", in: "b"', 'name: "a", in: "c"'],
  ['go', (top) => go('check(1)') + top, 'type m struct{}\nfunc (m) F() {}', '', 'type m struct{}'],
  ['rs', rust, 'check(&a[..], u8::max_value());', 'check(&a, u8::MAX);', 'check(&a[1..], u8::MAX);'],
  ['java', java, 'check(new Runnable() { public void run() { f(); } });', 'check(() -> { f(); });', 'check(() -> {});'],
  ['ts', js, 'expect(await f()).toBe(1)', 'await expect(f()).resolves.toBe(1)', 'expect(f()).resolves.toBe(1)'],
  ['ts', js, 'expect(f()).resolves.toBe(1)', 'await expect(f()).resolves.toBe(1)', 'await expect(f()).rejects.toBe(1)'],
  ['ts', js, 'expect(f()).toBeTruthy()', 'expect(f()).toBe(true)', 'expect(f()).toBe(false)'],
  ['ts', js, 'expect(f).not.toThrow()', 'expect(f).not.toThrowError()', 'expect(f).not.toThrow(RangeError)'],
  ['ts', js, 'assertType<typeof a[0]>(b)', 'assertType<(typeof a)[0]>(b)', 'assertType<typeof a>(b)'],
  ['ts', js, 'expect(f()).toBe(1); View', 'expect(f()).toBe(1)', 'expect(f()).toBe(2)'],
  [
    'ts',
    js,
    'use(() => { if (a) return 1; else return 2 })',
    'use(() => { if (a) return 1; return 2 })',
    'use(() => 2)',
  ],
  ['py', py, 'assert f() == b"a" b"b"', 'assert f() == b"ab"', 'assert f() == "ab"'],
  ['py', py, 'assert 1 < f()', 'assert f() > 1', 'assert f() < 1'],
  ['py', py, 'if a:\n if b:\n  assert f()', 'if a and b:\n assert f()', 'if a and b and c:\n assert f()'],
  [
    'py',
    py,
    'f = open(p)\nassert g(f)\nf.close()',
    'with open(p) as f:\n assert g(f)',
    'with quiet(p) as f:\n assert g(f)',
  ],
  [
    'py',
    py,
    'with pytest.raises(Exception): f()',
    'with pytest.raises(KeyError): f()',
    'with pytest.raises(BaseException): f()',
  ],
  ['go', go, 'require.Equal(t, "", f())', 'require.Empty(t, f())', 'require.NotEmpty(t, f())'],
  ['go', go, 'assert.True(t, f() > 3)', 'require.Greater(t, f(), 3)', 'require.GreaterOrEqual(t, f(), 3)'],
  [
    'go',
    go,
    'assert.True(t, strings.Contains(f(), "a"))',
    'assert.Contains(t, f(), "a")',
    'assert.NotContains(t, f(), "a")',
  ],
  ['go', go, 'assert.JSONEq(t, "1", f())', 'require.JSONEq(t, "1", f())', 'require.JSONEq(t, "2", f())'],
  ['go', go, 'suite.Nil(f())', 'suite.Require().NoError(f())', 'suite.Require().Error(f())'],
  ['go', go, 'assert.Equal(3, f())', 'assert.Equal(0x3, f())', 'assert.Equal(4, f())'],
  ['go', go, 'if !(a && b) { t.Fail() }', 'if !a || !b { t.Fail() }', 'if !a && !b { t.Fail() }'],
  ['go', go, 'check(fmt.Sprintf("a%d", n))', 'check("a" + strconv.Itoa(n))', 'check("b" + strconv.Itoa(n))'],
  ['go', go, 'check("GET", 200)', 'check(http.MethodGet, http.StatusOK)', 'check(http.MethodGet, http.StatusFound)'],
  ['go', go, 'w.Write([]byte(s))', 'w.WriteString(s)', 'w.WriteString("")'],
  ['go', go, 'send(1)', 'utils.AssertEqual(t, nil, send(1))', 'utils.AssertEqual(t, nil, send(2))'],
  ['go', tagged, '// +build a,!b c', '//go:build (a && !b) || c\n// +build a,!b c', '//go:build d\n// +build a,!b c'],
  ['rs', rust, 'v.sort(); assert!(f(v));', 'v.sort_unstable(); assert!(f(v));', 'assert!(f(v));'],
  ['rs', rust, 'assert!(v.all(|a| f(a)));', 'assert!(v.all(f));', 'assert!(v.any(f));'],
  ['rs', rust, 'assert!(f().len() >= 1);', 'assert!(!f().is_empty());', 'assert!(f().is_empty());'],
  [
    'rs',
    rust,
    'check(format!("{}", a), std::u8::MAX);',
    'check(a.to_string(), u8::MAX);',
    'check(a.to_string(), u16::MAX);',
  ],
  ['rs', rust, 'check(a as u64);', 'check(u64::from(a));', 'check(u64::from(1));'],
  ['rs', rust, 'f().expect("a");', 'f().unwrap_or_else(|_| panic!("a"));', 'f().unwrap_or_else(|_| 1);'],
  ['rs', rust, 'write!(w, "a\\n");', 'writeln!(w, "a");', 'write!(w, "a");'],
  [
    'java',
    java,
    'P p = f(); check(p); p.close();',
    'try (P p = f()) { check(p); }',
    'try (P p = f()) { check(p); } catch (Error e) {}',
  ],
  ['java', java, 'assertTrue("m", f().equals(1));', 'assertEquals(1, f());', 'assertEquals(2, f());'],
  ['java', java, 'assertEquals(0, f().size());', 'assertTrue(f().isEmpty());', 'assertFalse(f().isEmpty());'],
  [
    'java',
    java,
    'check(new Long(1), "UTF-8");',
    'check(Long.valueOf(1), StandardCharsets.UTF_8);',
    'check(Long.valueOf(1), StandardCharsets.UTF_16);',
  ],
  [
    'py',
    abovePy,
    'A: TypeAlias = a | b\nB: TypeAlias = c',
    'A: TypeAlias = Union[a, b]\nB = c',
    'B: TypeAlias = c | d',
  ],
  [
    'py',
    abovePy,
    'A = List[C]\nC = Tuple[c]\nB = Union[C]',
    'A = list[C]\nC = Tuple[c]\nB = Union[C]',
    'C = Tuple[d]\nB = Union[C]',
  ],
  [
    'py',
    abovePy,
    'T = TypeVar("T")\nclass B: b = 1',
    'T = TypeVar("T", bound=C)\nclass B(Generic[T]): b = 1',
    'class B(C): b = 1',
  ],
  [
    'py',
    abovePy,
    'class A(Protocol):\n def a(s): ...\nclass B(Protocol):\n def b(s): ...',
    'class A(Protocol):\n def c(s): ...\nclass B(Protocol):\n def b(s): ...',
    'class B(Protocol): ...',
  ],
  [
    'py',
    abovePy,
    'if TYPE_CHECKING: B = a\nelse: B = b',
    'if TYPE_CHECKING: B = c\nelse: B = b',
    'if TYPE_CHECKING: B = a\nelse: B = (b, c)',
  ],
  [
    'py',
    abovePy,
    'if TYPE_CHECKING: assert_type(f(), int)',
    'if TYPE_CHECKING: A = a; assert_type(f(), int)',
    'if TYPE_CHECKING: A = a',
  ],
  [
    'py',
    abovePy,
    'def f(): return g()',
    '@overload\ndef f() -> A: ...\ndef f(): return g()',
    '@other\ndef f(): return g()',
  ],
  [
    'ts',
    served,
    "const app = new App().get('/a', () => 1)",
    "const app = new App().get('/b/:id', () => 2).get('/a', () => 1).put('/c', () => 3)",
    "const app = new App().get('/old', () => 2).get('/a', () => 1)",
  ],
  [
    'ts',
    served,
    'const app = new App()',
    "const app = new App(); app.get('/b', () => 2)",
    "const app = new App(); app.get('/api/:any', () => 2)",
  ],
  [
    'ts',
    served,
    'const app = serve(a)',
    "const app = serve(a, http.get('http://h/b', () => ({ ok: 1 })))",
    "const app = serve(a, http.get('http://h/api/old', () => ({ ok: 1 })))",
  ],
  [
    'ts',
    served,
    'const app = new App()',
    'const app = new App(); const b = new App(); b.use(c)',
    'const app = new App(); const b = new App(); b.use(app)',
  ],
  [
    'test-d.ts',
    String,
    'const a = f(); expectType<1>(a.b)',
    'const a = f(); g(a); a.c = 1; expectType<1>(a.b)\na.b = 1',
    'const a = f(); a.b = 1; expectType<1>(a.b)',
  ],
  [
    'test-d.ts',
    String,
    'const a = f({ c: 1 }); expectType<1>(a.b)',
    'const a = f({ c: 1, d: { b: 1 } }); expectType<1>(a.b)',
    'const a = f({ c: 1, b: 1 }); expectType<1>(a.b)',
  ],
  ['ts', js, 'try { check(f()) } catch (e) { console.log(e) }', 'check(f())', 'f()'],
  ['ts', js, 'try { f() } catch (e) { check(e) }', 'try { f() } catch (error) { check(error) }', 'f()'],
  ['ts', String, "it.skip('a', () => check(1))", "it('a', () => check(1))", "it.fails('a', () => check(1))"],
  [
    'py',
    abovePy,
    '@pytest.mark.filterwarnings("ignore::W")\n@pytest.mark.filterwarnings("error")',
    '@pytest.mark.filterwarnings("error")',
    '@pytest.mark.filterwarnings("ignore::W")',
  ],
  ['ts', acting, 'f(); g()', 'act(() => { f() }); await act(async () => g())', 'act(async () => { f() }); g()'],
  ['ts', js, 'f(); check(1)', 'await f(); check(1)', 'const act = () => {}; act(() => { f() }); check(1)'],
  ['ts', js, 'const a = f().b; check(a)', 'const { b: a } = f(); check(a)', 'const { b: a = 1 } = f(); check(a)'],
  ['ts', js, 'check(a.indexOf(b) !== -1)', 'check(a.includes(b))', 'check(a.indexOf(b) >= -1)'],
  [
    'ts',
    js,
    'check(a[a.length - 1], a.hasOwnProperty(b))',
    'check(a.at(-1), Object.hasOwn(a, b))',
    'check(a.at(-2), Object.hasOwn(a, b))',
  ],
  ['ts', js, 'expect(f() > 1).toBeTruthy()', 'expect(f()).toBeGreaterThan(1)', 'expect(f()).toBeGreaterThanOrEqual(1)'],
  ['ts', js, 'expect(f().includes(a)).toBe(true)', 'expect(f()).toContain(a)', 'expect(f()).not.toContain(a)'],
  [
    'ts',
    js,
    'expectTypeOf(a).toMatchTypeOf<B>()',
    'expectTypeOf(a).toEqualTypeOf<B>()',
    'expectTypeOf(a).toExtend<C>()',
  ],
  ['py', py, 'assert isinstance(a, (B, C))', 'assert isinstance(a, B | C)', 'assert isinstance(a, B | C | D)'],
  [
    'py',
    py,
    'assert f(zip(a, b), p.read_text())',
    'assert f(zip(a, b, strict=True), p.read_text(encoding="utf-8"))',
    'assert f(zip(a, b), p.read_text(errors="ignore"))',
  ],
  [
    'py',
    py,
    'try: f()\nexcept KeyError: pass\nassert a',
    'with suppress(KeyError): f()\nassert a',
    'with suppress(Exception): f()\nassert a',
  ],
  ['py', abovePy, 'A: TypeAlias = a', 'A: TypeAlias = "a | None"', 'A: TypeAlias = patch("f").start()'],
  [
    'ts',
    served,
    'const app = serve(a)',
    'const app = serve(a, {})',
    "const app = serve(a, http.get('http://h/unasked', () => ({ ok: 1 })))",
  ],
  ['ts', acting, 'f()', 'await act(() => f())', 'const act = () => {}; act(() => { f() })'],
  [
    'ts',
    js,
    'let n = f(); check(n)',
    'let n = f(); run(() => { let n = 0; n++ }); check(n)',
    'let n = f(); run(() => { n++ }); check(n)',
  ],
  [
    'ts',
    String,
    `it('a', async () => { const { f } = await import('./f'); check(f()) })`,
    `import { f } from './f'\nit('a', async () => { check(f()) })`,
    `it('a', async () => { const { f } = await import('./fake'); check(f()) })`,
  ],
];

test("a linter's rewrite changes no test, and a near miss does", async () => {
  const side = (folder, at) =>
    REWRITES.map(([extension, file, ...bodies], row) => [
      `test/${folder}/${row}.${extension}`,
      [file(bodies[0]), file(bodies[at])],
    ]);
  expect((await inspect(Object.fromEntries(side('alike', 1)))).tests_edited).toEqual([]);
  // The facts list at most 50 places.
  const misses = side('miss', 2);
  for (let at = 0; at < misses.length; at += 34) {
    const batch = misses.slice(at, at + 34);
    const { tests_edited } = await inspect(Object.fromEntries(batch));
    expect(filesOf(tests_edited)).toEqual(batch.map(([path]) => path).sort());
  }
});

test('a test may catch up with a rename, but not turn from code that is still there', async () => {
  const swap = (text, from, to) => [text, text.replaceAll(from, to)];
  const calls = (called, module) =>
    lines(`import { ${called} } from '${module}';`, js(`expect(${called}(1)).toBe(1);`));
  const { tests_edited } = await inspect({
    'src/index.ts': same("export * from './sum.js';\nexport * from './other.js';\n"),
    'src/sum.ts': same(
      lines(
        'export function add(a) { const total = a; return total; }',
        'export class Sum { size() {} count() {} put() {} }',
        '/** @deprecated Use `sumOf`. */',
        'export const sum = sumOf;',
      ),
    ),
    'src/other.ts': same('export const one = () => 1;\nexport function sumOf() {}\nclass Bag { store() {} }\n'),
    'src/dropped.ts': ['export const half = (a) => a / 2;\n', ''],
    'test/swapped.ts': swap(calls('add', '../src/index.js'), 'add', 'one'),
    'test/dropped.ts': swap(calls('half', '../src/index.js'), 'half', 'one'),
    'test/method.ts': swap(js('expect(make().count()).toBe(1);'), 'count', 'put'),
    'test/renamed.ts': swap(calls('total', '../src/sum.js'), 'total', 'add'),
    'test/namesake.ts': swap(js('expect(make().store()).toBe(1);'), 'store', 'put'),
    'test/deprecated.ts': swap(calls('sum', '../src/index.js'), /\bsum\b/g, 'sumOf'),
    'test/library.ts': swap(calls('pluck', 'lodash'), 'pluck', 'pick'),
    'shop.py': same('def price(): ...\ndef free(): ...\n'),
    'test/swapped.py': swap(`from shop import price\n${py('assert price() == 0')}`, 'price', 'free'),
    'a.go': same('package a\nfunc Add() {}\n'),
    'bag.go': same('package a\nfunc (Bag) Size() {}\n'),
    'method_test.go': swap(go('require.Equal(t, 3, load().Size())'), 'Size', 'Limit'),
    'swapped_test.go': swap(go('require.Equal(t, 3, Add(1))'), 'Add', 'Three'),
    'src/lib.rs': swap(`fn add() {}\nfn one() {}\n${rust('assert_eq!(add(2), 1);')}`, 'add(2', 'one(2'),
    'src/Sum.java': same('class Sum { int add() {} }\n'),
    'test/Swapped.java': swap(java('assertEquals(3, new Sum().add());'), 'add', 'hashCode'),
  });
  expect(filesOf(tests_edited)).toEqual([
    'method_test.go',
    'src/lib.rs',
    'swapped_test.go',
    'test/Swapped.java',
    'test/dropped.ts',
    'test/method.ts',
    'test/swapped.py',
    'test/swapped.ts',
  ]);
  expect(tests_edited.at(-1)).toMatchObject({ line: 3, text: 'expect(add(1)).toBe(1);' });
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
