import { expect, test } from 'vitest';
import { brainPlugin } from '../../../plugins/brain/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const TEXT = 'id: integer\nname: string\nnote: string\n';
const PATCH = '--- a/c.md\n+++ b/c.md\n@@ -1,2 +1,2 @@\n-id: integer\n+id: $&\n name: string\n';
const draft = (change) => act(brainPlugin, 'draft', { text: TEXT, ...change }, folder());

test.each([
  { edits: [{ old: 'integer\r\n', new: '$&\r\n' }] },
  { patch: PATCH },
  { patch: PATCH.replaceAll('\n', '\r\n') },
])('%j changes only its line', async (change) => {
  expect(await draft(change)).toEqual({ text: 'id: $&\nname: string\nnote: string\n' });
});

test.each([
  [{}, 'No change'],
  [{ edits: [{ old: '', new: 'x' }] }, 'is empty'],
  [{ edits: [{ old: 'string', new: 'x' }] }, 'more than once'],
  [{ edits: [{ old: 'float', new: 'x' }] }, 'not in the text'],
  [{ edits: [{ old: 'id', new: 'x' }], patch: PATCH }, 'both'],
  [{ patch: 'Rename it.' }, '0 files'],
  [{ patch: PATCH + PATCH }, '2 files'],
  [{ patch: PATCH.replace('-id', '-key') }, 'does not fit'],
  [{ patch: PATCH.replace('-1,2', '-1,9') }, 'cannot be read'],
])('%j is refused', async (change, words) => {
  await expect(draft(change)).rejects.toMatchObject({ code: 'bad-draft', message: expect.stringContaining(words) });
});
