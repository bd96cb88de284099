import { expect, test } from 'vitest';
import { harnessPlugin } from '../../../plugins/harness/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

function read(action, id, files) {
  const texts = Object.entries(files).map(([name, data]) => [`.claude-harness/${name}`, JSON.stringify(data, null, 2)]);
  return act(harnessPlugin, action, { id }, folder(Object.fromEntries(texts)));
}

test.each([
  ['features/active.json', 'features', false],
  ['features/archive.json', 'archived', true],
  ['feature-list.json', 'features', false],
  ['feature-archive.json', 'archived', true],
])('a feature is found in %s', async (name, key, archived) => {
  const { feature } = await read('find', 'a', { [name]: { [key]: [null, { id: 'a', branch: 'b' }] } });
  expect(feature).toMatchObject({ name: 'a', branch: 'b', issue: null, related_files: [], verification: [], archived });
});

test('a fix comes with its feature, even one that was deleted', async () => {
  const fixes = [{ id: 'f', linkedTo: { featureId: 'a', featureName: 'Gone', issueNumber: '#7' } }];
  const found = await read('find', 'f', {
    'features/active.json': { fixes },
    'features/archive.json': { archivedFixes: [{ id: 'g' }] },
  });
  expect(found).toMatchObject({ fix: { id: 'f' }, feature: { id: 'a', name: 'Gone', issue: 7 }, fix_ids: ['f', 'g'] });
});

test.each(['In Progress', ' in-progress.', 'ｉｎ_progress'])('the status %j is in_progress', async (status) => {
  const { fix } = await read('find', 'f', { 'features/active.json': { fixes: [{ id: 'f', status }] } });
  expect(fix.status).toBe('in_progress');
});

test('each statement of a verification has its slot and its program', async () => {
  const verificationCommands = { test: 'A=1 node x', lint: null, build: '', custom: [{ command: 'nonesuch y' }] };
  const { project_verification } = await read('find', 'a', { 'config.json': { verificationCommands } });
  expect(project_verification).toMatchObject([
    { field: 'verificationCommands', slot: 'tests', text: 'A=1 node x', program: 'node', installed: true },
    { slot: 'custom', program: 'nonesuch', installed: false },
  ]);
});

test('memory matches on feature or linkedTo, under either key', async () => {
  const entries = [{ feature: 'a' }, { feature: 'f', linkedTo: 'a' }, { feature: 'ab' }, {}, 'loose'];
  const { failures, successes } = await read('recall', 'a', {
    'memory/procedural/failures.json': { entries },
    'memory/procedural/successes.json': { successes: [{ linkedTo: { featureId: 'a' }, approach: 'It' }] },
  });
  expect(failures.map(({ feature }) => feature)).toEqual(['a', 'f']);
  expect(successes).toMatchObject([{ approach: 'It' }]);
});

test.each([
  [{ features: {} }, 'active.json:2:15: "features" is a map.'],
  [[], 'active.json:1:1: This file holds a list.'],
  [{ features: [{ id: 'a' }, { id: 'a' }] }, 'active.json:6:5: A second entry has the id "a".'],
])('%j is refused with its place', async (data, message) => {
  await expect(read('find', 'a', { 'features/active.json': data })).rejects.toThrow(message);
});
