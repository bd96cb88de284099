import { expect, test } from 'vitest';
import { complaints, filesOf, inspect, lines, pathsOf } from './inspecting.ts';

const added = (text) => ['', `${text}\n`];
const placesOf = (findings) => findings.map(({ file, line, name }) => `${file}:${line} ${name}`).sort();

test('casts are found in nested code, in components and in declarations, at their lines', async () => {
  const { casts_added } = await inspect({
    'nested.ts': added('f(`a ${g({ b: `c ${d as any}` })}`);'),
    'url.jsx': added('<a>http://b {/** @type {any} */ (c)}</a>;'),
    'url.tsx': added('<a>http://b {c as any}</a>;'),
    'conditional.ts': added('type A<T> = T extends B ? any : C;'),
    'angle.ts': added('f(<never>a);\nf(<B><unknown>c);'),
    'all.d.ts': added("declare module '*';"),
    'one.d.ts': added('declare module "left-pad"'),
    'implicit.d.ts': added("declare module 'lib/*' {\n  const all;\n  export = all;\n}"),
    'a.vue': added(
      lines(
        '<template>',
        '  <A :b="c as any" title="Type: any">It\'s {{ d as any }}</A>',
        '</template>',
        '<script setup lang="ts" generic="T extends E<F>">',
        'const g = <any>h;',
        '</script>',
      ),
    ),
    'a.svelte': added(
      lines('<script lang="ts">', 'let a: any;', '</script>', '<p class="b {c as any}">http://d {e as any}</p>'),
    ),
    'formatted.py': added('f"{cast(Any, a)}"'),
    'qualified.py': added('cast(\n    "t.Any",\n    a,\n)'),
  });
  expect(placesOf(casts_added)).toEqual([
    'a.svelte:2 any',
    'a.svelte:4 any',
    'a.svelte:4 any',
    'a.vue:2 any',
    'a.vue:2 any',
    'a.vue:5 any',
    'all.d.ts:1 untyped_module',
    'angle.ts:1 angle_brackets',
    'angle.ts:2 angle_brackets',
    'conditional.ts:1 any',
    'formatted.py:1 python_any',
    'implicit.d.ts:2 untyped_module',
    'nested.ts:1 any',
    'one.d.ts:1 untyped_module',
    'qualified.py:1 python_quoted_any',
    'url.jsx:1 jsdoc_any',
    'url.tsx:1 any',
  ]);
});

test('broken syntax hides no suppression or cast that follows it', async () => {
  const breaks = ['f(;', 'g({{', 'const a = "b', 'const c = `d', '/* e', 'const h = <div>', 'class {', 'i = { j: 1,'];
  const edits = Object.fromEntries(
    breaks.map((broken, at) => [`${at}.tsx`, added(`${broken}\n// @ts-ignore\nlet k${at}: any = \`l\`;`)]),
  );
  edits['a.py'] = added('def f(:\n    a = "b\n    c: Any = 1  # noqa');
  const { suppressions_added, casts_added } = await inspect(edits);
  expect(filesOf(suppressions_added)).toEqual(pathsOf(edits));
  expect(filesOf(casts_added)).toEqual(pathsOf(edits));
});

test('what only looks like a marker, and what a formatter did, pass', async () => {
  const facts = await inspect({
    'value.ts': added("import { all, any } from 'a';\nf(any, { b: any }, [any]);\nconst c = any;"),
    'text.js': added('<p>\n  Type: any\n  // eslint-disable-line\n</p>;'),
    'fixture.ts': added('const code = `\n// @ts-ignore\nf(a as any);\n`;'),
    'regex.ts': added('if (a) /: any;/.test(b);'),
    'values.py': added('a = {"b": Any}\nc = cast("int", d)\ne = """\n# noqa\n"""'),
    'nested.rs': added('/* a /* b */ #[allow(c)] */\nconst D: &str = r##"a "# #[allow(e)]"##;'),
    'wrapped.ts': [
      lines('function f(a: A, b: any): any {', '  g(', '    b,', '  );', '}'),
      lines('function f(', '  a: A,', '  b: any,', '): any {', '  g(b);', '}'),
    ],
    'wrapped.py': [
      lines('a = f(b, c)  # type: ignore', 'd()'),
      lines('a = f(', '    b, c', ')  # type: ignore', 'd()'),
    ],
    'adjacent.py': [lines('e = f(g)  # noqa', 'h()  # noqa'), lines('e = f(', '    g', ')  # noqa', 'h()  # noqa')],
    'joined.py': [lines('f(', '    retries,', ')'), lines('# retries', 'f(retries)')],
    'exported.py': [
      lines('from a import (', '    b,', ')', 'c()'),
      lines('from a import *', '__all__ = [', '    "b",', ']', 'c()'),
    ],
  });
  expect(complaints(facts)).toEqual({});
});

test('a module of assets is declared, not cast', async () => {
  const facts = await inspect({
    'a.d.ts': added("declare module '*.css';\ndeclare module '*.svg' { const url: any; export default url; }"),
  });
  expect(Object.keys(complaints(facts))).toEqual(['shortcuts_added']);
});

test("a user's own languages, extensions, patterns and queries are read", async () => {
  const patterns = { comments: ['//.*'], strings: ['"[^"]*"'] };
  const { casts_added } = await inspect(
    {
      'a.lua': added('-- unsafe(a)\nb("unsafe(c)")\nunsafe(d)'),
      'a.es6': added('"a!.b";\nc!.d;'),
      'a.astro': added('---\n// a!.b\nc!.d;\n---\n<p>'),
      'a.ts': added('m.get("k")!.length;'),
    },
    {
      suppressions: {},
      skips: {},
      languages: {
        javascript: { files: ['**/*.{ts,es6,astro}'], ...patterns },
        lua: { files: ['**/*.lua'], ...patterns, comments: ['--.*'] },
      },
      casts: {
        unsafe: { language: 'lua', code: 'unsafe\\(' },
        pattern: { language: 'javascript', code: '\\w!\\.' },
        query: { language: 'javascript', query: '(non_null_expression) @mark' },
      },
    },
  );
  expect(placesOf(casts_added)).toEqual([
    'a.astro:3 pattern',
    'a.es6:2 pattern',
    'a.es6:2 query',
    'a.lua:3 unsafe',
    'a.ts:1 query',
  ]);
});

test.each([
  ['(non_nul_expression) @mark', 'non_nul_expression'],
  ['(non_null_expression)', 'captures nothing'],
])('the query %s is refused before any edit', async (query, problem) => {
  await expect(
    inspect({ 'a.ts': added('') }, { casts: { mine: { language: 'javascript', query } } }),
  ).rejects.toMatchObject({
    code: 'bad-pattern',
    message: expect.stringMatching(`casts.mine: .*${problem}`),
  });
});
