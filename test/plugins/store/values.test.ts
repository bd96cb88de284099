import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { storePlugin } from '../../../plugins/store/index.ts';
import { act } from '../../support/act.ts';
import { repository } from '../../support/project.ts';

const get = async (root, key) => (await act(storePlugin, 'get', { key }, { root, runId: 'later' })).value;
const set = (root, input) => act(storePlugin, 'set', input, { root });

test("a value outlives its run, stays out of the project's files, and can be removed", async () => {
  const project = repository();
  await set(project.root, { key: '../any text', value: { files: ['a'] } });
  expect([await get(project.root, '../any text'), project.git('status', '--short')]).toEqual([{ files: ['a'] }, '']);
  await set(project.root, { key: '../any text' });
  expect(await get(project.root, '../any text')).toBe(null);
});

test('two projects in one repository do not share keys', async () => {
  const project = repository({ 'api/a': '', 'web/a': '' });
  await set(project.path('api'), { key: 'k', value: 1 });
  expect([await get(project.path('api'), 'k'), await get(project.path('web'), 'k')]).toEqual([1, null]);
});

test('a value from a later version is refused', async () => {
  const project = repository();
  await set(project.root, { key: 'k', value: 1 });
  const [name] = readdirSync(project.path('.git/fixbook/values'));
  project.write({ [`.git/fixbook/values/${name}`]: '{ "version": 2 }' });
  await expect(get(project.root, 'k')).rejects.toMatchObject({ code: 'bad-stored-value' });
});
