import { expect, test } from 'vitest';
import { marked } from './marked.ts';

const RENAME = { rules: [{ rule: { pattern: '$A.old($$$B)' }, fix: '$A.fresh($$$B)' }] };
const WIDEN = {
  rules: [
    {
      rule: { pattern: '$OBJECT.$NAME = $_' },
      declaration: {
        rule: {
          any: [{ kind: 'public_field_definition' }, { kind: 'property_signature' }],
          all: [
            { has: { field: 'name', pattern: '$NAME' } },
            { has: { field: 'type', has: { nthChild: 1, pattern: '$TYPE' } } },
          ],
        },
        replace: '$TYPE',
        fix: '$TYPE | undefined',
      },
    },
  ],
};

async function rewritten(text, recipe, file = 'a.ts', fields = {}) {
  const project = marked({ [file]: text }, 'm', fields);
  await project.apply(recipe);
  return project.read(file);
}

test.each([
  [
    'a look-alike beside it, around it or inside it stays',
    'a.old(b.‸old(c.old())); d.old();',
    'a.old(b.fresh(c.old())); d.old();',
  ],
  ['sites inside each other are all changed', 'a.‸old(b.‸old()).‸old(1);', 'a.fresh(b.fresh()).fresh(1);'],
  ['a BOM and CRLF stay', '\uFEFFa.‸old(1,\r\n  2);\r\nb.‸old();', '\uFEFFa.fresh(1,\r\n  2);\r\nb.fresh();'],
  ['code that holds a $NAME is text', "a.‸old('$A $& $$$B');\n", "a.fresh('$A $& $$$B');\n"],
  [
    'comments and line breaks stay',
    'a // why\n  .‸old(\n    1, // one\n  );',
    'a // why\n  .fresh(\n    1, // one\n  );',
  ],
  ['a match around the block of the diagnostic is no site', 'a.old(() => { ‸b(); });', 'a.old(() => { b(); });'],
  [
    'wide characters move no column',
    "f('😀😀😀😀😀😀😀', a.old(), b.‸old());",
    "f('😀😀😀😀😀😀😀', a.old(), b.fresh());",
  ],
])('%s', async (_, before, after) => {
  expect(await rewritten(before, RENAME)).toBe(after);
});

test.each([
  ['python', 'a.py', 'check', 'x = ("😀😀😀😀😀😀😀😀", a.old(), b.old())\n', 29, '$A.old()'],
  ['python', 'a.py', 'mypy', 'x = ("😀😀😀😀😀😀😀😀", a.old(), b.old())\n', 53, '$A.old()'],
  [
    'go',
    'a.go',
    'check',
    'package a; func f() { g("éééééééé", a.old(), b.old()) }\n',
    56,
    { context: 'func f() { $A.old() }', selector: 'call_expression' },
  ],
])('a column of %s in %s is counted as %s does', async (language, file, tool, text, column, pattern) => {
  const recipe = { language, for: { tool }, rules: [{ rule: { pattern }, fix: '$A.fresh()' }] };
  expect(await rewritten(`‸${text}`, recipe, file, { tool, column })).toBe(text.replace('b.old', 'b.fresh'));
});

test('with no column, only a line with one match is changed', async () => {
  expect(await rewritten('‸a.old(); b.old();\n‸x = c.old();\n', RENAME, 'a.ts', { column: 0 })).toBe(
    'a.old(); b.old();\nx = c.fresh();\n',
  );
});

test('parentheses are added where precedence would change the meaning, and nowhere else', async () => {
  const recipe = { rules: [{ rule: { pattern: 'get($A)' }, fix: '$A.value ?? 0' }] };
  expect(await rewritten('f(‸get(a), ‸get(a || b), ‸get(c) + 1);', recipe)).toBe(
    'f(a.value ?? 0, (a || b).value ?? 0, (c.value ?? 0) + 1);',
  );
});

