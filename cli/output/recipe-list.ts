import { truncate } from '../../engine/expressions/text-functions.js';
import type { KeptRecipe, RecipeLibrary, Unreadable } from '../../plugins/recipe/library/library.js';
import { type Colors, columns, plain, plural, shownPath } from './terminal.js';

const WIDEST_PURPOSE = 50;
const NONE =
  'There are no recipes yet. health-fix learns one when a fix of the agent suits many errors, and you can write your own in .fixbook/recipes.';

export type RecipeEntry = ReturnType<typeof entryOf>;

/** An entry of `recipes --json`. */
export function entryOf(kept: KeptRecipe, library: RecipeLibrary) {
  const { name, id, origin, layer, path, recipe } = kept;
  const { helped, failed, sites, retired } = library.tallyOf(kept);
  const { description = null, language } = recipe;
  const from = origin === 'package' ? layer : null;
  return {
    name,
    id,
    origin,
    package: from,
    path,
    description,
    language,
    for: recipe.for,
    helped,
    failed,
    sites,
    retired,
  };
}

function purposeOf({ for: { tool, code, message } }: RecipeEntry): string {
  const which = code === undefined ? message && `/${message}/` : [code].flat().join(',');
  return [[tool].flat().join(','), which].filter(Boolean).join(' ').replace(/\s+/g, ' ');
}

export function formatRecipes(
  entries: readonly RecipeEntry[],
  unreadable: readonly Pick<Unreadable, 'path' | 'problem'>[],
  { dim, yellow }: Colors,
): string {
  const rows = entries.map((entry) => [
    entry.name,
    plain(entry.package ?? entry.origin),
    entry.language,
    plain(truncate(purposeOf(entry), WIDEST_PURPOSE)),
    ...[entry.helped, entry.failed, entry.sites].map(String),
    entry.retired ? yellow('retired') : '',
  ]);
  const titles = ['RECIPE', 'FROM', 'LANGUAGE', 'FOR', 'HELPED', 'FAILED', 'SITES'].map((title) => dim(title));
  const damaged = unreadable.map(
    ({ path, problem }) => `${yellow('Not used:')} ${plain(`${shownPath(path)}. ${problem}`)}`,
  );
  const table = rows.length > 0 ? columns([titles, ...rows]) : damaged.length > 0 ? '' : NONE;
  return [table, damaged.join('\n')].filter(Boolean).join('\n\n');
}

/** The facts are comments, so that all of it is still a recipe. */
export function formatRecipe(entry: RecipeEntry, text: string, { dim }: Colors): string {
  const { id, origin, path, helped, failed, sites, retired } = entry;
  const facts = [
    `${shownPath(path)} (${entry.package ?? origin}, id ${id})`,
    `It helped in ${plural(helped, 'run')}, at ${plural(sites, 'site')}, and failed in ${failed}.`,
    ...(retired ? ['It is retired, and is not tried unless it is learned again or promoted.'] : []),
  ];
  return `${facts.map((fact) => dim(`# ${plain(fact)}`)).join('\n')}\n${plain(text)}`;
}
