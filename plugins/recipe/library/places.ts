// Where recipes are. A project that has none loads only this.
import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type ActionContext, disk } from '../../../sdk/index.js';

export type RecipePlaces = ReturnType<NonNullable<ActionContext['recipePlaces']>>;
export type RecipeFolder = RecipePlaces['folders'][number];

export const learnedFolderOf = ({ home }: RecipePlaces): string => join(home, 'recipes');

/** The project is named as the learned fixes name it. */
export function placesFor(root: string, folders: readonly RecipeFolder[]): RecipePlaces {
  const project = `${basename(root)} (${hash('sha256', root).slice(0, 8)})`;
  return { folders, home: join(disk.dataHome(), 'learned-fixes'), project };
}

export function placesOf({ recipePlaces, root, git }: ActionContext): RecipePlaces {
  const own = { origin: 'project', layer: 'project', path: join(root, '.fixbook', 'recipes') } as const;
  return recipePlaces?.() ?? placesFor(git.origin, [own]);
}

/** None when the folder cannot be read. */
export function recipeFilesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  } catch {
    return [];
  }
  return names
    .filter((name) => /\.ya?ml$/.test(name) && !/(^|\/)\./.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter(disk.isFile);
}

export function hasRecipes(places: RecipePlaces): boolean {
  const folders = [...places.folders.map(({ path }) => path), learnedFolderOf(places)];
  return folders.some((folder) => recipeFilesIn(folder).length > 0);
}
