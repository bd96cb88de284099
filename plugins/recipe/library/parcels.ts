// Recipes on their way to another machine. What arrives is data from outside, and is dropped unless it is sound.
import { join } from 'node:path';
import { groupBy, type Json, mapsIn } from '../../../sdk/index.js';
import { readRecipe } from '../read-recipe.js';
import { idOf } from '../recipe.js';
import { createFile } from './create-file.js';
import { holdsSecret, type KeptRecipe, type Origin, RecipeLibrary } from './library.js';
import type { RecipePlaces } from './places.js';
import { asUse, type Use } from './track-record.js';

/** Enough for any rule that retires a recipe. */
const MOST_USES = 200;
const KEPT_BY_PEOPLE = ['project', 'package'] as const;

export interface Parcel {
  readonly id: string;
  readonly origin: Origin;
  /** Null when only its record travels. */
  readonly text: string | null;
  readonly uses: readonly Use[];
}

/** All that can be used. */
export function packAll(places: RecipePlaces): Parcel[] {
  const library = new RecipeLibrary(places);
  return library.recipes
    .filter((kept) => !holdsSecret(kept.text) && !library.tallyOf(kept).retired)
    .map(({ id, origin, text }) => ({ id, origin, text, uses: library.recordOf(id).uses().slice(-MOST_USES) }));
}

/** What one run added. A project's own recipe does not become a learned one by being used elsewhere. */
export function packRun(places: RecipePlaces, run: string): Parcel[] {
  const library = new RecipeLibrary(places);
  return library.recipes.flatMap(({ id, origin, text }: KeptRecipe): Parcel[] => {
    const uses = library.recordOf(id).uses();
    const own = uses.filter((use) => use.run === run);
    return own.length > 0 ? [{ id, origin, text: origin === 'learned' ? text : null, uses: own }] : [];
  });
}

function soundOnes(arrived: Json | undefined): Parcel[] {
  const parcels = mapsIn(arrived).flatMap(({ id, origin, text, uses }): Parcel[] => {
    const from = [...KEPT_BY_PEOPLE, 'learned' as const].find((one) => one === origin);
    // The id becomes a file's name.
    if (typeof id !== 'string' || !/^[0-9a-f]{12}$/.test(id) || !from) return [];
    const sound = mapsIn(uses).flatMap((use) => asUse(use) ?? []);
    return [{ id, origin: from, text: typeof text === 'string' ? text : null, uses: sound }];
  });
  return [...groupBy(parcels, ({ id }) => id)].flatMap(([id, same]) => {
    const first = same.find(({ text }) => text !== null && isRecipe(text, id)) ?? same.find(({ text }) => !text);
    return first ? { ...first, uses: same.flatMap(({ uses }) => uses) } : [];
  });
}

function isRecipe(text: string, id: string): boolean {
  const { recipe } = readRecipe('', text);
  return recipe !== undefined && idOf(recipe) === id;
}

/** Keeps the learned recipes, and adds to the records of all. Gives the parcels that were sound. */
export function unpack(arrived: Json | undefined, places: RecipePlaces): Parcel[] {
  const parcels = soundOnes(arrived);
  if (parcels.length === 0) return [];
  const library = new RecipeLibrary(places);
  for (const { id, origin, text, uses } of parcels) {
    if (origin === 'learned' && text) library.learn(text, uses);
    else library.recordOf(id).add(uses);
  }
  return parcels;
}

/** Makes a library of its own, in an empty folder, for all that has arrived. */
export function unpackInto(home: string, project: string, arrived: Json | undefined): RecipePlaces {
  const folders = KEPT_BY_PEOPLE.map((origin) => ({ origin, layer: origin, path: join(home, origin) }));
  const places = { folders, home, project };
  for (const { id, origin, text } of unpack(arrived, places))
    if (origin !== 'learned' && text) createFile(join(home, origin, `${id}.yaml`), text);
  return places;
}
