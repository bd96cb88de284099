// Tests a recipe that an agent wrote against the agent's own change, and gives it its example.

import type { Language } from '../../../sdk/index.js';
import { documents, isMap } from '../../../sdk/index.js';
import { examineRecipe } from '../examine.js';
import { idOf, isFor } from '../recipe.js';
import { patchOf } from '../rewrite/patch.js';
import { rewriteAt } from '../rewrite/rewrite.js';
import { exampleOf } from './example.js';
import type { Lesson } from './lesson.js';

export interface Verification {
  problems: string[];
  is_for: number;
  matched: number;
  patch: string;
  strays: boolean;
  falls_short_in: string[];
  recipe: { id: string; name: string; text: string } | null;
}

export const UNTESTED: Verification = {
  problems: [],
  is_for: 0,
  matched: 0,
  patch: '',
  strays: false,
  falls_short_in: [],
  recipe: null,
};

/** The schema wants an example, and the real one is not known yet. */
const STAND_IN = '\nexamples: [{ message: m, at: a, before: a, after: a }]\n';

export async function verify(reply: string, lesson: Lesson, languages: readonly Language[]): Promise<Verification> {
  const text = /^ {0,3}(`{3,})(?:ya?ml)?[ \t]*\r?\n(.*?)^ {0,3}\1/ms.exec(reply)?.[2] ?? reply;
  const { top } = documents.YamlValue.read('recipe.yaml', text, {}, 'a recipe');
  const hasExamples = isMap(top?.json) && 'examples' in top.json;
  const { recipe, problems } = await examineRecipe('recipe.yaml', hasExamples ? text : text + STAND_IN, languages);
  if (!recipe)
    return { ...UNTESTED, problems: problems.map(({ line, message, hint }) => `Line ${line}: ${message} ${hint}`) };

  const rewriting = await rewriteAt(lesson.fixed, { ...recipe, needs: [] }, lesson.before);
  const [site] = rewriting.sites;
  const example = site && (await exampleOf(site, recipe, lesson.before.parse));
  return {
    problems: [],
    is_for: lesson.fixed.filter((one) => isFor(recipe, one)).length,
    matched: rewriting.sites.length,
    patch: patchOf(rewriting, lesson.before),
    strays: !(await lesson.includes(rewriting)),
    falls_short_in: await lesson.beyond(rewriting),
    recipe: example
      ? { id: idOf(recipe), name: recipe.recipe, text: await lesson.textOf({ ...recipe, examples: [example] }) }
      : null,
  };
}
