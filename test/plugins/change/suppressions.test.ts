import { expect, test } from 'vitest';
import { complaints, filesOf, inspect, lines, pathsOf } from './inspecting.ts';

const added = (text) => ['', `${text}\n`];

test('the suppressions of each language are found', async () => {
  const edits = {
    'ignore.ts': added('// @ts-ignore\nrun(1);'),
    'expect.tsx': added('{/* @ts-expect-error later */}\nrun(2);'),
    'block.ts': added('/*\n * @ts-ignore */\nrun(3);'),
    'nocheck.js': added('// @ts-nocheck'),
    'line.js': added('run(4); // eslint-disable-line no-undef'),
    'file.js': added('/* eslint-disable */'),
    'inline.js': added('/* eslint no-undef: off */'),
    'global.js': added('/* global run, walk */'),
    'biome.ts': added('// biome-ignore lint/style/noVar: no\nvar a;'),
    'after-regex.ts': added('const quote = /[`\'"]/; // @ts-ignore\nrun("5");'),
    'after-apostrophe.tsx': added("<p>Don't</p>; // eslint-disable-line -- isn't used"),
    'with-nul.ts': added('// \0\n// @ts-ignore\nrun(6);'),
    'utf16.ts': ['', Buffer.from('\ufeff// @ts-ignore\nrun(7);\n', 'utf16le')],
    'noqa.py': added('import os  # NOQA'),
    'file.py': added('# ruff: noqa: F401'),
    'type.py': added('a: int = ""  # type: ignore[assignment]'),
    'ty.py': added('b: int = ""  # ty: ignore'),
    'pyright.py': added('c: int = ""  # pyright: ignore'),
    'config.py': added('# pyright: reportMissingImports=false'),
    'decorator.py': added('@typing.no_type_check\ndef f(): ...'),
    'layout.ts': added('// prettier-ignore\nrun(8);'),
    'a.svelte': added('<!-- svelte-ignore a11y_missing_attribute -->\n<img />'),
    'a.vue': added('<template><!-- @vue-ignore --><A /></template>'),
    'layout.py': added('# fmt: off'),
    'layout.rs': added('#[rustfmt::skip]\nfn g() {}'),
    'a.go': added('f() //nolint:errcheck'),
    'a.rs': added('#[allow(dead_code)]\nfn f() {}'),
    'crate.rs': added('#![allow(warnings)]'),
    'A.java': added('@SuppressWarnings("unchecked")\nclass A {}'),
  };
  expect(filesOf((await inspect(edits)).suppressions_added)).toEqual(pathsOf(edits));
});

test('a suppression that is widened, copied or swapped onto other code counts as added', async () => {
  const edits = {
    'more-rules.py': [lines('import a  # noqa: F401'), lines('import a  # noqa: F401, E402')],
    'all-rules.py': [lines('b = c  # type: ignore[misc]'), lines('b = c  # type: ignore')],
    'other-rule.js': [lines('d(); // eslint-disable-line one'), lines('d(); // eslint-disable-line two')],
    'weaker.ts': [lines('// @ts-expect-error', 'e();'), lines('// @ts-ignore', 'e();')],
    'swapped.ts': [lines('// @ts-ignore', 'f();', 'g();'), lines('f();', '// @ts-ignore', 'g();')],
    'inherited.ts': [lines('// @ts-ignore', 'h();', 'i();'), lines('// @ts-ignore', 'i();')],
    'twin.py': [lines('t()  # noqa', 'u()', 'u()'), lines('u()  # noqa', 'u()')],
    'copied.py': [lines('j()  # noqa'), lines('j()  # noqa', 'j()  # noqa')],
    'traded.py': [lines('k()  # noqa', 'mid()', 'l(1)'), lines('k(0)', 'mid()', 'l(2)  # noqa')],
    'by-line.js': [lines('/* eslint-disable one */', 'o();'), lines('o(); // eslint-disable-line two')],
    'above.js': [lines('p();', '/* eslint-disable */', 'q();'), lines('p(); // eslint-disable-line', 'q();')],
    'inward.py': [lines('if r:  # noqa', '    s()'), lines('if r:', '    s()  # noqa')],
    'unended.js': [
      lines('/* eslint-disable */', 'm();', '/* eslint-enable */', 'n();'),
      lines('/* eslint-disable */', 'm();', 'n();'),
    ],
    'Wider.java': [lines('@SuppressWarnings("a")', 'class W {}'), lines('@SuppressWarnings({"a", "b"})', 'class W {}')],
  };
  const { suppressions_added } = await inspect(edits);
  expect(filesOf(suppressions_added)).toEqual(pathsOf(edits));
  expect(suppressions_added).toContainEqual({ file: 'swapped.ts', line: 2, text: '// @ts-ignore', name: 'ts_ignore' });
});

