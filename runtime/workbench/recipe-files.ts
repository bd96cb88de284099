// Which recipes `check` and `test` are about. Nothing here reads one, so a project with none loads no more than this.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import glob from 'fast-glob';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { readText } from '../../engine/source/read-text.js';
import { hasRecipes, recipeFilesIn } from '../../plugins/recipe/library/places.js';
import { contains } from '../../workspace/files/path-guard.js';
import type { Layer } from '../project/layers/layer.js';
import type { Project } from '../project/project.js';
import { recipeFoldersOf, recipePlacesOf } from '../project/recipe-places.js';

/** It is told by its place or its text, and not parsed, since it may have mistakes. */
export function isRecipeFile(file: string, layers: readonly Layer[]): boolean {
  if (!/\.ya?ml$/.test(file)) return false;
  if (recipeFoldersOf(layers).some(({ path }) => contains(path, file))) return true;
  const text = unlessItFails(() => readText(file)) ?? '';
  // Other tools have a `recipe` key too.
  return /^["']?recipe["']?:[ \t]*[^\s#]/m.test(text) && /^["']?(for|rules)["']?:/m.test(text);
}

export interface ChosenRecipes {
  readonly files: readonly string[];
  /** The targets that are not, or not only, recipes. */
  readonly others: readonly string[];
}

/**
 * The recipes that files, folders and names stand for. With no target, the project's and those of its layers.
 * `isOther` says whether a folder or a name means something else too, and such a name is no recipe's.
 */
export async function chooseRecipes(
  targets: readonly string[],
  project: Project,
  isOther: (target: string) => boolean,
): Promise<ChosenRecipes> {
  const { root, layers } = project;
  const files = targets.length > 0 ? [] : recipeFoldersOf(layers).flatMap(({ path }) => recipeFilesIn(path));
  const others: string[] = [];
  for (const target of targets) {
    const path = resolve(root, target);
    const isFolder = unlessItFails(() => statSync(path).isDirectory());
    const found = (isFolder ? yamlFilesIn(path) : [path]).filter((file) => isRecipeFile(file, layers));
    if (found.length === 0 && /^[a-z0-9-]+$/.test(target) && !isOther(target))
      found.push(...(await filesNamed(target, project)));
    files.push(...found);
    if (found.length === 0 || (isFolder && isOther(target))) others.push(target);
  }
  return { files: [...new Set(files)], others };
}

function yamlFilesIn(cwd: string): string[] {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  return glob.sync('**/*.{yaml,yml}', { cwd, absolute: true, dot: true, ignore, suppressErrors: true }).sort();
}

async function filesNamed(name: string, project: Project): Promise<string[]> {
  const places = recipePlacesOf(project);
  if (!hasRecipes(places)) return [];
  const { RecipeLibrary } = await import('../../plugins/recipe/library/library.js');
  return new RecipeLibrary(places).named(name).map(({ path }) => path);
}
