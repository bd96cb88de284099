import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { libraryActions } from '../../../plugins/recipe/library/actions.js';
import { packAll, unpackInto } from '../../../plugins/recipe/library/parcels.js';
import { placesFor } from '../../../plugins/recipe/library/places.js';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';
import { missing, renaming } from '../../support/recipes.ts';

const plugin = { actions: libraryActions };
const home = (...path) => join(process.env.XDG_DATA_HOME, 'fixbook/learned-fixes', ...path);
const find = ({ root }, ...names) => act(plugin, 'find', { diagnostics: names.map(missing) }, { root });
const record = ({ root }, runId, result, more = {}, step = {}) =>
  act(plugin, 'record', { text: renaming(), result, ...more }, { root, runId, ...step });

test('a recipe that helped is found in another project, with a record that counts each run once', async () => {
  const [one, other] = [folder(), folder()];
  expect(await record(one, 'a', 'failed')).toEqual({ name: 'size-to-length', path: '', saved: false });
  expect(await find(one, 'size')).toEqual({ recipes: [], unreadable: [] });

  const { path } = await record(one, 'b', 'helped', { sites: 3 }, { stepKey: 'same' });
  await record(one, 'b', 'helped', { sites: 3 }, { stepKey: 'same' });
  await record(one, 'b', 'failed');
  await record(other, 'c', 'failed');
  await record(other, 'c', 'failed');
  expect(path).toBe(home('recipes/size-to-length.yaml'));
  const past = { helped: 1, failed: 1, failures_in_a_row: 1 };
  expect((await find(other, 'size', 'count')).recipes).toMatchObject([
    { origin: 'learned', path, text: renaming(), ...past, helped_here: false, fingerprints: ['size'] },
  ]);
  expect((await find(one, 'size')).recipes).toMatchObject([{ helped_here: true }]);
  expect((await find(one, 'count')).recipes).toEqual([]);
});

test('a learned recipe is retired until it helps again, and the copy that a project keeps never is', async () => {
  const [plain, keeping] = [folder(), folder({ '.fixbook/recipes/ours.yml': renaming('ours') })];
  await record(plain, 'a', 'helped');
  await record(plain, 'b', 'failed', { retire: true });
  expect((await find(plain, 'size')).recipes).toEqual([]);
  expect((await find(keeping, 'size')).recipes).toMatchObject([{ name: 'ours', origin: 'project', failed: 1 }]);
  await record(plain, 'c', 'helped');
  expect((await find(plain, 'size')).recipes).toMatchObject([{ helped: 2, failures_in_a_row: 0 }]);
});

test('another recipe of the same name gets a free one, and one that holds a secret is not kept', async () => {
  const project = folder();
  await record(project, 'a', 'helped');
  const second = await record(project, 'a', 'helped', { text: renaming('size-to-length', 'count') });
  expect(parse(readFileSync(second.path, 'utf8'))).toEqual(parse(renaming('size-to-length-2', 'count')));

  vi.stubEnv('SERVICE_TOKEN', 'abcdefgh12345678');
  const leaking = await record(project, 'a', 'helped', { text: renaming('leak', 'key', 'abcdefgh12345678') });
  expect(leaking).toMatchObject({ saved: false });
  expect(readdirSync(home('recipes'))).toHaveLength(2);
});

test('a damaged recipe, a torn record and a home that cannot be written stop nothing', async () => {
  const project = folder({ '.fixbook/recipes/bad.yaml': 'recipe: [' });
  await record(project, 'a', 'helped');
  appendFileSync(home('recipe-records', readdirSync(home('recipe-records'))[0]), 'null\n{"format":1,"ru');
  await record(project, 'b', 'helped');
  expect(await find(project, 'size')).toMatchObject({
    recipes: [{ helped: 2 }],
    unreadable: [{ path: join(project.root, '.fixbook/recipes/bad.yaml'), problem: expect.stringMatching(/^Line 1/) }],
  });

  writeFileSync(join(project.root, 'file'), '');
  vi.stubEnv('XDG_DATA_HOME', join(project.root, 'file'));
  const notify = vi.fn();
  expect(await record(project, 'c', 'helped', {}, { notify })).toMatchObject({ saved: false });
  expect(notify).toHaveBeenCalledWith(expect.stringContaining('could not be recorded'));
});

test('of what arrives from another machine, only sound recipes and records are kept', async () => {
  const [sender, receiver] = [folder(), folder()];
  await record(sender, 'a', 'helped', { sites: 3 });
  const [parcel] = packAll(placesFor(sender.root, []));
  const arrived = [
    'no map',
    { ...parcel, text: renaming('not-of-that-id', 'count') },
    { ...parcel, text: 'recipe: [' },
    { ...parcel, id: '../elsewhere', text: null },
    { ...parcel, uses: [...parcel.uses, { ...parcel.uses[0], step: 'other', sites: 'many' }] },
  ];
  const places = unpackInto(receiver.root, 'there', arrived);
  expect(packAll(places)).toEqual([parcel]);
  expect(Object.keys(receiver.contents())).toEqual([
    `recipe-records/${parcel.id}.jsonl`,
    'recipes/size-to-length.yaml',
  ]);
});
