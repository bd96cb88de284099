// Which diagnostics a recipe is for, and what tells one recipe from another.
import { hash } from 'node:crypto';
import { extname } from 'node:path';
import { type Diagnostic, documents, type Json, matching } from '../../sdk/index.js';
import type { Recipe, RecipeLanguage } from './recipe-schema.js';

export const EXTENSIONS: Readonly<Record<RecipeLanguage, readonly string[]>> = {
  typescript: ['.ts', '.tsx', '.mts', '.cts'],
  javascript: ['.js', '.jsx', '.mjs', '.cjs'],
  python: ['.py', '.pyi'],
  go: ['.go'],
  rust: ['.rs'],
};

export function languageOf(path: string): RecipeLanguage | undefined {
  const extension = extname(path).toLowerCase();
  return (Object.keys(EXTENSIONS) as RecipeLanguage[]).find((language) => EXTENSIONS[language].includes(extension));
}

/** The text of each variable, by its name without the `$`. */
export type Bindings = Readonly<Record<string, string>>;

/** The groups of the message, or null if the recipe is not for it. */
export function groupsIn(message: string, recipe: Pick<Recipe, 'for'>): Bindings | null {
  if (recipe.for.message === undefined) return {};
  const match = matching.first(message, recipe.for.message);
  const groups = Object.entries(match?.groups ?? {}).filter(([, text]) => text !== undefined);
  return match && Object.fromEntries(groups);
}

export function isFor(
  recipe: Pick<Recipe, 'for' | 'language'>,
  { tool, code, file, line, message }: Diagnostic,
): boolean {
  const isAmong = (value: string, wanted: string | string[] = value): boolean => [wanted].flat().includes(value);
  const isPlaced = line > 0 && languageOf(file) === recipe.language;
  return (
    isPlaced && isAmong(tool, recipe.for.tool) && isAmong(code, recipe.for.code) && groupsIn(message, recipe) !== null
  );
}

/** The same for two recipes that do the same, whatever their names, descriptions, examples and order of keys. */
export const idOf = (recipe: Pick<Recipe, 'for' | 'language' | 'rules'>): string =>
  hash('sha1', documents.identityOf([recipe.language, recipe.for, recipe.rules] as unknown as Json)).slice(0, 12);
