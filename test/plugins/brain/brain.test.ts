import { expect, test, vi } from 'vitest';
import { Secrets } from '../../../engine/data/secrets.ts';
import { brainPlugin } from '../../../plugins/brain/index.ts';
import { act } from '../../support/act.ts';
import { folder, repository } from '../../support/project.ts';

/** Acts on a brain from a project of its own. */
const from =
  (brain, { root } = folder()) =>
  (name, input, more) =>
    act(brainPlugin, name, { brain: brain.root, ...input }, { root, ...more });
const record = (path) => ({ message: 'decision: one', files: [{ path, content: 'Decided.\n' }] });

test('ids count on from every kind of record, and differ between concurrent projects', async () => {
  const brain = repository({
    'decisions/D087.md': '---\ntags: #a, #b: c\n---\nid: CR-t-4',
    'decisions/api/topic.md': '---\ndecision_number: 102\n---\n',
    'decisions/archived/D103_old.md': '',
  });
  const taken = await Promise.all([1, 2, 3].map(() => from(brain)('reserve', { folders: ['decisions'], task: 't' })));
  expect(taken.map(({ id, sequence }) => `${id} ${sequence}`).sort()).toEqual(['D104 5', 'D105 6', 'D106 7']);
  const again = () => from(brain)('reserve', { folders: ['decisions'] }, { stepKey: 'same' });
  expect(await again()).toEqual(await again());
});

test('concurrent commits hold only their own files, and leave staged and unstaged work alone', async () => {
  const brain = repository({ 'spec.md': 'one\n' });
  brain.write({ 'spec.md': 'two\n', 'staged.md': 'mine' });
  brain.git('add', 'staged.md');
  await Promise.all(['D1', 'D2'].map((id) => from(brain)('commit', record(`decisions/${id}.md`))));
  expect(brain.git('diff', '--name-only', 'HEAD~2', 'HEAD')).toBe('decisions/D1.md\ndecisions/D2.md');
  expect(brain.git('status', '--short')).toBe(' M spec.md\nA  staged.md');
});

test.each([1, 2, 'all'])('a commit that is cut off at note %s and run again happens once', async (cut) => {
  const brain = repository();
  const notes = [];
  const remember = (note) => {
    if (notes.push(note) === cut) throw new Error('killed');
  };
  await from(brain)('commit', record('decisions/D1.md'), { remember }).catch(() => {});
  brain.write({ '.git/index.lock': 'fixbook holds this lock\n' });
  const { commit } = await from(brain)('commit', record('decisions/D1.md'), { remembered: notes.at(-1) });
  expect(brain.exists('.git/index.lock')).toBe(false);
  expect(brain.git('rev-list', 'HEAD').split('\n')).toEqual([commit, expect.any(String)]);
  expect(brain.git('status', '--short')).toBe('');
});

test('a contract that has changed, a hook that refuses or a merge in progress leaves the brain as it was', async () => {
  const brain = repository({ 'a.md': 'newer\n' });
  const before = brain.contents();
  const files = [...record('D1.md').files, { path: 'a.md', content: 'mine\n', expect: 'older\n' }];
  await expect(from(brain)('commit', { message: 'm', files })).rejects.toMatchObject({ code: 'brain-changed' });
  brain.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho Not today; exit 1\n' });
  await expect(from(brain)('commit', record('D1.md'))).rejects.toThrow('Not today');
  brain.write({ '.git/MERGE_HEAD': brain.git('rev-parse', 'HEAD') });
  await expect(from(brain)('commit', record('D1.md'))).rejects.toThrow('a merge is in progress there');
  expect(brain.contents()).toEqual(before);
});

test('an example token in a contract survives an amendment that came back from the journal', async () => {
  const text = `token: ghp_${'a1'.repeat(18)}\nold\n`;
  const brain = repository({ 'a.md': text });
  const hidden = new Secrets().hide(text);
  expect(hidden).not.toBe(text);
  await from(brain)('commit', {
    message: 'm',
    files: [{ path: 'a.md', content: hidden.replace('old', 'new'), expect: hidden }],
  });
  expect(brain.read('a.md')).toBe(text.replace('old', 'new'));
});

test("a merge keeps comments and line ends, and is not committed with its owner's uncommitted work", async () => {
  const brain = repository({ 's.yaml': 'x: 1\r\n' });
  brain.write({ 's.yaml': '# Mine\r\nservices:\r\n  - name: a\r\n    owner: me\r\n' });
  const files = [{ path: 's.yaml', merge: { services: { a: { status: 'resolved' } } } }];
  expect(await from(brain)('commit', { message: 'm', files })).toEqual({ commit: null, uncommitted: ['s.yaml'] });
  expect(brain.read('s.yaml')).toBe('# Mine\r\nservices:\r\n  - name: a\r\n    owner: me\r\n    status: resolved\r\n');
});

