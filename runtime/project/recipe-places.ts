import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { placesFor, type RecipeFolder, type RecipePlaces } from '../../plugins/recipe/library/places.js';
import { originAt } from '../../workspace/git/private-tree/origin.js';
import { type Layer, OWN_LAYER, recipeFolderOf } from './layers/layer.js';
import { readLayers } from './layers/read-layers.js';
import type { Project } from './project.js';

/** The strongest first. */
export function recipeFoldersOf(layers: readonly Layer[]): RecipeFolder[] {
  return layers.toReversed().flatMap((layer): RecipeFolder[] => {
    const path = recipeFolderOf(layer);
    return path ? [{ origin: layer.name === OWN_LAYER ? 'project' : 'package', layer: layer.name, path }] : [];
  });
}

export function recipePlacesOf({
  root,
  layers,
  recipePlaces,
}: Pick<Project, 'root' | 'layers' | 'recipePlaces'>): RecipePlaces {
  return recipePlaces?.() ?? placesFor(originAt(root)?.folder ?? root, recipeFoldersOf(layers));
}

/** For an item of a batch, which has its own repository's recipes besides those of the batch. */
export function withRecipesAt(root: string, places: RecipePlaces): RecipePlaces {
  const folders = [...recipeFoldersOf(unlessItFails(() => readLayers(root, new Problems())) ?? []), ...places.folders];
  const rankOf = ({ origin }: RecipeFolder): number => Number(origin === 'package');
  return { ...places, folders: folders.sort((one, other) => rankOf(one) - rankOf(other)) };
}