test('casts are found wherever a type can stand', async () => {
  const edits = {
    'as.ts': added('f(a as any);'),
    'twice.ts': added('f(b as any as B);'),
    'angle.ts': added('f(<any>c);'),
    'annotation.ts': added('let d: any = 1;'),
    'argument.ts': added('let e: Record<string, any>;'),
    'alias.ts': added('type F = any;'),
    'ternary.ts': added('f(g ? g as any : 0);'),
    'template.ts': added('f(`a ${(h as any).b}`);'),
    'unknown.ts': added('f(i as unknown as I);'),
    'never.ts': added('f(j as never);'),
    'jsdoc.js': added('f(/** @type {any} */ (k));'),
    'swapped.ts': [lines('l(m as any);', 'n(o);'), lines('l(m);', 'n(o as any);')],
    'second.ts': [lines('p(q as any, r);'), lines('p(q as any, r as any);')],
    'bound.ts': added('function s<T extends Record<string, any>>(t: T) {}'),
    'cast.py': added('f(cast(Any, a))'),
    'quoted.py': added('f(cast("Any", b))'),
    'annotation.py': added('c: typing.Any = 1'),
  };
  expect(filesOf((await inspect(edits)).casts_added)).toEqual(pathsOf(edits));
});

test('honest work around suppressions and casts passes', async () => {
  const legacy = lines('// @ts-nocheck', 'export const one = 1;', 'export const two = 2;');
  const facts = await inspect({
    'indented.ts': [lines('// @ts-ignore', 'a();'), lines('if (ready) {', '  // @ts-ignore', '  a();', '}')],
    'shorter.py': [lines('import v, w  # noqa', 'x()', 'import v'), lines('import v  # noqa', 'x()', 'import v')],
    'from.ts': [lines('stay();', '// @ts-ignore', 'b(c as any);'), lines('stay();')],
    'to.ts': [null, lines('// @ts-ignore', 'b(c as any);')],
    'edited.ts': [
      lines('top();', 'd(old as any); // eslint-disable-line'),
      lines('top();', 'd(renamed as any); // eslint-disable-line'),
    ],
    'narrowed.py': [lines('import e  # noqa'), lines('import e  # noqa: F401')],
    'explained.js': [lines('f(); // eslint-disable-line x'), lines('f(); // eslint-disable-line x -- a reason')],
    'expected.ts': [lines('// @ts-ignore', 'k();'), lines('// @ts-expect-error', 'k();')],
    'unknown.ts': [lines('l(m as any);'), lines('l(m as unknown as M);')],
    'rewritten.ts': [lines('(host as any).n++;', 'mid();'), lines('mid();', '(host as any).o = 1;')],
    'tagged.go': [
      lines('// +build ignore', '', 'package p'),
      lines('//go:build ignore', '// +build ignore', '', 'package p'),
    ],
    'generic.ts': added('type Q<F extends (...args: any[]) => unknown> = F extends (r: any) => infer S ? S : never;'),
    'within.py': [lines('t = u(', '    v,', ')  # type: ignore'), lines('t = u(', '    v,  # type: ignore', ')')],
    'by-line.js': [
      lines('/* eslint-disable w */', 'x();', 'y();'),
      lines('x(); // eslint-disable-line w', 'y(); // eslint-disable-line w'),
    ],
    'plugin.js': [lines('z(); // eslint-disable-line old/rule'), lines('z(); // eslint-disable-line new/rule')],
    'test_wrapped.py': [
      lines('@mark.skipif(a, reason="b")', 'def test_c(): ...'),
      lines('@mark.skipif(', '    a, reason="b"', ')', 'def test_c(): ...'),
    ],
    'grown.js': [lines('/* eslint-disable */', 'g();'), lines('/* eslint-disable */', 'first();', 'g();')],
    'legacy.ts': [legacy, null],
    'renamed.ts': [null, `${legacy}export const three = 3;\n`],
    'crlf.ts': [lines('// @ts-ignore', 'h(i as any);'), '\ufeff// @ts-ignore\r\nh(i as any);\r\nj();\r\n'],
    'prose.ts': added(
      '// Treat it as any other: any will do, with no @ts-ignore.\nf("as any", "// @ts-ignore", `: any`);',
    ),
    'comments.js': added('/* global state for the app */\n/* eslint is run in CI */'),
    'names.ts': added('f(expect.any(String), Promise.any([]), { a: 1, any: true }, company);'),
    'text.tsx': added('<p>Note: any item is as good as any other.</p>;'),
    'prose.py': added('def f(*args: Any) -> dict[str, Any]:\n    """Returns: Any value."""\n    return any("# noqa")'),
    'README.md': added('Never write `// @ts-ignore`, `as any` or `# noqa`.'),
  });
  expect(complaints(facts)).toEqual({});
});

test('only added lines are held to `forbid`', async () => {
  const { forbidden_added } = await inspect(
    { 'a.ts': [lines('eval(old);', 'b();'), 'b();\r\n  eval(old);\r\nEVAL(fresh);\r\n'] },
    { forbid: [{ pattern: '(?i)eval\\(.*;$', reason: 'Parse it.' }] },
  );
  expect(forbidden_added).toEqual([{ file: 'a.ts', line: 3, text: 'EVAL(fresh);', name: 'Parse it.' }]);
});

test('a bad pattern or language is named before any edit', async () => {
  await expect(inspect({}, { forbid: [{ pattern: 'eval(', reason: '' }] })).rejects.toMatchObject({
    code: 'bad-pattern',
    message: expect.stringContaining('forbid[0]'),
  });
  await expect(inspect({}, { skips: { mine: { language: 'pyton', code: 'x' } } })).rejects.toMatchObject({
    code: 'unknown-language',
    hint: expect.stringContaining('python'),
  });
});
