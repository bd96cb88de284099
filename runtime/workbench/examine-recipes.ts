import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { type Problems, problemAt } from '../../engine/errors/problem.js';
import { readText } from '../../engine/source/read-text.js';
import { examineRecipe } from '../../plugins/recipe/examine.js';
import { readRecipe } from '../../plugins/recipe/read-recipe.js';
import type { Project } from '../project/project.js';

/** An entry of `examples` in `test --json`. */
export interface TestedExample {
  readonly file: string;
  readonly recipe: string;
  /** Its place among the recipe's examples, from 1. */
  readonly number: number;
  /** `skipped` when ast-grep is not installed. */
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly expected: string;
  /** Null when no rule matched, or it was skipped. */
  readonly actual: string | null;
}

const NO_AST_GREP = 'no-ast-grep';

/** Reports the mistakes in recipes, and runs the examples of those that have none. */
export async function examineRecipes(
  files: readonly string[],
  { provided }: Project,
  problems: Problems,
): Promise<TestedExample[]> {
  const tested: TestedExample[] = [];
  const warned = new Set<string>();
  for (const file of files) {
    const start = (text: string) => ({ file, text, start: 0, end: 0 });
    let text = '';
    try {
      text = readText(file, { strict: true });
      const { recipe, examples, problems: found } = await examineRecipe(file, text, provided.languages);
      for (const problem of found) problems.add(problem);
      for (const [index, { passed, expected, actual }] of examples.entries()) {
        const status = passed ? 'passed' : 'failed';
        tested.push({ file, recipe: recipe?.recipe ?? '', number: index + 1, status, expected, actual });
      }
    } catch (thrown) {
      const { code, message, hint = '', problems: placed } = asFixbookError(thrown);
      if (code !== NO_AST_GREP) {
        for (const problem of placed.length > 0 ? placed : [problemAt(start(text), code, message, hint)])
          problems.add(problem);
        continue;
      }
      if (!warned.has(message))
        problems.warn(start(text), code, `${message}\nThe rules and examples that need it were not tried.`, hint);
      warned.add(message);
      const { recipe, problems: found } = readRecipe(file, text);
      for (const problem of found()) problems.add(problem);
      for (const [index, { after: expected }] of recipe?.examples.entries() ?? [])
        tested.push({
          file,
          recipe: recipe?.recipe ?? '',
          number: index + 1,
          status: 'skipped',
          expected,
          actual: null,
        });
    }
  }
  return tested;
}
