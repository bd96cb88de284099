import { expect, test } from 'vitest';
import { changePlugin } from '../../../plugins/change/index.js';
import { gitPlugin } from '../../../plugins/git/index.js';
import { act } from '../../support/act.ts';
import { repository } from '../../support/project.ts';
import { policy } from './inspecting.ts';

const rustTests = (body) => `#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { ${body} }\n}`;
const SAME = {
  'layout.ts': [
    "export const a = f('x', [1, 2]);\n",
    '/** Why. */\r\nexport const a = f(\r\n  "x",\r\n  ([1, 2,]),\r\n)\r\n',
  ],
  'comment.py': ['def f():\n    return 1\n', 'def f():\n    """Gives one."""\n\n    return 1  # one\n'],
  'comment.go': ['package a\n\nvar A = 1\n', '// Package a.\npackage a\nvar A=1\n'],
  'comment.vue': ['<script>\nlet a = 1;\n</script>\n', '<script>\n// Why.\nlet a = 1;\n</script>\n'],
  'README.md': ['Old.\n', 'New.\n'],
  'only_tests.rs': ['fn a() {}\n', `fn a() {}\n${rustTests('a();')}\n`],
  'comment.test.js': ['test();\n', 'test(); // Why.\n'],
};
const CHANGED = {
  'brackets.js': ['x = a + b * c;\n', 'x = (a + b) * c;\n'],
  'directive.go': ['//go:build linux\npackage a\n', '//go:build darwin\npackage a\n'],
  'indent.py': ['if a:\n    b()\nc()\n', 'if a:\n    b()\n    c()\n'],
  'lib.rs': [`fn a() -> u8 { 1 }\n${rustTests('')}`, `fn a() -> u8 { 2 }\n${rustTests('assert_eq!(a(), 2);')}`],
  'markup.vue': ['<template><p>Old</p></template>\n', '<template><p>New</p></template>\n'],
  'return.js': ['function f() { return\n1 }\n', 'function f() { return 1 }\n'],
  'string.js': ["x = 'a b';\n", "x = 'a  b';\n"],
  'tuple.py': ['x = (1)\n', 'x = (1,)\n'],
  'unknown.ini': ['a=1\n', 'a=2\n'],
};

test('comments, layout and prose are no behaviour, and tests are told from code, also within a file', async () => {
  const all = Object.entries({ ...SAME, ...CHANGED, 'a.test.js': ['test(1);\n', 'test(2);\n'] });
  const side = (at) => Object.fromEntries(all.map(([path, texts]) => [path, texts[at]]));
  const project = repository(side(0));
  const place = { root: project.root };
  const { id: since } = await act(gitPlugin, 'snapshot', {}, place);
  project.write(side(1));
  const { languages, test_files } = policy;
  const question = {
    since,
    paths: Object.keys(side(1)),
    languages,
    test_files,
    prose: ['*.md'],
    directives: ['^//go:.*'],
  };
  const found = await act(changePlugin, 'behaviour', question, place);

  expect(found).toMatchObject({ code: Object.keys(CHANGED), tests: ['a.test.js'] });
  expect(found.inline_tests.map(({ path }) => path)).toEqual(['lib.rs', 'only_tests.rs']);
  expect(found.inline_tests[0].text).toBe(`fn a() -> u8 { 1 }\n\n${rustTests('assert_eq!(a(), 2);')}`);
});
