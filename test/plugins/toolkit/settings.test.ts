import { expect, test } from 'vitest';
import { toolkitPlugin } from '../../../plugins/toolkit/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const PATH = '.toolkit.local.md';
const read = (text) => act(toolkitPlugin, 'settings', {}, { root: folder({ [PATH]: text }).root });
const framed = (yaml) => `---\n${yaml}---\nNotes\n---\ntier: mine\n`;

const CLEAN = framed(
  'tier: partial\nother: kept\nsuppress:\n  - { code: F401, files: "a/*" }\n  - E501\nwatch:\n  error: 5\n',
);

test.each([
  ['as it is', CLEAN],
  ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['after a blank line', `\n${CLEAN}`],
])('the settings are read %s', async (_, text) => {
  expect(await read(text)).toMatchObject({
    path: PATH,
    tier: 'partial',
    suppress: [
      { code: 'F401', files: ['a/*'] },
      { code: 'E501', files: [] },
    ],
    thresholds: { error: 5 },
    dispatch: false,
  });
});

test.each([
  [framed('tier: partial\nsuppress: [\n'), /^\.toolkit\.local\.md:\d:\d+: /],
  [framed('tier: halfway\n'), ':2:1: "tier" cannot be "halfway"'],
  [framed('suppress:\n  - { code: F401, file: a.py }\n'), ':3:19: Unknown key "file"'],
  [framed('watch:\n  error: many\n'), ':3:3: "watch.error" must be a whole number'],
  ['---\ntier: partial\n', ':1:1: This frontmatter is never closed'],
  ['# Mine\n\nsuppress: [F401]\n', ':3:1: This setting is not in a frontmatter'],
])('%j is refused with its place, and is not overwritten', async (text, message) => {
  const project = folder({ [PATH]: text });
  await expect(read(text)).rejects.toThrow(message);
  await expect(
    act(toolkitPlugin, 'edit_settings', { edits: [{ set: { a: 1 } }] }, { root: project.root }),
  ).rejects.toThrow(message);
  expect(project.read(PATH)).toBe(text);
});

const add = { suppress: { code: 'E501' } };
const drop = { unsuppress: { code: 'f401' } };

test.each([
  ['tier:    partial   # why\n', { set: { tier: 'configured' } }, 'tier:    configured   # why\n'],
  ['tier:\n# end\n', { set: { tier: 'partial' } }, 'tier: partial\n# end\n'],
  ['# only a comment\n', add, '# only a comment\nsuppress:\n  - { code: E501 }\n'],
  ['suppress: []  # none\nz: 1\n', add, 'suppress:  # none\n  - { code: E501 }\nz: 1\n'],
  ['suppress: # none\nz: 1\n', add, 'suppress: # none\n  - { code: E501 }\nz: 1\n'],
  ['suppress: [F401]\n', add, 'suppress: [F401, { code: E501 }]\n'],
  ['suppress:\n- code: F401  # why\n\nz: 1\n', add, 'suppress:\n- code: F401  # why\n- code: E501\n\nz: 1\n'],
  [
    'suppress:\n    - F401\n',
    { suppress: { code: 'E501', reason: 'a: b\n---' } },
    'suppress:\n    - F401\n    - { code: E501, reason: "a: b\\n---" }\n',
  ],
  ['suppress:\n  - code: F401\n    reason: x\n  # next\n  - E501\n', drop, 'suppress:\n  # next\n  - E501\n'],
  ['suppress: [F401, E501]\n', drop, 'suppress: [E501]\n'],
  ['suppress:\n  - F401\nz: 1\n', drop, 'suppress:\nz: 1\n'],
])('in %j, %j changes nothing else, however often it is made', async (before, edit, after) => {
  const inStyle = (yaml) => `\ufeff${framed(yaml).replaceAll('\n', '\r\n')}`;
  const project = folder({ [PATH]: inStyle(before) });
  await act(toolkitPlugin, 'edit_settings', { edits: [edit, edit] }, { root: project.root });
  expect(project.read(PATH)).toBe(inStyle(after));
});

test('a file of notes alone is given a frontmatter above them', async () => {
  const project = folder({ [PATH]: '# Notes\n' });
  await act(toolkitPlugin, 'edit_settings', { edits: [{ set: { tier: 'partial' } }] }, { root: project.root });
  expect(project.read(PATH)).toBe('---\ntier: partial\n---\n# Notes\n');
});

test.each([
  ['edit_settings', { edits: [{ suppress: { code: 'F401', files: [], reason: '' } }] }],
  ['write_baseline', { path: 'known/baseline.json', diagnostics: [] }],
])('%s writes no protected file', async (action, input) => {
  const project = folder({ [PATH]: CLEAN });
  const before = project.contents();
  const writing = act(toolkitPlugin, action, { ...input, protected_paths: ['*.md', 'known'] }, { root: project.root });
  await expect(writing).rejects.toMatchObject({ code: 'protected-path' });
  expect(project.contents()).toEqual(before);
});
