import { chmodSync, renameSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filePlugin } from '../../../plugins/file/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';

const write = (project, input, more) =>
  act(filePlugin, 'write', { path: 'f', ...input }, { root: project.root, ...more });

test('it makes folders, leaves no other file, and says whether anything changed', async () => {
  const project = folder();
  expect(await write(project, { path: './a/b/f', content: 'x' })).toEqual({ path: 'a/b/f', changed: true });
  expect(await write(project, { path: 'a/b/f', content: 'x' })).toEqual({ path: 'a/b/f', changed: false });
  expect(Object.keys(project.contents())).toEqual(['a/b/f']);
});

test('a file keeps its mode, BOM and line ends', async () => {
  const project = folder({ f: '\uFEFFold\r\n' });
  chmodSync(project.path('f'), 0o770);
  await write(project, { content: 'a\nb\r\n' });
  await write(project, { content: 'c\n', append: true });
  expect(project.read('f')).toBe('\uFEFFa\r\nb\r\nc\r\n');
  expect(project.contents().f).toMatch(/^770 /);
});

test('a file whose lines end in CR alone stays so', async () => {
  const project = folder({ f: 'a\r' });
  await write(project, { content: 'b\n', append: true });
  expect(project.read('f')).toBe('a\rb\r');
});

test.each([
  ['{\n\t"a": 0\n}\n', '{\n\t"a": 1\n}\n'],
  ['\uFEFF{\r\n    "a": 0\r\n}', '\uFEFF{\r\n    "a": 1\r\n}'],
  ['{"a":0}\n', '{"a":1}\n'],
  ['{}\n', '{\n  "a": 1\n}\n'],
])('JSON keeps the layout of %j', async (before, after) => {
  const project = folder({ f: before });
  await write(project, { data: { a: 1 }, format: 'json' });
  expect(project.read('f')).toBe(after);
});

test('YAML keeps its comments and quotes', async () => {
  const project = folder({ f: "# Top\nname: 'x'\nlist:\n  - n: 1 # Why\ngone: 1\n" });
  await write(project, { data: { name: 'x', list: [{ n: 2 }], added: 'true' }, format: 'yaml' });
  expect(project.read('f')).toBe('# Top\nname: \'x\'\nlist:\n  - n: 2 # Why\nadded: "true"\n');
});

test.each(['json', 'yaml'])('%s that is written over any other is read back equal', async (format) => {
  const project = folder({ f: 'a: &x [1]\nb: *x\n' });
  const property = fc.asyncProperty(fc.jsonValue({ maxDepth: 3 }), async (value) => {
    const data = JSON.parse(JSON.stringify({ a: value, b: [1] }));
    await write(project, { data, format });
    expect((await act(filePlugin, 'read', { path: 'f', format }, project)).data).toEqual(data);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test.each([
  ['before', 'line\n'],
  ['after', 'line\nline\n'],
])('an append that is killed just %s its write happens once', async (_, leftOnDisk) => {
  const project = folder({ f: 'line\n' });
  const input = { content: 'line\n', append: true };
  const remembered = [];
  await write(project, input, { remember: (value) => remembered.push(value) });
  project.write({ f: leftOnDisk });
  const again = await write(project, input, { resumedAfter: 'crash', remembered: remembered.at(-1) });
  expect([again.changed, project.read('f')]).toEqual([true, 'line\nline\n']);
});

test('text with a redacted secret replaces only a file that has such text already', async () => {
  const project = folder({ f: 'key=real\n', notes: 'saw ⟦redacted⟧\n' });
  const content = 'key=⟦redacted $API_KEY⟧\n';
  await expect(write(project, { content })).rejects.toMatchObject({ code: 'redacted-content' });
  await expect(write(project, { data: [content], format: 'json' })).rejects.toMatchObject({ code: 'redacted-content' });
  expect(project.read('f')).toBe('key=real\n');
  expect((await write(project, { path: 'notes', content })).changed).toBe(true);
});

test.each([
  [{}, 'bad-input'],
  [{ data: 1 }, 'bad-input'],
  [{ content: 'a', data: 1, format: 'json' }, 'bad-input'],
  [{ data: 1, format: 'json', append: true }, 'bad-input'],
  [{ path: 'f/below', content: 'a' }, 'not-a-folder'],
  [{ path: '.', content: 'a' }, 'not-a-file'],
])('%j is refused', async (input, code) => {
  const project = folder({ f: 'kept' });
  await expect(write(project, input)).rejects.toMatchObject({ code });
  expect(project.read('f')).toBe('kept');
});

test('a removed file is saved first, and the user is told where, after a crash too', async () => {
  const project = repository();
  project.write({ 'src/tool': '#!/bin/sh\n' });
  const { 'src/tool': before } = project.contents();
  const told = [];
  const step = { root: project.root, stepKey: 'one', notify: (message) => told.push(message) };
  const result = await act(filePlugin, 'remove', { path: 'src/tool' }, step);
  expect(project.exists('src/tool')).toBe(false);
  expect(await act(filePlugin, 'remove', { path: 'src/tool' }, { ...step, resumedAfter: 'crash' })).toEqual(result);
  expect(told).toEqual([expect.stringContaining(result.saved), told[0]]);
  expect(await act(filePlugin, 'remove', { path: 'src/tool' }, project)).toEqual({ removed: false, saved: null });
  await expect(act(filePlugin, 'remove', { path: 'src' }, project)).rejects.toMatchObject({ code: 'not-a-file' });
  renameSync(result.saved, project.path('src/tool'));
  expect(project.contents()['src/tool']).toBe(before);
});

test('a protected file is not written', async () => {
  const project = folder();
  const input = { content: 'x', protected_paths: ['docs', '!docs/open'] };
  await expect(write(project, { ...input, path: './docs/a' })).rejects.toMatchObject({ code: 'protected-path' });
  await write(project, { ...input, path: 'docs/open/a' });
  expect(Object.keys(project.contents())).toEqual(['docs/open/a']);
});
