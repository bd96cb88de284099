import { join, parse } from 'node:path';
import { asFixbookError, type Diagnostic, disk, documents, hasRedaction, Secrets } from '../../../sdk/index.js';
import { readRecipe, requireRecipe } from '../read-recipe.js';
import { idOf, isFor } from '../recipe.js';
import type { Recipe } from '../recipe-schema.js';
import { createFile } from './create-file.js';
import { learnedFolderOf, type RecipePlaces, recipeFilesIn } from './places.js';
import { type Tally, TrackRecord, type Use } from './track-record.js';

const LONGEST_NAME = 80;

export type Origin = 'project' | 'package' | 'learned';

export interface KeptRecipe {
  readonly id: string;
  readonly name: string;
  readonly origin: Origin;
  /** The policy package or folder that it comes from, when its origin is `package`. */
  readonly layer: string;
  readonly path: string;
  readonly text: string;
  readonly recipe: Recipe;
}

export interface Unreadable {
  /** That of its file. */
  readonly name: string;
  readonly origin: Origin;
  readonly layer: string;
  readonly path: string;
  readonly problem: string;
}

export interface Recorded {
  readonly name: string;
  readonly path: string;
  readonly saved: boolean;
  /** Why nothing could be written. */
  readonly problem?: string;
}

export const holdsSecret = (text: string): boolean => hasRedaction(new Secrets().hide(text));

/** The recipes that a project can use. */
export class RecipeLibrary {
  /** Every file, the strongest first. Several may hold the same recipe. */
  readonly copies: KeptRecipe[] = [];
  readonly unreadable: Unreadable[] = [];

  constructor(readonly places: RecipePlaces) {
    const learned = { origin: 'learned', layer: '', path: learnedFolderOf(places) } as const;
    for (const { origin, layer, path: folder } of [...places.folders, learned]) {
      for (const path of recipeFilesIn(folder)) {
        const read = readFile(path);
        if ('problem' in read) this.unreadable.push({ name: parse(path).name, origin, layer, path, ...read });
        else this.copies.push({ id: idOf(read.recipe), name: read.recipe.recipe, origin, layer, path, ...read });
      }
    }
  }

  /** One for each id. */
  get recipes(): KeptRecipe[] {
    const seen = new Set<string>();
    return this.copies.filter(({ id }) => !seen.has(id) && seen.add(id));
  }

  /** By any copy's name, or by id. */
  named(name: string): (KeptRecipe | Unreadable)[] {
    const ids = this.copies.filter((copy) => copy.name === name || copy.id === name).map(({ id }) => id);
    return [
      ...this.recipes.filter(({ id }) => ids.includes(id)),
      ...this.unreadable.filter((one) => one.name === name),
    ];
  }

  recordOf(id: string): TrackRecord {
    return new TrackRecord(this.places.home, id);
  }

  /** What people keep is theirs to retire. */
  tallyOf({ id, origin }: KeptRecipe): Tally {
    const tally = this.recordOf(id).tally();
    return { ...tally, retired: tally.retired && origin === 'learned' };
  }

  find(diagnostics: readonly Diagnostic[]) {
    const unreadable = this.unreadable.map(({ path, problem }) => ({ path, problem }));
    const recipes = this.recipes.flatMap((kept) => {
      const { id, name, origin, path, text, recipe } = kept;
      let fingerprints: string[] = [];
      try {
        fingerprints = diagnostics.filter((one) => isFor(recipe, one)).map(({ fingerprint }) => fingerprint);
      } catch (error) {
        unreadable.push({ path, problem: asFixbookError(error).message });
      }
      if (fingerprints.length === 0) return [];
      const { helped, failed, failuresInARow, helpedIn, retired } = this.tallyOf(kept);
      const past = { helped, failed, failures_in_a_row: failuresInARow };
      const helped_here = helpedIn.includes(this.places.project);
      return retired ? [] : { id, name, origin, path, text, ...past, helped_here, fingerprints };
    });
    return { recipes, unreadable };
  }

  /** Adds to a recipe's record. An unknown one is first stored as learned, if it helped. */
  record(text: string, use: Omit<Use, 'project'>): Recorded {
    const recipe = requireRecipe(text);
    const [id, unsaved] = [idOf(recipe), { name: recipe.recipe, path: '', saved: false }];
    if (use.result === 'failed' && !this.copies.some((copy) => copy.id === id)) return unsaved;
    try {
      const kept = this.learn(text, [{ ...use, project: this.places.project }]);
      return kept ? { name: kept.name, path: kept.path, saved: true } : unsaved;
    } catch (error) {
      if (!disk.systemCode(error)) throw error;
      return { ...unsaved, problem: `The recipe ${recipe.recipe} could not be recorded: ${(error as Error).message}` };
    }
  }

  /** Gives nothing for an unknown recipe that holds a secret, which is not stored. */
  learn(text: string, uses: readonly Use[]): KeptRecipe | undefined {
    const recipe = requireRecipe(text);
    const id = idOf(recipe);
    const known = this.copies.find((copy) => copy.id === id);
    if (!known && holdsSecret(text)) return undefined;
    const kept = known ?? this.#store(id, recipe, text);
    this.recordOf(id).add(uses);
    return kept;
  }

  #store(id: string, given: Recipe, givenText: string): KeptRecipe {
    const stem = given.recipe.slice(0, LONGEST_NAME);
    for (let number = 1; ; number += 1) {
      const name = number === 1 ? stem : `${stem}-${number}`;
      if (this.copies.some((copy) => copy.name === name)) continue;
      const path = join(learnedFolderOf(this.places), `${name}.yaml`);
      const recipe: Recipe = { ...given, recipe: name, format: 1 };
      const text = documents.formatYaml(recipe, givenText);
      // Another process may have stored the same one just now.
      if (!createFile(path, text) && idAt(path) !== id) continue;
      const kept: KeptRecipe = { id, name, origin: 'learned', layer: '', path, text, recipe };
      this.copies.push(kept);
      return kept;
    }
  }
}

function readFile(path: string): { text: string; recipe: Recipe } | { problem: string } {
  try {
    const text = disk.readText(path, { strict: true });
    const { recipe, problems } = readRecipe(path, text);
    const [first] = problems();
    return recipe ? { text, recipe } : { problem: first ? `Line ${first.line}: ${first.message}` : 'It is empty.' };
  } catch (error) {
    return { problem: asFixbookError(error).message };
  }
}

function idAt(path: string): string | undefined {
  const read = readFile(path);
  return 'recipe' in read ? idOf(read.recipe) : undefined;
}
