import { expect, test } from 'vitest';
import { codePlugin } from '../../../plugins/code/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const scope = (path, content, input) =>
  act(codePlugin, 'scope', { path, depth: 'function', ...input }, { root: folder({ [path]: content }).root });
const brief = ({ kind, name, start_line, end_line }) => `${kind} ${name} ${start_line}-${end_line}`;

const PYTHON = `import os

class Shop:
    rate = 2

    @cache
    async def price(self):
        def inner():
            return 1
        return sorted("😀😀😀😀😀😀😀😀😀😀", key=lambda x: x)
        # after the last statement

done = True
`;

test.each([
  [{ line: 1 }, 'line null 1-3'],
  [{ line: 4 }, 'class Shop 3-10'],
  [{ line: 4, classes: false }, 'line Shop 2-6'],
  [{ line: 6 }, 'function price 6-10'],
  [{ line: 9 }, 'function inner 8-9'],
  [{ line: 9, end_line: 10 }, 'function price 6-10'],
  [{ line: 10 }, 'function price 6-10'],
  [{ line: 10, column: 40 }, 'function price 6-10'],
  [{ line: 10, column: 41 }, 'function <lambda> 10-10'],
  [{ line: 9, depth: 'line' }, 'line null 7-11'],
  [{ line: 99, depth: 'line' }, 'line null 11-13'],
  [{ line: 9, depth: 'module' }, 'module null 1-13'],
])('in Python, %j is %s', async (input, expected) => {
  expect(brief(await scope('a.py', PYTHON, input))).toBe(expected);
});

test.each([
  ['a.js', 'let a;\nexport const add = (x) => {\n  return x.map((y) => y);\n};\n', 3, 'function add 2-4'],
  ['a.js', 'let a;\nexport const add = (x) => {\n  return x;\n};\n', 2, 'function add 2-4'],
  ['a.ts', 'class A {\n  @log\n  go(x: number) {\n    return x;\n  }\n}\n', 4, 'function go 2-5'],
  ['a.ts', 'export interface A {\n  x: number;\n}\n', 2, 'class A 1-3'],
  ['a.tsx', 'function App() {\n  return <p>{1 as number}</p>;\n}\n', 2, 'function App 1-3'],
  ['a.go', 'package a\n\nfunc (s S) Go() int {\n\treturn 1\n}\n', 4, 'function Go 3-5'],
  ['a.rs', 'impl S {\n    #[inline]\n    fn go() {\n        1;\n    }\n}\n', 4, 'function go 2-5'],
  ['a.rs', '#[test]\n#[ignore]\nfn go() {}\n', 1, 'function go 1-3'],
  ['a.rs', 'impl S {\n    const A: u8 = 1;\n}\n', 2, 'class S 1-3'],
  ['A.java', 'class A {\n  @Override\n  int go() {\n    return 1;\n  }\n}\n', 4, 'function go 2-5'],
  ['tool', '#!/usr/bin/env python3\ndef go():\n    pass\n', 3, 'function go 2-3'],
])('in %s, %j at line %i is %s', async (path, content, line, expected) => {
  expect(brief(await scope(path, content, { line }))).toBe(expected);
});

test.each([
  ['does not parse', 'a.py', 'def f(:\n    pass\n', {}],
  ['a compiler could not parse', 'a.py', 'def f():\n    print "x"\n', { parses: false }],
  ['is in another language', 'a.rb', 'def f\nend\n', {}],
])('a file that %s gives lines, marked as degraded', async (_, path, source, input) => {
  for (const depth of ['module', 'function', 'line']) {
    expect(await scope(path, source, { line: 1, depth, ...input })).toMatchObject({
      kind: 'line',
      source,
      degraded: true,
    });
  }
});

