import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { codePlugin } from '../../../plugins/code/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const LINES = Array.from({ length: 12 }, (_, n) => `line ${n + 1}\n`).join('');
const at = (path, line, more) => ({ path, line, depth: 'line', ...more });

async function list({ root }, places, limits) {
  const listing = { budget: 1000, reach: 2, longest_line: 20, ...limits };
  const { scopes, listings } = await act(codePlugin, 'scopes', { places, context_lines: 1, listing }, { root });
  expect(scopes.map(({ source }) => source)).toEqual(places.map(() => null));
  return listings.map(({ path, cell, text }) => [cell ? `${path} ${cell}` : path, ...text.split('\n')]);
}

test.each([
  ['LF', LINES],
  ['a BOM and CRLF', `\ufeff${LINES.replaceAll('\n', '\r\n')}`],
])('ranges that overlap are merged, and each place is marked, with %s', async (_, text) => {
  const places = [12, 1, 3].map((line) => at('a.txt', line));
  expect(await list(folder({ 'a.txt': text }), places)).toEqual([
    [
      'a.txt',
      '>  1 | line 1',
      '   2 | line 2',
      '>  3 | line 3',
      '   4 | line 4',
      '  …',
      '  11 | line 11',
      '> 12 | line 12',
    ],
  ]);
});

test('the budget goes to the earlier places, whatever their file', async () => {
  const places = [at('a.txt', 1), at('b.txt', 1), at('a.txt', 6)];
  expect(await list(folder({ 'a.txt': LINES, 'b.txt': LINES }), places, { budget: 90 })).toEqual([
    ['a.txt', '> 1 | line 1', '  2 | line 2'],
    ['b.txt', '> 1 | line 1', '  2 | line 2'],
  ]);
});

test('a function is shown as far as the reach, a cell by itself, and a minified line around its column', async () => {
  const project = folder({
    'a.py': 'def f():\n  a\n  b\n  c\n  d\nafter\n',
    'a.ipynb': JSON.stringify({ cells: [{ source: 'one' }, { source: 'two' }] }),
    'a.min.js': `${'x'.repeat(500_000)}HERE${'y'.repeat(500_000)}`,
  });
  const places = [at('a.py', 5, { depth: 'function' }), at('a.ipynb', 1, { cell: 2 })];
  expect(await list(project, [...places, at('a.min.js', 1, { column: 500_001, parses: true })])).toEqual([
    ['a.py', '  3 |   b', '  4 |   c', '> 5 |   d'],
    ['a.ipynb 2', '> 1 | two'],
    ['a.min.js', '> 1 | …xxxxxxxxxHEREyyyyy…'],
  ]);
});

test('what is missing, binary or outside the project is left out', async () => {
  const outside = folder({ 'b.txt': LINES }).path('b.txt');
  const project = folder({ 'a.txt': LINES, 'a.bin': 'one\0two\n', 'folder/a.txt': LINES });
  symlinkSync(outside, project.path('link.txt'));
  const places = ['gone.txt', 'a.bin', 'folder', 'link.txt', outside].map((path) => at(path, 1));
  expect(await list(project, [...places, at('a.txt', 0), at('a.txt', 13)])).toEqual([]);
});
