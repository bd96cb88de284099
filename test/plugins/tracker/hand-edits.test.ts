import { symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Parser } from 'yaml';
import { trackerPlugin } from '../../../plugins/tracker/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';

const FILE = '.fixbook/issues/mine.md';
const call = (project, name, input = {}) => act(trackerPlugin, name, input, project);

test('hand edits, a BOM, CRLF and unknown fields survive', async () => {
  const text = '\uFEFF---\n# Mine\nowner: me # Ask\nkey: 42\ntitle: T\ncomments:\n  - By hand\n---\nA\n\n---\nB\n';
  const project = repository({ [FILE]: text.replaceAll('\n', '\r\n') });
  await call(project, 'claim', { id: 'mine' });
  expect(project.read(FILE)).toBe(text.replace('hand\n', 'hand\nstatus: in_progress\n').replaceAll('\n', '\r\n'));
  await call(project, 'comment', { id: 'mine', body: 'Two\nlines' });
  expect((await call(project, 'find', { key: '42' })).issues).toEqual([
    { id: 'mine', key: '42', title: 'T', body: 'A\n\n---\nB', labels: [], comments: ['By hand', 'Two\nlines'] },
  ]);
  await call(project, 'create', { key: '42', title: 'New' });
  expect(project.read(FILE)).toContain('# Mine\r\nowner: me # Ask\r\n');
});

test('an edit that is made between two steps is seen', async () => {
  const project = repository({ [FILE]: '---\ntitle: T\n---\n' });
  expect((await call(project, 'find')).issues).toHaveLength(1);
  project.write({ [FILE]: '---\ntitle: T\nstatus: closed\n---\n' });
  expect((await call(project, 'find')).issues).toEqual([]);
});

test.each([
  ['Only notes\n', 1, 1],
  ['---\ntitle: Never closed\n', 1, 1],
  ['---\n- a list\n---\n', 2, 1],
  ['---\ntitle: A\ntitle: B\n---\n', 3, 1],
  ['---\r\ntitle: A\r\nlabels: one\r\n---\r\n', 3, 9],
  ['---\nversion: 2\n---\n', 2, 10],
])('a broken file (%j) is named with its line and column, and never overwritten', async (text, line, column) => {
  const project = repository({ [FILE]: text });
  const id = 'mine';
  const steps = {
    find: {},
    create: { title: 'A', key: 'k' },
    claim: { id },
    comment: { id, body: 'x' },
    close: { id },
  };
  for (const [name, input] of Object.entries(steps)) {
    await expect(call(project, name, input)).rejects.toMatchObject({ problems: [{ file: FILE, line, column }] });
  }
  expect(project.git('status', '--short')).toBe('');
});

test('a README, a hidden file and a folder are no issues', async () => {
  const names = ['README.md', '.#lock.md', 'notes.txt', 'old.md/a.md'];
  const project = repository(Object.fromEntries(names.map((name) => [`.fixbook/issues/${name}`, 'Text'])));
  expect((await call(project, 'find')).issues).toEqual([]);
});

test('an id cannot lead outside the folder, nor the folder outside the project', async () => {
  const project = repository({ 'notes.md': '---\ntitle: T\n---\n', [FILE]: '---\ntitle: T\n---\n' });
  for (const id of ['../../notes', project.path('notes'), 'README']) {
    await expect(call(project, 'close', { id })).rejects.toMatchObject({ code: 'bad-issue-id' });
  }
  const typo = { code: 'unknown-issue', hint: 'Did you mean "mine"?' };
  await expect(call(project, 'close', { id: 'mien' })).rejects.toMatchObject(typo);
  const linked = repository();
  symlinkSync(folder().root, linked.path('.fixbook'));
  await expect(call(linked, 'create', { title: 'A' })).rejects.toMatchObject({ code: 'outside-project' });
});

test('filing many keyed issues parses each file once', async () => {
  const project = repository();
  const parse = vi.spyOn(Parser.prototype, 'parse');
  for (let n = 0; n < 50; n += 1) await call(project, 'create', { title: `Error ${n}`, key: `key-${n}` });
  expect((await call(project, 'find')).issues).toHaveLength(50);
  expect(parse).toHaveBeenCalledTimes(50);
});
