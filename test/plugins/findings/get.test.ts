import { expect, test } from 'vitest';
import { findingsPlugin } from '../../../plugins/findings/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const get = (text, id = 'F-1') =>
  act(findingsPlugin, 'get', { file: 'f.json', id, max_siblings: 2 }, folder({ 'f.json': text }));
const FINDING = { id: 'F-1', in_scope: true, title: 'A', location: { path: 'src/a.js', line_start: 3 } };

test('a bare list, a BOM and CRLF read the same as the plain form', async () => {
  const plain = await get(JSON.stringify({ findings: [FINDING] }));
  expect(plain.finding).toMatchObject({
    in_scope: 'true',
    path: 'src/a.js',
    line_start: 3,
    line_end: 3,
    reproducer: '',
  });
  expect(await get(`\uFEFF${JSON.stringify([FINDING], null, 2).replaceAll('\n', '\r\n')}`)).toEqual(plain);
});

test('loosely written fields are understood, but in_scope stays as it was written', async () => {
  const location = { path: '.\\src\\a.js', line_start: '3', line_end: null };
  const { finding } = await get(JSON.stringify([null, { id: 7, in_scope: 'yes', title: 'A\nB', location }]), '7');
  expect(finding).toMatchObject({ in_scope: '"yes"', title: 'A B', path: 'src/a.js', line_start: 3, line_end: 3 });
});

test('a file of another shape has no total', async () => {
  expect(await get('{ "findings": { "high": 1 } }')).toMatchObject({ exists: true, total: null, matches: 0 });
});

test('of 100,000 findings, only the one and a few siblings are given', async () => {
  const findings = Array.from({ length: 100_000 }, (_, index) => ({ ...FINDING, id: `F-${index}` }));
  const result = await get(JSON.stringify({ findings }), 'F-99999');
  expect(result).toMatchObject({ total: 100_000, matches: 1, siblings: [{ id: 'F-0' }, { id: 'F-1' }] });
  expect(JSON.stringify(result).length).toBeLessThan(1000);
});
