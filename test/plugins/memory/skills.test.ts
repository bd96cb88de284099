import { afterEach, expect, test, vi } from 'vitest';
import { memoryPlugin } from '../../../plugins/memory/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

function library(files = {}) {
  const [data, project] = [folder(files), folder()];
  vi.stubEnv('XDG_DATA_HOME', data.root);
  const memory = (name, input, options) => act(memoryPlugin, name, input, { root: project.root, ...options });
  const search = async (text, options) => (await memory('search', { texts: [text] }, options)).entries;
  return { data, memory, search };
}

const ELF = 'Error: /app/node_modules/better-sqlite3/build/better_sqlite3.node: invalid ELF header';
const HAND_WRITTEN =
  '---\nname: fix-sqlite3-elf-header\ndescription: Rebuild it\n---\n\n## Error Pattern\n\n`invalid ELF header`\n\n## Solution\n\nRun npm rebuild.\n';
const skill = {
  name: 'fix-TS2322 words',
  key: 'one',
  description: 'Words',
  body: '## Error Pattern\n\nTS2322 Type string is not a number',
};

test.each([
  ['as it is', HAND_WRITTEN],
  ['with a BOM and CRLF', `\ufeff${HAND_WRITTEN.replaceAll('\n', '\r\n')}`],
  ['with frontmatter that is not YAML', HAND_WRITTEN.replace('Rebuild it', 'Fix: rebuild: now')],
  ['with no frontmatter', HAND_WRITTEN.replace(/^---.*?---/s, '')],
])('a skill that a person wrote is found by part of a message, %s', async (_, text) => {
  const { search } = library({ 'fixbook/fix-sqlite3-elf-header/SKILL.md': text });
  expect(await search(ELF)).toMatchObject([{ kind: 'fix', name: 'fix-sqlite3-elf-header', score: 1, patch: null }]);
  expect(await search("TS2304 Cannot find name 'total'.")).toEqual([]);
});

test("each pattern of a patterns file is a lesson, scored by its signal, and a team's folder is searched too", async () => {
  const team = folder({
    'debugging/SKILL.md':
      '# Lessons\n\n## Pattern: Native builds\n\n**Signal:** invalid ELF header after a move.\n\nRebuild.\n\n```\n## Pattern: not one\n```\n\n## Pattern: Off by one\n\n**Signal:** The last item is missing.\n',
  });
  const entries = await library().search(ELF, { config: { memory: { folders: [team.root] } } });
  expect(entries.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['lesson Native builds', 'lesson Off by one']);
  expect(entries.map(({ score }) => score > 0.4)).toEqual([true, false]);
});

test("saving replaces a skill with the same key, and never a person's or another error's", async () => {
  const { data, memory } = library({ 'fixbook/learned-fixes/fix-ts2322-words/SKILL.md': HAND_WRITTEN });
  const names = [];
  for (const key of ['one', 'two', 'one']) names.push((await memory('save', { ...skill, key })).name);
  expect(names).toEqual(['fix-ts2322-words-2', 'fix-ts2322-words-3', 'fix-ts2322-words-2']);
  expect(data.read('fixbook/learned-fixes/fix-ts2322-words/SKILL.md')).toBe(HAND_WRITTEN);
});

test('a name cannot lead out of the library, and a secret is kept out of it', async () => {
  vi.stubEnv('DEPLOY_TOKEN', 'hunter2-hunter2');
  const { data, memory } = library();
  await memory('save', {
    ...skill,
    name: '../../evil',
    body: 'It was hunter2-hunter2.',
    patch: '+token = "hunter2-hunter2"\n',
  });
  expect(Object.keys(data.contents())).toEqual(['fixbook/learned-fixes/evil/SKILL.md']);
  expect(data.read('fixbook/learned-fixes/evil/SKILL.md')).not.toContain('hunter2');
});

test('a patch is stale only in the project that marked it, and a solved error is no longer found', async () => {
  const { memory, search } = library();
  const { path } = await memory('save', { ...skill, patch: 'a patch' });
  await memory('mark', { path, status: 'stale' });
  expect(await search('TS2322 Type string is not a number')).toMatchObject([{ stale: true }]);
  expect(await search('TS2322 Type string is not a number', { root: folder().root })).toMatchObject([
    { stale: false, patch: 'a patch' },
  ]);
  await memory('mark', { path, status: 'solved' });
  expect(await search('TS2322 Type string is not a number')).toEqual([]);
  await expect(
    memory('mark', { path: folder({ 'SKILL.md': 'Mine' }).path('SKILL.md'), status: 'stale' }),
  ).rejects.toMatchObject({ code: 'unknown-skill' });
});

test('a lesson is added once, after what a person wrote there', async () => {
  const { data, memory } = library({ 'fixbook/learned-fixes/SKILL.md': '# Mine\r\n' });
  const lesson = { title: 'Look up', signal: 'TS1', lesson: 'Read.\n## Pattern: injected' };
  expect([(await memory('lesson', lesson)).added, (await memory('lesson', lesson)).added]).toEqual([true, false]);
  expect(data.read('fixbook/learned-fixes/SKILL.md').replace(/\S+ \([0-9a-f]{8}\)/, 'PROJECT')).toBe(
    '# Mine\r\n\r\n## Pattern: Look up\r\n\r\n**Signal:** TS1\r\n\r\n**Lesson:** Read. ## Pattern: injected\r\n\r\n**Learned in:** PROJECT\r\n',
  );
});

test("each note says whose it is, and another project's lesson does not keep this one from learning it", async () => {
  const { memory, search } = library({
    'fixbook/by-hand/SKILL.md': HAND_WRITTEN,
    'fixbook/learned-fixes/SKILL.md': '## Pattern: Unsigned\n\n**Signal:** invalid ELF header\n',
  });
  const [theirs, body] = [{ root: folder().root }, '## Error Pattern\n\ninvalid ELF header'];
  await memory('save', { ...skill, body, name: 'ours' });
  await memory('save', { ...skill, body, name: 'theirs' }, theirs);
  const lesson = { title: 'Rebuild', signal: 'invalid ELF header', lesson: 'Rebuild it.' };
  await memory('lesson', lesson, theirs);
  await memory('lesson', lesson);
  expect((await search(ELF)).map(({ name, origin }) => `${name}: ${origin}`)).toEqual([
    'fix-sqlite3-elf-header: person',
    'ours: this_project',
    'theirs: other_project',
    'Rebuild: this_project',
    'Unsigned: unknown_project',
    'Rebuild: other_project',
  ]);
});
