import { expect } from 'vitest';
import { readStatus } from '../../../plugins/toolkit/status-file.ts';
import { brief, ownFindings, scopesUnlikeAst } from '../../bench/python-oracle.ts';
import { repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { example, places, RUFF, review, SETTINGS } from './review.ts';

const test = needs('ruff', 'ty');

const NESTED = `import os
import functools


class Café:
    mixedCase = 1

    @functools.cache
    async def Price(self):
        def inner():
            Nested = "😀"
            return Nested

        return sorted(["😀😀😀😀😀😀"], key=lambda Key: Key), missing, inner
        # print("old")
`;

test("the findings are ruff's and ty's own, and their scopes are those of Python's ast", async () => {
  const project = repository({
    ...RUFF,
    'a b/né.py': NESTED,
    'crlf.py': `\ufeff${NESTED.replaceAll('\n', '\r\n')}`,
    'broken.py': 'def f():\n    x = 1\n  y = 2\n',
  });
  const before = project.contents();
  const { exit, outputs } = await review(project);
  expect(exit).toBe(1);
  expect(outputs.findings.map(brief).sort()).toEqual(ownFindings(project.root));
  expect(scopesUnlikeAst(project.root, outputs.findings)).toEqual([]);
  expect(new Set(outputs.findings.map(({ scope }) => scope.name))).toEqual(
    new Set([null, 'Café', 'Price', 'inner', '<lambda>']),
  );
  for (const file of ['a b/né.py', 'crlf.py']) {
    const modules = outputs.findings.filter((one) => one.file === file && one.scope.kind === 'module');
    expect(modules.map(({ scope }) => scope.source)).toEqual([NESTED, null, null]);
  }
  expect(project.contents()).toEqual(before);
});

test("a notebook's findings have their cell, their line in it, and that cell as their module", async () => {
  const code = (source) => ({ cell_type: 'code', metadata: {}, outputs: [], execution_count: null, source });
  const cells = [code(['%load_ext autoreload']), code(['x = 1\n', 'print(missing)'])];
  const project = repository({
    ...RUFF,
    'a b.ipynb': JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }),
  });
  expect((await review(project)).outputs.findings).toMatchObject([
    { tool: 'ruff', cell: 2, line: 2, column: 7, scope: { kind: 'module', source: 'x = 1\nprint(missing)\n' } },
    { tool: 'ty', cell: 2, line: 2, column: 7, scope: { kind: 'module', source: null } },
  ]);
});

test('a latin-1 file, which the checkers cannot read, is shown in its own encoding and is never called clean', async () => {
  const source = '# coding: latin-1\nname = "café"\n';
  const project = repository({ ...RUFF, 'old.py': Buffer.from(source, 'latin1') });
  const result = await review(project);
  expect(places(result)).toEqual(['old.py:1 E902', 'old.py:1 io']);
  expect(result.outputs.findings[0].scope.source).toBe(source);

  project.write({ 'ruff.toml': 'lint.select = ["F"]\n' });
  expect(await review(project, { pass: 'lint' })).toMatchObject({
    outcome: 'incomplete',
    exit: 1,
    outputs: { skipped: [{ file: 'old.py' }] },
  });
});

test('the status cache holds the unsuppressed counts, and a review of one file replaces only its own', async () => {
  const project = example();
  const settings = project.read(SETTINGS);
  const totals = () => readStatus(project.path('.git/fixbook')).totals;
  const { outputs } = await review(project, { plan_mode: true });
  expect(outputs.totals).toEqual({ error: 3, warning: 2, info: 3, hint: 0, suppressed: 2 });
  expect(totals()).toEqual({ error: 3, warning: 2, info: 3, hint: 0 });

  project.write({ 'shop/cart.py': 'class Cart: ...\n' });
  expect((await review(project, { path: [project.path('shop/cart.py')] })).exit).toBe(0);
  expect(totals()).toEqual({ error: 1, warning: 0, info: 3, hint: 0 });
  expect(project.read(SETTINGS)).toBe(settings);
});

test('--new-only is not fooled by moved lines, and tells a new finding from its older twin', async () => {
  const old = 'def f():\n    return missing\n';
  const project = repository({ ...RUFF, 'a.py': old, 'b.py': 'import os\n' });
  expect((await review(project, { pass: 'baseline' })).outputs.baseline.count).toBe(3);
  project.write({ 'a.py': `def g():\n    return missing\n\n\n${old}` });
  const result = await review(project, { new_only: true });
  expect(places(result)).toEqual(['a.py:2 F821', 'a.py:2 unresolved-reference']);
  expect(result.outputs.in_baseline).toBe(3);

  await review(project, { pass: 'baseline', path: ['a.py'] });
  expect(await review(project, { new_only: true })).toMatchObject({ exit: 0, outputs: { in_baseline: 5 } });
});

test.each([
  ['explain', 'f401', 'unused imports'],
  ['rule', 'Import-Not-Found', 'cannot resolve the module'],
])("%s %s gives the tool's own page", async (pass, code, words) => {
  const { exit, message } = await review(repository(), { pass, code });
  expect([exit, message.replace(/\s+/g, ' ')]).toEqual([0, expect.stringContaining(words)]);
});