test('moved lines are indented anew, but not inside a string', async () => {
  const recipe = { rules: [{ rule: { pattern: 'run($A);' }, fix: 'if (ok) {\n  run($A);\n}' }] };
  expect(await rewritten('{\n  ‸run({\n    a,\n  });\n  ‸run(`a\n  b`);\n}\n', recipe)).toBe(
    '{\n  if (ok) {\n    run({\n      a,\n    });\n  }\n  if (ok) {\n    run(`a\n  b`);\n  }\n}\n',
  );
});

test('a deleted item takes its comma or its line along, and an import goes with its last use', async () => {
  const recipe = { rules: [{ rule: { pattern: 'legacy($$$)' }, fix: '' }] };
  const before =
    "import a, { legacy } from 'a';\nimport { idle } from 'b';\nf(a, ‸legacy(), [\n  ‸legacy(1),\n  2,\n], ‸legacy());\n";
  expect(await rewritten(before, recipe)).toBe("import a from 'a';\nimport { idle } from 'b';\nf(a, [\n  2,\n]);\n");
});

test("a transform and a message's group can be used in the fix", async () => {
  const project = marked({ 'a.rs': 'fn f() { let ‸myName = 1; }' }, 'a variable of kind tmp');
  const transform = { SNAKE: { convert: { source: '$N', toCase: 'snakeCase' } } };
  const rules = [
    { rule: { kind: 'identifier', pattern: '$N' }, transform, fix: '$KIND_$SNAKE', imports: ['use a::$KIND;'] },
  ];
  await project.apply({ language: 'rust', message: 'kind (?<KIND>\\w+)', rules });
  expect(project.read('a.rs')).toBe('use a::tmp;\n\nfn f() { let tmp_my_name = 1; }');
});

test('a fix that does not parse, a protected file and a file that git ignores give no site', async () => {
  const project = marked(
    { '.gitignore': 'out\n', 'a b.ts': 'a.‸old();', 'out/b.ts': 'a.‸old();', 'gen/c.ts': 'a.‸old();' },
    'm',
  );
  expect(await project.apply({ rules: [{ rule: { pattern: '$A.old()' }, fix: '$A.(' }] })).toEqual([]);
  expect(await project.apply(RENAME, { protected_paths: ['gen'] })).toMatchObject([{ places: [{ file: 'a b.ts' }] }]);
});

test('a declaration is the one in scope, or the only one, or the one in the type that the message names', async () => {
  const project = marked(
    {
      'a.ts':
        'class A {\n  done?: () => void;\n  m() {\n    ‸this.done = x;\n    ‸this.done = y;\n  }\n}\nclass B {\n  done?: string;\n}\n',
      'b.ts': '‸o.size = x;\n‸o.name = x;\n‸o.kind = x;\n',
      'c.ts':
        'interface Box {\n  size?: 1 | 2;\n  name?: string;\n  kind?: string;\n}\ninterface Tin {\n  name?: string;\n  kind?: string;\n}\n',
    },
    ['m', 'm', 'm', "in 'Tin'", 'm'],
  );
  expect((await project.apply(WIDEN)).map(({ fingerprint }) => fingerprint)).toEqual(['d0', 'd1', 'd2', 'd3']);
  expect(project.git('diff', '-U0').match(/^\+ .*/gm)).toEqual([
    '+  done?: (() => void) | undefined;',
    '+  size?: 1 | 2 | undefined;',
    '+  name?: string | undefined;',
  ]);
  expect(project.read('c.ts')).toContain('interface Tin {\n  name?: string | undefined;');
});

