// What `fixbook recipes` does. No plugin of the project is imported for it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import { createFile } from '../../plugins/recipe/library/create-file.js';
import { type KeptRecipe, RecipeLibrary, type Unreadable } from '../../plugins/recipe/library/library.js';
import { formatYaml } from '../../workspace/files/yaml-format.js';
import { schemaLineFor } from '../editor/schema-line.js';
import { readLayers } from '../project/layers/read-layers.js';
import { refuseErrors } from '../project/project.js';
import { recipePlacesOf } from '../project/recipe-places.js';

export function libraryAt(root: string): RecipeLibrary {
  const problems = new Problems();
  const layers = readLayers(root, problems);
  refuseErrors(problems, 'bad-config');
  return new RecipeLibrary(recipePlacesOf({ root, layers }));
}

function lookUp(library: RecipeLibrary, name: string): KeptRecipe | Unreadable {
  const named = library.named(name);
  const [first] = named;
  if (!first) {
    const names = new Set([...library.copies, ...library.unreadable].map((one) => one.name));
    throw new FixbookError('unknown-recipe', `There is no recipe "${name}".`, { hint: suggest(name, names) });
  }
  const readable = named.filter((one) => 'id' in one);
  if (readable.length <= 1) return readable[0] ?? first;
  throw new FixbookError('ambiguous-recipe', `${readable.length} different recipes are named ${name}.`, {
    hint: `Give the id of one:\n${readable.map(({ id, path }) => `  ${id}  ${path}`).join('\n')}`,
  });
}

/** `name` may be an id. */
export function recipeNamed(library: RecipeLibrary, name: string): KeptRecipe {
  const found = lookUp(library, name);
  if ('id' in found) return found;
  throw new FixbookError('bad-recipe', `${found.path} cannot be read. ${found.problem}`, {
    hint: `\`fixbook check ${name}\` shows all of its mistakes.`,
  });
}

/** Deletes the project's file and the learned one, since either would stand in for the other. */
export function removeRecipe(library: RecipeLibrary, name: string): { removed: string[]; left: KeptRecipe[] } {
  const found = lookUp(library, name);
  const copies = 'id' in found ? library.copies.filter(({ id }) => id === found.id) : [found];
  const removed = copies.filter(({ origin }) => origin !== 'package').map(({ path }) => path);
  if (removed.length === 0) {
    throw new FixbookError('not-removable', `${name} belongs to ${found.layer}, which the config extends.`, {
      hint: 'Remove it there, or take that out of "extends".',
    });
  }
  for (const path of removed) rmSync(path, { force: true });
  const left = copies.flatMap((copy) => ('id' in copy && copy.origin === 'package' ? [copy] : []));
  if ('id' in found && left.length === 0) library.recordOf(found.id).remove();
  return { removed, left };
}

export interface Promoted {
  readonly name: string;
  readonly path: string;
  /** False when the project had it already. */
  readonly written: boolean;
}

/** Copies a recipe into the project. The learned one stays, for the user's other projects. */
export function promoteRecipe(library: RecipeLibrary, kept: KeptRecipe, root: string, name = kept.name): Promoted {
  if (kept.origin === 'project') return { name: kept.name, path: kept.path, written: false };
  if (!/^[a-z0-9][a-z0-9-]{0,99}$/.test(name)) {
    throw new FixbookError('bad-usage', `"${name}" will not do as a recipe's name.`, {
      hint: 'Use lower case letters, digits and dashes, at most 100.',
    });
  }
  const path = join(root, '.fixbook', 'recipes', `${name}.yaml`);
  const namesake = library.copies.find((copy) => copy.origin === 'project' && copy.name === name);
  const body = formatYaml({ ...kept.recipe, recipe: name }, kept.text);
  const text = () =>
    `${schemaLineFor(root, 'recipe', path)}\n${body.replace(/^#\s*yaml-language-server\s*:.*\n/m, '')}`;
  if (!namesake && createFile(path, text())) return { name, path, written: true };
  throw new FixbookError('file-exists', `${namesake?.path ?? path} is there already, and is not this recipe.`, {
    hint: 'Give the copy another name with --as.',
  });
}
