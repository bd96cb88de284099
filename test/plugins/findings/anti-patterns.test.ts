import { expect, test } from 'vitest';
import { findingsPlugin } from '../../../plugins/findings/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const INDEX = '# Rules\n\n| ID | Description | Path |\n|---|---|---|\n| a | No a \\| b | ./a.md |\n';
const ENTRY = `---\nscope: ["src/**"]\nsupersedes: old\nforbid: 'eval\\('\n---\n\nNever.\n`;

async function read(index, entry = ENTRY) {
  const project = folder({ 'rules/INDEX.md': index, 'rules/a.md': entry });
  return (await act(findingsPlugin, 'anti_patterns', { folders: ['missing', 'rules'] }, project)).entries;
}

const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['the plain form', INDEX, ENTRY],
  ['a BOM and CRLF', windows(INDEX), windows(ENTRY)],
  ['columns in another order', 'Path | **Id** | Description\n:--|--|--:\n[a](./a.md) | `a` | No a \\| b\n', ENTRY],
  ['a path from the top', INDEX.replace('./a.md', 'rules/a.md'), ENTRY],
  ['a row after a blank line', INDEX.replace('\n| a', '\n\n| a'), ENTRY],
  ['no ruler', INDEX.replace('|---|---|---|\n', ''), ENTRY],
  ['an example in a fence', `${INDEX}\n~~~\n| b | An example | ./b.md |\n~~~\n`, ENTRY],
  ['an example in a comment', `${INDEX}<!--\n| b | An example | ./b.md |\n-->\n`, ENTRY],
])('an index with %s gives the same entry', async (_, index, entry) => {
  expect(await read(index, entry)).toEqual([
    {
      id: 'a',
      description: 'No a | b',
      file: 'rules/a.md',
      exists: true,
      problem: '',
      scope: ['src/**'],
      supersedes: ['old'],
      forbid: ['eval\\('],
      body: 'Never.',
    },
  ]);
});

test("a Scope column comes before the frontmatter's scope, unless its cell is empty", async () => {
  const entries = await read('| ID | Scope |\n|--|--|\n| a | `lib/**`, **/*.{js,ts} |\n| a | — |\n');
  expect(entries.map(({ scope }) => scope)).toEqual([['lib/**', '**/*.{js,ts}'], ['src/**']]);
});

test.each([
  ['broken YAML', INDEX, '---\nid: a\nscope: **/*.js\n---\n', 'rules/a.md:3:8'],
  ['frontmatter with no end', INDEX, '---\nscope: src\n', 'rules/a.md:1:1'],
  ['a bad pattern', INDEX, '---\nforbid: ["eval("]\n---\n', 'Unterminated group'],
  ['a path outside the project', INDEX.replace('./a.md', '../../a.md'), ENTRY, 'leads outside the project'],
])('an entry with %s says so', async (_, index, entry, problem) => {
  expect(await read(index, entry)).toMatchObject([
    { problem: expect.stringContaining(problem), body: expect.any(String) },
  ]);
});

test('an index that lists entries in some other way is refused, and an empty one has none', async () => {
  await expect(read('# Rules\n\n- [a](./a.md)\n')).rejects.toMatchObject({ code: 'bad-index' });
  expect(await read('# Rules\n\nNone yet.\n')).toEqual([]);
});
