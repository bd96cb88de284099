import { expect, test } from 'vitest';
import { findingsPlugin } from '../../../plugins/findings/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const read = async (files) => (await act(findingsPlugin, 'slices', { file: 's.yml' }, folder(files))).slices;

test('folders become globs, and prose becomes a list', async () => {
  const plan =
    '\uFEFFslices:\r\n- id: 1\r\n  touched_paths: [./Shop.Api, lib/, src, "**/*.{a,b}"]\r\n  out_of_scope: Tax, VAT\r\n';
  expect(await read({ 's.yml': plan })).toEqual([
    {
      id: '1',
      touched_paths: ['Shop.Api', 'Shop.Api/**', 'lib/**', 'src', 'src/**', '**/*.{a,b}'],
      out_of_scope: ['Tax, VAT'],
    },
  ]);
});

test('a missing plan has no slices, and a file of another shape is refused', async () => {
  expect(await read({})).toEqual([]);
  await expect(read({ 's.yml': 'steps: []' })).rejects.toMatchObject({ code: 'bad-slices' });
});

test('lines may end in CR alone', async () => {
  expect(await read({ 's.yml': 'slices:\r- id: a\r  touched_paths: [lib/]\r' })).toMatchObject([
    { touched_paths: ['lib/**'] },
  ]);
});
