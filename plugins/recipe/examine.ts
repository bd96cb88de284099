// For `fixbook check` and `fixbook test`: what ast-grep makes of a recipe's rules, and of its examples.
import type { documents, Language, Problem } from '../../sdk/index.js';
import { readRecipe } from './read-recipe.js';
import { EXTENSIONS, groupsIn } from './recipe.js';
import type { Example, Recipe, Search } from './recipe-schema.js';
import { CodeBase } from './rewrite/code-base.js';
import { replacementsAt } from './rewrite/find-site.js';
import { anchorAt, type Rules, rewritten } from './rewrite/rewrite.js';
import { type BadRule, searcherOf } from './syntax/ast-grep.js';
import { type Parse, parserOf, type Source } from './syntax/source.js';

export interface Examination {
  /** Left out when there is a problem. */
  readonly recipe?: Recipe;
  readonly problems: Problem[];
  /** `actual` is null where no rule matched. */
  readonly examples: { readonly passed: boolean; readonly expected: string; readonly actual: string | null }[];
}

export async function examineRecipe(file: string, text: string, languages: readonly Language[]): Promise<Examination> {
  const { recipe, top, problems } = readRecipe(file, text);
  const parse = parserOf(languages);
  if (recipe && top) await checkRules(top, recipe, parse);
  if (!recipe || problems().length > 0) return { problems: problems(), examples: [] };
  const examples = recipe.examples.map(async (example) => {
    const actual = await outcomeOf(example, recipe, parse);
    return { passed: actual?.trim() === example.after.trim(), expected: example.after, actual };
  });
  return { recipe, problems: [], examples: await Promise.all(examples) };
}

/** TypeScript has a grammar with JSX and one without. One that reads the code comes first. */
async function codeBasesOf(
  text: string,
  { language }: Rules,
  parse: Parse,
): Promise<{ code: CodeBase; source: Source }[]> {
  const readings = EXTENSIONS[language].slice(0, language === 'typescript' ? 2 : 1).map(async (extension) => {
    const code = CodeBase.ofOneFile(`example${extension}`, text, parse);
    return { code, source: (await code.source(`example${extension}`)) as Source };
  });
  return (await Promise.all(readings)).sort(
    (one, other) => Number(one.source.isBroken) - Number(other.source.isBroken),
  );
}

async function checkRules(top: documents.YamlValue, recipe: Recipe, parse: Parse): Promise<void> {
  const searchers = await Promise.all((await codeBasesOf('', recipe, parse)).map(({ source }) => searcherOf(source)));
  const rewrites = (top.get('rules')?.items ?? []).flatMap((rule) => [rule, rule.get('declaration') ?? []].flat());
  for (const rewrite of rewrites.filter((one) => one.get('rule'))) {
    const [refusal, ...more] = searchers.flatMap((search) => {
      try {
        search(rewrite.json as unknown as Search);
        return [];
      } catch (error) {
        return error as BadRule;
      }
    });
    const hint =
      'A pattern must be one whole piece of code. For less, write `pattern: { context, selector }`, or use `kind` and `has`.';
    if (refusal && more.length === searchers.length - 1) rewrite.get('rule')?.fault('bad-rule', refusal.message, hint);
  }
}

export async function outcomeOf(
  { message, at, before }: Omit<Example, 'after'>,
  recipe: Rules,
  parse: Parse,
): Promise<string | null> {
  if (!groupsIn(message, recipe)) return null;
  for (const { code, source } of await codeBasesOf(before, recipe, parse)) {
    const start = source.text.indexOf(at);
    const anchor = anchorAt(source, { start, end: start + at.length }, message, recipe);
    const replacements = await replacementsAt(anchor, recipe, code);
    const after = (await rewritten([{ anchor, replacements }], code)).files.get(source);
    if (after) return after.text;
  }
  return null;
}
