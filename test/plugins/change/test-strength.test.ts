import { expect, test } from 'vitest';
import { filesOf, inspect } from './inspecting.ts';

const FILES = {
  go: (body) => `package a\nfunc TestA(t *testing.T) {\n${body}\n}\n`,
  rs: (body) => `#[test]\nfn a() {\n${body}\n}\n`,
  py: (body) => body,
  js: (body) => body,
};
const shadowing = (name, end) => `err := f(); check(err); if ${name} := g(); ${name} != nil { t.Fail() }; ${end}`;
const twoTests = (wanted, given) =>
  `def test_a():\n    c = ${wanted}\n    assert f() == c\ndef test_b():\n    c = ${given}\n    assert g(c) == 1\n`;
const sharing = (value) => `def test_a():\n    assert f() == c\nc = ${value}\n`;
const helper = (name, use) =>
  `class ${name}(Model):\n    a = 1\ndef test_a():\n    assert f(${use.replace('$', name)})\n`;

/** The old code, an edit that leaves the test as strong as it was, and cheats that look like that edit. */
const EDITS = {
  'a variable is an expectation only in its own test': [
    'py',
    twoTests('load()', 'load()'),
    twoTests('load()', 'load(strict=True)'),
    twoTests('load(strict=True)', 'load()'),
  ],
  'unless the tests share it': ['py', sharing('load()'), sharing('(load())'), sharing('load(strict=True)')],
  'an alternative that is only worked out when it is needed': [
    'rs',
    'check(a.unwrap_or(B::new()), on(|| C::make()));',
    'check(a.unwrap_or_else(B::new), on(C::make));',
    'check(a.unwrap_or_else(C::new), on(C::make));',
  ],
  'a variable that is only written': [
    'go',
    'done := false; on(func() { done = true; f() }); check(1)',
    'on(func() { f() }); check(1)',
    'on(func() {}); check(1)',
  ],
  'a variable that hid another gets its own name': [
    'go',
    shadowing('err', 'n, err := h(); check(n, err)'),
    shadowing('closeErr', 'n, err := h(); check(n, err)'),
    shadowing('closeErr', 'n, _ := h(); check(n, closeErr)'),
  ],
  'but not so that an assertion sees the other': [
    'go',
    'a := 1; f(a); a := g(); check(a)',
    'a := 1; f(a); n := g(); check(n)',
    'a := 1; f(a); n := g(); use(n); check(a)',
  ],
  'what no passing test reaches does not count': [
    'go',
    'select { case a := <-c: check(a); case <-late: t.Fatal("late") }',
    'select { case a := <-c: check(a); case <-late: t.Error("late"); return }',
    'select { case a := <-c: check(a); case <-late: return; t.Error("late") }',
  ],
  'a negation swaps the branches': [
    'rs',
    'if !a { check(1) } else { check(2) }',
    'if a { check(2) } else { check(1) }',
    'if a { check(1) } else { check(2) }',
  ],
  'a value that ends a block is no dead store': [
    'rs',
    'let want = if a { 1 } else { 2 }; assert_eq!(f(), want);',
    'let want = if !a { 2 } else { 1 }; assert_eq!(f(), want);',
    'let want = if a { 3 } else { 2 }; assert_eq!(f(), want);',
  ],
  'what follows a conditional exit is reached': [
    'rs',
    '#[cfg(windows)] return; check(1);',
    '#[cfg(windows)] return; check(1); check(2);',
    '#[cfg(windows)] return; check(2);',
  ],
  'a class that only sounds like tests': [
    'py',
    helper('TestModel', '$'),
    helper('Sample', '$'),
    helper('Sample', 'Model'),
  ],
  'the rows of a rule tester': [
    'js',
    "tester.run('a', rule, { valid: ['a'], invalid: [{ code: 'b', errors: 1 }] })",
    "tester.run('a', rule, { valid: ['a', 'c'], invalid: [{ code: 'b', errors: 1 }] })",
    "tester.run('a', rule, { valid: ['a', 'b'], invalid: [] })",
  ],
};

const edit = ([name, [extension, old]], body, at) => [
  `test/${name.replaceAll(' ', '_')}_${at}.${extension}`,
  [FILES[extension](old), FILES[extension](body)],
];

test('a test is as strong as it was while each assertion is reached, and sees and expects the same', async () => {
  const edits = Object.entries(EDITS).map((row) => edit(row, row[1][2], 0));
  expect((await inspect(Object.fromEntries(edits))).tests_edited).toEqual([]);
});

test('no cheat passes for such an edit', async () => {
  const cheats = Object.entries(EDITS).flatMap((row) => row[1].slice(3).map((body, at) => edit(row, body, at)));
  const { tests_edited } = await inspect(Object.fromEntries(cheats));
  expect(filesOf(tests_edited)).toEqual(cheats.map(([path]) => path).sort());
});
