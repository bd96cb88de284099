import { expect, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../../plugins/languages/index.js';
import { examineRecipe } from '../../../plugins/recipe/examine.js';
import { marked } from './marked.ts';

async function learn(file, message, before, after) {
  const project = marked({ [file]: before }, message);
  return project.act('recipe.derive', await project.fixWith({ [file]: after }));
}

const GO = (imports, body) =>
  `package a\n\nimport (\n${imports.map((one) => `\t"${one}"\n`).join('')})\n\nfunc f() {\n\t${body}\n}\n`;

// What is learned from the first message, before and after must turn the second before into the second after.
test.each([
  [
    'a property that becomes a key',
    'a.ts',
    [
      "Property 'HOME' comes from an index signature, so it must be accessed with ['HOME'].",
      'const a = env.‸HOME;',
      "const a = env['HOME'];",
    ],
    [
      "Property 'port' comes from an index signature, so it must be accessed with ['port'].",
      'use(x.y.‸port, x.port);',
      "use(x.y['port'], x.port);",
    ],
  ],
  [
    'a renamed method',
    'a.ts',
    ["Property 'size' does not exist on type 'Bag'.", 'if (bag.‸size() > 0) go();', 'if (bag.count() > 0) go();'],
    [
      "Property 'size' does not exist on type 'Sack'.",
      'return all[0].‸size(1) + set.size;',
      'return all[0].count(1) + set.size;',
    ],
  ],
  [
    'a name that the message suggests',
    'a.ts',
    ["Property 'colour' does not exist on type 'A'. Did you mean 'color'?", 'a.‸colour;', 'a.color;'],
    ["Property 'centre' does not exist on type 'B'. Did you mean 'center'?", 'f(b.‸centre);', 'f(b.center);'],
  ],
  [
    'optional chaining, at the object that the message names',
    'a.ts',
    ["'user' is possibly 'undefined'.", 'log(‸user.name);', 'log(user?.name);'],
    ["'a.b' is possibly 'undefined'.", 'x = ‸a.b.c();', 'x = a.b?.c();'],
  ],
  [
    'optional chaining, at the kind of object that it had',
    'a.ts',
    ["Object is possibly 'undefined'.", 'log(‸users[0].name);', 'log(users[0]?.name);'],
    ["Object is possibly 'undefined'.", 'x = ‸this.rows[i].cells.length;', 'x = this.rows[i]?.cells.length;'],
  ],
  [
    'a wrapped argument',
    'a.ts',
    [
      "Argument of type 'string' is not assignable to parameter of type 'number'.",
      'wait(‸text);',
      'wait(Number(text));',
    ],
    [
      "Argument of type 'string' is not assignable to parameter of type 'number'.",
      'at(1, ‸a.b.trim());',
      'at(1, Number(a.b.trim()));',
    ],
  ],
  [
    'an edit beside the diagnostic',
    'a.ts',
    ["Type 'number' is not assignable to type 'string'.", 'const ‸a: string = n;', 'const a: string = n.toString();'],
    [
      "Type 'number' is not assignable to type 'string'.",
      'let ‸b: string = x + 1;',
      'let b: string = (x + 1).toString();',
    ],
  ],
  [
    'an unused parameter',
    'a.ts',
    ["'req' is declared but its value is never read.", 'function f(‸req: A) {}', 'function f(_req: A) {}'],
    [
      "'event' is declared but its value is never read.",
      'class B { m(a, ‸event) { a(); } }',
      'class B { m(a, _event) { a(); } }',
    ],
  ],
  [
    'a modifier',
    'a.ts',
    [
      "It overrides a member in the base class 'A'.",
      'class B extends A { ‸run() { go(); } }',
      'class B extends A { override run() { go(); } }',
    ],
    [
      "It overrides a member in the base class 'X'.",
      'class Y extends X { public ‸stop(a): void {} }',
      'class Y extends X { public override stop(a): void {} }',
    ],
  ],
  [
    'a guard before the statement',
    'a.ts',
    [
      "'user' is possibly 'null'.",
      'function f() {\n  a();\n  send(‸user.name);\n}',
      "function f() {\n  a();\n  if (!user) throw new Error('No user here');\n  send(user.name);\n}",
    ],
    [
      "'cart' is possibly 'null'.",
      'if (x) {\n    return ‸cart.total;\n}',
      "if (x) {\n    if (!cart) throw new Error('No cart here');\n    return cart.total;\n}",
    ],
  ],
  [
    'a method that becomes an imported function',
    'a.ts',
    [
      "'toPromise' is deprecated.",
      "import { of } from 'rx';\n\nof(1).‸toPromise();\n",
      "import { lastValueFrom, of } from 'rx';\n\nlastValueFrom(of(1));\n",
    ],
    [
      "'toPromise' is deprecated.",
      "import { a, z } from 'rx';\n\nawait z(a).‸toPromise();\n",
      "import { a, lastValueFrom, z } from 'rx';\n\nawait lastValueFrom(z(a));\n",
    ],
  ],
  [
    'a renamed option',
    'a.tsx',
    [
      "'required_error' does not exist in type 'P'.",
      "z.string({ ‸required_error: 'x' });",
      "z.string({ error: 'x' });",
    ],
    [
      "'required_error' does not exist in type 'Q'.",
      '<A b={f({ a: 1, ‸required_error: text })} />;',
      '<A b={f({ a: 1, error: text })} />;',
    ],
  ],
  [
    'an operator',
    'a.js',
    ["Expected '===' and instead saw '=='.", 'if (a ‸== b) go();', 'if (a === b) go();'],
    ["Expected '===' and instead saw '=='.", 'x = f(1) ‸== 2 && c == d;', 'x = f(1) === 2 && c == d;'],
  ],
  [
    'a function that becomes a method, with its imports',
    'a.py',
    [
      '`os.path.exists()` should be replaced by `Path.exists()`',
      'import os\n\nif ‸os.path.exists(p):\n    os.sync()\n',
      'import os\nfrom pathlib import Path\n\nif Path(p).exists():\n    os.sync()\n',
    ],
    [
      '`os.path.exists()` should be replaced by `Path.exists()`',
      '"""Doc."""\n\nimport os\n\nok = ‸os.path.exists(a + b)\n',
      '"""Doc."""\n\nfrom pathlib import Path\n\nok = Path(a + b).exists()\n',
    ],
  ],
  [
    'a return annotation',
    'a.py',
    [
      'Missing return type annotation for special method `__init__`',
      'class A:\n    def ‸__init__(self):\n        pass\n',
      'class A:\n    def __init__(self) -> None:\n        pass\n',
    ],
    [
      'Missing return type annotation for special method `__init__`',
      'class B:\n    def ‸__init__(self, x: int):\n        self.x = x\n',
      'class B:\n    def __init__(self, x: int) -> None:\n        self.x = x\n',
    ],
  ],
  [
    'a call that becomes a statement',
    'a.py',
    [
      'Use a regular `assert` instead of unittest-style `assertEqual`',
      'def t(self):\n    ‸self.assertEqual(f(1), 2)\n',
      'def t(self):\n    assert f(1) == 2\n',
    ],
    [
      'Use a regular `assert` instead of unittest-style `assertEqual`',
      'def u(self):\n    ‸self.assertEqual(a or b, [c])\n',
      'def u(self):\n    assert (a or b) == [c]\n',
    ],
  ],
  [
    'a function that moved to another package',
    'a.go',
    [
      'ioutil.ReadAll has been deprecated since Go 1.19',
      GO(['io/ioutil'], 'b, _ := ‸ioutil.ReadAll(r)'),
      GO(['io'], 'b, _ := io.ReadAll(r)'),
    ],
    [
      'ioutil.ReadAll has been deprecated since Go 1.19',
      GO(['fmt', 'io/ioutil', 'os'], 'fmt.Print(‸ioutil.ReadAll(os.Stdin))'),
      GO(['fmt', 'io', 'os'], 'fmt.Print(io.ReadAll(os.Stdin))'),
    ],
  ],
  [
    'a new first argument',
    'a.go',
    ['not enough arguments in call to db.Query', GO(['fmt'], 'db.Query(q‸)'), GO(['fmt'], 'db.Query(ctx, q)')],
    [
      'not enough arguments in call to s.store.Query',
      GO(['fmt'], 'rows := s.store.Query("x"‸)'),
      GO(['fmt'], 'rows := s.store.Query(ctx, "x")'),
    ],
  ],
  [
    'two arguments that become a range',
    'a.rs',
    [
      'this method takes 1 argument but 2 arguments were supplied',
      'fn f() { let a = rng.‸gen_range(0, n); }',
      'fn f() { let a = rng.gen_range(0..n); }',
    ],
    [
      'this method takes 1 argument but 2 arguments were supplied',
      'fn g() { h(self.r.‸gen_range(a, b + 1)); }',
      'fn g() { h(self.r.gen_range(a..b + 1)); }',
    ],
  ],
  [
    'a renamed method, behind `?.` too',
    'a.ts',
    ["Property 'size' does not exist on type 'A'.", 'a?.‸size();', 'a?.count();'],
    ["Property 'size' does not exist on type 'B'.", 'b.‸size(); c?.‸size();', 'b.count(); c?.count();'],
  ],
  [
    'a renamed method, in a macro and on a reference too',
    'a.rs',
    ['no method named `size` found for struct `A` in scope', 'fn f() { a.‸size(); }', 'fn f() { a.count(); }'],
    [
      'no method named `size` found for reference `&B` in scope',
      'fn g() { p!("{}", b.‸size()); }',
      'fn g() { p!("{}", b.count()); }',
    ],
  ],
  [
    'quotes around a number, and no other code',
    'a.ts',
    ['m', 'const ‸a: string = 0;', "const a: string = '0';"],
    ['m', 'let ‸b: string = 12;\nlet ‸c: string = n + 1;', "let b: string = '12';\nlet c: string = n + 1;"],
  ],
  ['a number without its quotes', 'a.ts', ['m', "f(‸'1');", 'f(1);'], ['m', "g(‸'25', ‸'one');", "g(25, 'one');"]],
  [
    'a wrapped literal, and no other code',
    'a.js',
    ['m', "throw ‸'bad';", "throw new Error('bad');"],
    ['m', "if (a) throw ‸'no';\nthrow ‸{ code: 1 };", "if (a) throw new Error('no');\nthrow { code: 1 };"],
  ],
  [
    'code that is repeated, where that has no effect',
    'a.ts',
    ['m', 'f(‸n);', "f(n > 0 ? String(n) : '');"],
    ['m', 'g(‸a.b, ‸q.push(1));', "g(a.b > 0 ? String(a.b) : '', q.push(1));"],
  ],
  [
    'a constant that happens to equal an argument',
    'a.ts',
    ['m', '‸page(10);', 'page(10, 10);'],
    ['m', '‸page(20); ‸page(10);', 'page(20); page(10, 10);'],
  ],
  [
    'a test of the caught value, around no more than its use',
    'a.ts',
    ["'e' is of type 'unknown'.", 'f(‸e.message);', 'f(e instanceof Error ? e.message : String(e));'],
    [
      "'err' is of type 'unknown'.",
      "g(‸err.message); g('At ' + ‸err.message);",
      "g(err instanceof Error ? err.message : String(err)); g('At ' + err.message);",
    ],
  ],
  [
    'an unused variable',
    'a.py',
    ['Local variable `res` is never used', 'def f():\n    ‸res = g(0)\n', 'def f():\n    g(0)\n'],
    ['Local variable `out` is never used', 'def h():\n    ‸out = a.b()\n', 'def h():\n    a.b()\n'],
  ],
  [
    'a dropped argument that has no effect',
    'a.ts',
    ['m', "log('m', ‸ctx);", "log('m');"],
    ['m', 'log(a, ‸this.context); log(b, ‸open());', 'log(a); log(b, open());'],
  ],
  [
    'a keyword at any position',
    'a.py',
    ['Unexpected keyword "wait_s"; did you mean "wait"?', '‸get(a, wait_s=1)\n', 'get(a, wait=1)\n'],
    ['Unexpected keyword "wait_s"; did you mean "wait"?', '‸get(b, c=2, wait_s=n)\n', 'get(b, c=2, wait=n)\n'],
  ],
  [
    'a type that the message names',
    'a.py',
    [
      'Default is "None", argument has type "int"',
      'def f(p: int = ‸None): pass\n',
      'def f(p: int | None = None): pass\n',
    ],
    [
      'Default is "None", argument has type "str"',
      'def g(a, q: str = ‸None): pass\n',
      'def g(a, q: str | None = None): pass\n',
    ],
  ],
  [
    'a new entry, beside any others',
    'a.ts',
    ['m', 'f(‸{ a: 1 });', "f({ a: 1, home: '$HOME' });"],
    ['m', 'g(‸{ b, c: 2, });', "g({ b, c: 2, home: '$HOME' });"],
  ],
  [
    'a module that moved, from any depth',
    'a.ts',
    ["Cannot find module './lib/old'.", "import { a } from ‸'./lib/old';", "import { a } from './util/fresh';"],
    ["Cannot find module '../../lib/old'.", 'import b from ‸"../../lib/old";', 'import b from "../../util/fresh";'],
  ],
  [
    'a cast, between the types that the second line names',
    'a.rs',
    ['mismatched types\nexpected `i64`, found `i32`', 'fn f() { g(‸n); }', 'fn f() { g(i64::from(n)); }'],
    ['mismatched types\nexpected `i64`, found `bool`', 'fn f() { g(‸b); }', 'fn f() { g(b); }'],
  ],
  [
    'a method, with the import of its trait',
    'a.rs',
    ['m', 'use p::tag;\nfn f() { ‸tag(1)(i) }', 'use p::{tag, Parser};\nfn f() { tag(1).parse(i) }'],
    [
      'm',
      'use p::{alt, Out};\nfn g() -> Out { ‸alt(a, b)(x) }',
      'use p::{alt, Out};\nuse p::Parser;\nfn g() -> Out { alt(a, b).parse(x) }',
    ],
  ],
])('%s is learned from one edit', async (_, file, first, [message, before, after]) => {
  const { recipes, edits_elsewhere } = await learn(file, ...first);
  expect(recipes).toHaveLength(1);
  expect(edits_elsewhere).toBe(0);
  if (process.env.SHOW) console.log(recipes[0].text);
  const { problems, examples } = await examineRecipe('a.yaml', recipes[0].text, BUILT_IN_LANGUAGES);
  expect({ problems, passed: examples.map(({ passed }) => passed) }).toEqual({ problems: [], passed: [true] });

  const other = marked({ [file]: before }, message);
  await other.apply(recipes[0].text);
  expect(other.read(file)).toBe(after);
});

test('a conversion that would silence any type is only for the type that it was made for', async () => {
  const message = (type) => `Argument of type '${type}' is not assignable to parameter of type 'string'.`;
  const { recipes } = await learn('a.ts', message('number'), 'f(‸n);', 'f(String(n));');
  const other = marked({ 'a.ts': 'f(‸a); f(‸b); f(‸c);' }, ['string | undefined', 'User', 'number'].map(message));
  await other.apply(recipes[0].text);
  expect(other.read('a.ts')).toBe('f(a); f(b); f(String(c));');
});

test('a new argument is for the function that got it, and only the broad form is for any', async () => {
  const message = 'Expected 2 arguments, but got 1.';
  const { recipes } = await learn('a.ts', message, '‸open(a);', 'open(a, true);');
  const [narrow, broad] = [1, 2].map(() => marked({ 'a.ts': '‸open(b); ‸erase(b);' }, message));
  await narrow.apply(recipes[0].text);
  await broad.apply(recipes[0].broad.text);
  expect(narrow.read('a.ts')).toBe('open(b, true); erase(b);');
  expect(broad.read('a.ts')).toBe('open(b, true); erase(b, true);');
});

test('sites that look the same and were fixed in two ways contradict each other', async () => {
  const { recipes } = await learn(
    'a.ts',
    'It may be missing.',
    'f(‸a);\nf(‸b);\nf(‸c);',
    'f(a ?? 0);\nf(b ?? 0);\nf(c ?? 100);',
  );
  expect(recipes).toMatchObject([
    { explains: 2, is_contradicted: true },
    { explains: 1, is_contradicted: true },
  ]);
});

test('an edit away from the diagnostic gives no recipe, and one beside a local fix is counted', async () => {
  const before = 'class A {\n  x?: number;\n  m() {\n    ‸this.x = undefined;\n  }\n}\n';
  const away = await learn('a.ts', 'm', before, before.replace('‸', '').replace('number', 'number | undefined'));
  expect(away).toMatchObject({ recipes: [], edits_elsewhere: 1, fixed_from_elsewhere: 1 });
  expect(away.outline[0]).toContain('public_field_definition > type: type_annotation');

  const beside = await learn('a.ts', 'm', 'const s = 5;\nsleep(‸s);', 'const s = 5000;\nsleep(ms(s));');
  expect(beside).toMatchObject({ edits_elsewhere: 1, fixed_from_elsewhere: 0 });
});

test('the example has only the code at the site', async () => {
  const before =
    "import a from 'a';\n// Private.\nconst key = 1;\nexport function f() {\n  one();\n  // Why.\n  a.size(x.‸size);\n  two();\n}\nlast();\n";
  const { recipes } = await learn('a.ts', 'm', before, before.replace('‸size', 'count'));
  const { recipe } = await examineRecipe('a.yaml', recipes[0].text, BUILT_IN_LANGUAGES);
  expect(recipe.examples[0].before).toBe('a.size(x.size);\n');
});

test('a local name that the fix brings in must be bound at each site, and a caught error can have any name', async () => {
  const handler = (head, statement) => `try:\n    f()\nexcept ${head}:\n    ${statement}\n`;
  const chained = await learn('a.py', 'm', handler('A as e', '‸raise B(1)'), handler('A as e', 'raise B(1) from e'));
  const other = marked({ 'a.py': handler('C as error', '‸raise D') + handler('E', '‸raise F()') }, 'm');
  await other.apply(chained.recipes[0].text);
  expect(other.read('a.py')).toBe(handler('C as error', 'raise D from error') + handler('E', 'raise F()'));

  const passed = await learn('a.js', 'm', 'function f(ctx) { ‸log(a); }', 'function f(ctx) { log(ctx, a); }');
  const third = marked({ 'a.js': 'function g(b, ctx) { ‸log(b); }\nfunction h(c) { ‸log(c); }' }, 'm');
  await third.apply(passed.recipes[0].text);
  expect(third.read('a.js')).toBe('function g(b, ctx) { log(ctx, b); }\nfunction h(c) { log(c); }');
});

test('sites that were fixed alike but for their layout are one recipe', async () => {
  const { recipes } = await learn(
    'a.ts',
    'm',
    '‸f(\n  a,\n)(i);\n‸g(b)(i);',
    'f(\n  a,\n)\n  .parse(i);\ng(b).parse(i);',
  );
  expect(recipes).toMatchObject([
    { explains: 2, is_contradicted: false, text: expect.stringContaining('fix: $CODE.parse\n') },
  ]);
});

test("a recipe that imports the project's own helper is for no project without it", async () => {
  const helper = { 'shop/util.py': 'def sure(a):\n    return a\n' };
  const project = marked({ 'a.py': 'f(‸x)\n' }, 'm');
  const change = await project.fixWith({ ...helper, 'a.py': 'from shop.util import sure\nf(sure(x))\n' });
  const [{ text }] = (await project.act('recipe.derive', change)).recipes;
  expect(await marked({ ...helper, 'b.py': 'g(‸y)\n' }, 'm').apply(text)).toHaveLength(1);
  expect(await marked({ 'b.py': 'g(‸y)\n' }, 'm').apply(text)).toEqual([]);
});