test('trouble is blamed on the sites on its line, at the declaration that it names, in its block or in its file', async () => {
  const before = 'function f() {\n  a.‸old();\n  b.‸old();\n  use();\n}\nfunction g() {\n  c.‸old();\n}\nlast();\n';
  const project = marked({ 'a.ts': before, 'b.ts': 'other();\n' }, 'm');
  const since = (await project.act('git.snapshot', {})).id;
  const sites = await project.apply({ rules: [{ ...RENAME.rules[0], imports: ["import x from 'x';"] }] });
  const declared = { fingerprint: 'd9', places: [{ file: 'c.ts', line: 1, end_line: 1, declares: ['size'] }] };
  const troubles = [5, 6, 11].map((line) => ({ file: 'a.ts', line }));
  troubles.push({ file: 'b.ts', line: 1, text: "'size' is wrong" }, { file: 'b.ts', line: 1 });
  expect((await project.act('recipe.blame', { since, sites: [...sites, declared], troubles })).blames).toEqual([
    { nearness: 'line', sites: ['d1'] },
    { nearness: 'block', sites: ['d0', 'd1'] },
    { nearness: 'file', sites: ['d0', 'd1', 'd2'] },
    { nearness: 'name', sites: ['d9'] },
    { nearness: 'none', sites: [] },
  ]);
});

test('a group has one code, shape of message and syntax, and its first few are in different files', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'].map((name) => `'${name}' is unused.`);
  const project = marked({ 'a.ts': 'function f(‸a, ‸b) { const ‸c = 1; }', 'b.ts': 'function g(‸d, ‸e, ‸f) {}' }, [
    ...names,
    'Other words.',
  ]);
  expect((await project.act('recipe.group', { diagnostics: project.diagnostics, least: 2 })).groups).toMatchObject([
    { shape: "'…' is unused.", syntax: 'required_parameter', fingerprints: ['d0', 'd3', 'd1', 'd4'] },
    { syntax: 'variable_declarator' },
    { shape: 'Other words.' },
  ]);
});

test.each([
  ['does not parse', '$A.toFixed()', 'f(‸get(3));\nf(‸get(a));\n'],
  ['would lose a comment', 'fresh', 'f(‸get(/* ms */ b));\nf(‸get(a));\n'],
  ['would continue the line above', '($A as E)', 'x = y\n‸get(b).c\nf(‸get(a))\n'],
])('a site that %s is left, and the others in its file are changed', async (_, fix, text) => {
  const expected = text.replace('‸get(a)', fix.replace('$A', 'a')).replace('‸', '');
  expect(await rewritten(text, { rules: [{ rule: { pattern: 'get($A)' }, fix }] })).toBe(expected);
});

test('with `encloses`, a rule reaches the function around the diagnostic', async () => {
  const rule = { rule: { kind: 'arrow_function', pattern: '$F' }, encloses: true, fix: 'async $F' };
  expect(await rewritten('f(() => { g(() => { ‸wait(); }); });', { rules: [rule] })).toBe(
    'f(() => { g(async () => { wait(); }); });',
  );
});

test('a relative import is spelt from each file, and a file that has its name for something else is left', async () => {
  const files = {
    'lib/util.ts': 'export const sure = (a) => a;\n‸get(a);\n',
    'src/deep/a.ts': '‸get(a);\n',
    'src/other.ts': "import { sure } from 'other';\n‸get(a);\n",
    'src/shadow.ts': 'const f = (sure) => ‸get(a);\n',
  };
  const project = marked(files, 'm');
  await project.apply({
    rules: [{ rule: { pattern: 'get($A)' }, fix: 'sure($A)', imports: ["import { sure } from './lib/util';"] }],
  });
  expect(project.git('diff', '--name-only').split('\n')).toEqual(['lib/util.ts', 'src/deep/a.ts']);
  expect(project.read('lib/util.ts')).toBe('export const sure = (a) => a;\nsure(a);\n');
  expect(project.read('src/deep/a.ts')).toBe("import { sure } from '../../lib/util';\n\nsure(a);\n");
});

test("a tests' helper is imported only into tests", async () => {
  const project = marked({ 'src/a.ts': '‸get(a);\n', 'test/a.ts': '‸get(a);\n' }, 'm');
  const rules = [{ rule: { pattern: 'get($A)' }, fix: 'sure($A)', imports: ["import { sure } from './test/sure';"] }];
  expect(await project.apply({ rules }, { test_files: ['**/test/**'] })).toMatchObject([
    { places: [{ file: 'test/a.ts' }] },
  ]);
});