test("an agent's edit is undone, and another run's decision is kept", async () => {
  const brain = repository({ 'a.md': 'locked\n' });
  const ours = from(brain);
  const { id } = await ours('watch', {});
  await from(brain)('commit', record('decisions/D1.md'));
  expect(await ours('put_back', { watch: id })).toEqual({ files: [], history_changed: false });
  brain.write({ 'a.md': 'loosened\n' });
  expect(await ours('put_back', { watch: id })).toEqual({ files: ['a.md'], history_changed: false });
  expect([brain.read('a.md'), brain.read('decisions/D1.md')]).toEqual(['locked\n', 'Decided.\n']);
});

test("an agent's commit to the brain is undone", async () => {
  const brain = repository({ 'a.md': 'locked\n' });
  const ours = from(brain);
  const { id } = await ours('watch', {});
  brain.write({ 'a.md': 'loosened\n' });
  brain.git('commit', '--all', '--message', 'Loosen');
  expect(await ours('put_back', { watch: id })).toEqual({ files: ['a.md'], history_changed: true });
  expect(brain.git('log', '--format=%s') + brain.git('status', '--short')).toBe('Start');
});

test("in a brain that is a folder of the project, only the brain's files count", async () => {
  const project = repository({ 'brain/a.md': 'locked\n', 'code.js': '1' });
  const ours = from({ root: project.path('brain') }, project);
  const { id } = await ours('watch', {});
  project.write({ 'brain/a.md': 'loosened\n', 'code.js': '2' });
  expect((await ours('put_back', { watch: id })).files).toEqual(['a.md']);
  expect(project.git('status', '--short')).toBe(' M code.js');
});

test('the brain is the one that is named, else FORGE_BRAIN, else ./brain, and must be under git', async () => {
  const [project, other] = [repository({ 'brain/a.md': '' }), repository()];
  const locate = async (input) =>
    (await act(brainPlugin, 'locate', { variables: ['FORGE_BRAIN'], places: ['brain'], ...input }, project)).path;
  expect(await locate({})).toBe(project.path('brain'));
  vi.stubEnv('FORGE_BRAIN', other.root);
  expect([await locate({}), await locate({ path: 'brain' })]).toEqual([other.root, project.path('brain')]);
  vi.unstubAllEnvs();
  await expect(locate({ path: folder().root })).rejects.toThrow('is not under git');
  await expect(locate({ path: 'none' })).rejects.toThrow('There is no brain at');
});

test('a merge keeps the spelling of the numbers that it does not change, and finds a key that is a number', async () => {
  const kept = 'commit: 0123456\nsha: 12345e7\nrun: 12345678901234567890\n';
  const brain = repository({ 's.yaml': `${kept}200: a\n` });
  await from(brain)('commit', { message: 'm', files: [{ path: 's.yaml', merge: { 200: 'b' } }] });
  expect(brain.read('s.yaml')).toBe(`${kept}200: b\n`);
});

test('a file that a hook reformatted can be taken back, unless it has changed since', async () => {
  const brain = repository({ 'c.md': 'old\n' });
  brain.write({ '.git/hooks/pre-commit': '#!/bin/sh\nsed -i.bak s/new/NEW/ c.md && rm c.md.bak' });
  const put = (content, more) => from(brain)('commit', { message: 'm', files: [{ path: 'c.md', content, ...more }] });
  const { commit } = await put('new\n', { expect: 'old\n' });
  await put('old\n', { expect_from: commit });
  expect(brain.git('show', 'HEAD:c.md')).toBe('old');
  await expect(put('other\n', { expect_from: commit })).rejects.toMatchObject({ code: 'brain-changed' });
});

test('one protected file stops the whole commit', async () => {
  const project = repository({ 'brain/contracts/api.md': 'old\n' });
  const before = project.contents();
  const files = [...record('D1.md').files, { path: 'contracts/api.md', content: 'new\n', expect: 'old\n' }];
  const input = { message: 'decision: one', files, protected_paths: ['brain/contracts'] };
  await expect(from({ root: project.path('brain') }, project)('commit', input)).rejects.toMatchObject({
    code: 'protected-path',
    message: 'brain/contracts/api.md is in protected_paths.',
  });
  expect(project.contents()).toEqual(before);
});
