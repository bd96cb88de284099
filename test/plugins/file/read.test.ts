import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filePlugin } from '../../../plugins/file/index.js';
import { act } from '../../support/act.js';
import { folder } from '../../support/project.js';

const read = (content, format) => act(filePlugin, 'read', { path: 'f', format }, folder({ f: content }));

test('a missing file is a fact, even when its path goes through a file', async () => {
  const project = folder({ f: '' });
  for (const path of ['gone', 'gone/deeper', 'f/below']) {
    const result = await act(filePlugin, 'read', { path, format: 'json' }, project);
    expect(result).toEqual({ exists: false, text: '', data: null });
  }
});

test.each([
  ['text', 'a\nb\n', null],
  ['json', '{\n  "a": [1]\n}\n', { a: [1] }],
  ['yaml', 'a: &x { n: 1 }\nb:\n  <<: *x\n  t: |\n    no\n', { a: { n: 1 }, b: { n: 1, t: 'no\n' } }],
  ['yaml', '# nothing\n', null],
])('%s reads the same with a BOM and CRLF', async (format, text, data) => {
  expect(await read(text, format)).toEqual({ exists: true, text, data });
  expect(await read(`\uFEFF${text.replaceAll('\n', '\r\n')}`, format)).toEqual({ exists: true, text, data });
});

test.each([
  ['json', '{\n  "a": 1,\n}', 3, 1],
  ['json', '{\n  "a": nope\n}', 2, 9],
  ['json', '\uFEFF[\r\n  1,\r\n]', 3, 1],
  ['json', `{"long": "${'x'.repeat(50)}",\n "a": 'b'}`, 2, 7],
  ['json', '{"a": [1,\n', 1, 10],
  ['json', '{}\n{}', 2, 1],
  ['json', '', 1, 1],
  ['yaml', 'a: 1\n\tb: 2\n', 2, 1],
  ['yaml', 'a: 1\nb: 2\na: 3\n', 3, 1],
  ['yaml', 'a: 1\nb: *gone\n', 2, 4],
  ['yaml', 'a: &a\n  b: *a\n', 2, 6],
  ['yaml', 'a: !ready yes\n', 1, 4],
  ['yaml', 'a: 1\n---\nb: 2\n', 2, 1],
])('broken %s (%j) is named with its line and column', async (format, text, line, column) => {
  await expect(read(text, format)).rejects.toMatchObject({
    code: `bad-${format}`,
    message: expect.stringMatching(`^f:${line}:${column}: .+$`),
    problems: [{ file: 'f', line, column }],
  });
});

test('a folder, a file that is not UTF-8 and a huge file are each refused by name', async () => {
  const project = folder({ 'dir/f': '', latin1: Buffer.from([0x63, 0xe9]), huge: '' });
  truncateSync(project.path('huge'), 2 ** 30);
  for (const [path, code] of Object.entries({ dir: 'not-a-file', latin1: 'not-text', huge: 'file-too-large' })) {
    const refusal = { code, message: expect.stringContaining(path) };
    await expect(act(filePlugin, 'read', { path }, project)).rejects.toMatchObject(refusal);
  }
});