test.each([
  ['a BOM and CRLF', Buffer.from('\ufeff#\r\ndef café():\r\n    pass\r\n')],
  ['CR alone', Buffer.from('#\rdef café():\r    pass')],
  ['latin-1 and a coding line', Buffer.from('# -*- coding: latin-1 -*-\ndef café():\n    pass\n', 'latin1')],
  ['cp1252 and a coding line', Buffer.from('# coding=cp1252\ndef café():\n    pass\n', 'latin1')],
])('a file with %s reads as a clean one does', async (_, bytes) => {
  expect(await scope('a b.py', bytes, { line: 3 })).toMatchObject({ name: 'café', source: 'def café():\n    pass\n' });
});

test("a notebook's lines are those of the cell, and its magics are no syntax error", async () => {
  const cells = [{ source: '# Title' }, { source: ['%load_ext x\n', 'def f():\n', '    !ls\n', '    return 1'] }];
  expect(await scope('a.ipynb', JSON.stringify({ cells }), { cell: 2, line: 4 })).toMatchObject({
    name: 'f',
    source: 'def f():\n    !ls\n    return 1\n',
  });
});

test('a missing file has no source, and a path outside the project is refused', async () => {
  const { root } = folder({});
  const at = (path) => act(codePlugin, 'scope', { path, line: 1, depth: 'module' }, { root });
  expect(await at('gone.py')).toMatchObject({ source: '', degraded: true });
  await expect(at('../a.py')).rejects.toMatchObject({ code: 'outside-project' });
});

test('a batch gives the source of a module, and of a long function, only the first time', async () => {
  const at = (line, depth) => ({ path: 'a.py', line, depth });
  const places = [at(1, 'module'), at(4, 'module'), ...[7, 10, 8, 9].map((line) => at(line, 'function'))];
  const { root } = folder({ 'a.py': PYTHON });
  const { scopes } = await act(codePlugin, 'scopes', { places, longest_repeat: 4 }, { root });
  expect(scopes[0].source).toBe(PYTHON);
  expect(scopes.map(({ source }) => source !== null)).toEqual([true, false, true, false, true, true]);
});

const AWKWARD = `def first(
    a,
):
    text = """
def not_one():
"""
    return [
0], \\
1

class Box:
    @wraps(
        lambda: 1,
    )
    # "between
    def second(self): return '('

    def third(self):
        def inner(): pass
        return inner
# the end
`;

const COMPOUND = `def choose(a):
    try:
        one = 1
    except OSError:
        two = 2
    else: three = 3
    finally:
        def four():
            return 4
    match a:
        case 1: pass
        case [b, *c]:
            key = lambda d: (
                d)
        case _:
            else_value = 5
    if a:
        pass
    elif not a:
        class Local:
            e = 6; f = 7
            def g(self): return """
"""
after = 1
`;
/** Python 3.12 lets a field hold the string's own quote. */
const NESTED_QUOTES = `def first(a):
    return f"{a["("]} {{"
def second(a):
    return f"{a[")"]}", rf'\\{a}', f"{a:{a}}"
def third():
\treturn 1
`;

test.each([
  ['strings and brackets over several lines', AWKWARD],
  ['compound statements', COMPOUND],
  ['quotes inside an f-string', NESTED_QUOTES],
  ['and inside a long one', 'def a(d):\n    x = f"""{d["""\nkey\n"""]}"""\n    return x\nb = 1\n'],
  ['a line that starts with a backslash', 'def a():\n    x = 1\n\\\n    y = 2\n    z = 3\nb = 1\n'],
  ['a backslash before an empty line', 'def a():\n    x = 1\n    y = 2 \\\n\nb = 1\n'],
  ['a form feed', 'def a():\n    x = 1\n    \fb = 1\nc = 2\n'],
])("a compiler's word that a file parses changes no line's scope: %s", async (_, source) => {
  const { root } = folder({ 'a.py': source });
  for (let line = 1; line < source.split('\n').length; line++) {
    for (const classes of [true, false]) {
      const at = (parses) =>
        act(codePlugin, 'scope', { path: 'a.py', line, column: 25, depth: 'function', classes, parses }, { root });
      const whole = await at(null);
      expect(whole.degraded).toBe(false);
      expect(await at(true)).toEqual(whole);
    }
  }
});
