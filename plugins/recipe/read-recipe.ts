import { documents, FixbookError, isMap, matching, type Problem, wording } from '../../sdk/index.js';
import { type Recipe, recipeSchema, type Search } from './recipe-schema.js';
import { capturedBy, variablesIn } from './rewrite/template.js';

type YamlValue = documents.YamlValue;

export interface ReadRecipe {
  /** Left out when there is a problem. */
  readonly recipe?: Recipe;
  /** For placing further problems. */
  readonly top?: YamlValue;
  problems(): Problem[];
}

/** Finds the mistakes that show without ast-grep. */
export function readRecipe(file: string, text: string): ReadRecipe {
  const { top, problems } = documents.YamlValue.read(file, text, recipeSchema, 'a recipe');
  if (top && problems().length === 0) {
    const groups = groupsOf(top.get('for')?.get('message'));
    if (groups) for (const rule of top.get('rules')?.items ?? []) checkRule(rule, groups);
    for (const example of top.get('examples')?.items ?? []) checkExample(example);
  }
  return { top, problems, recipe: top && problems().length === 0 ? (top.json as unknown as Recipe) : undefined };
}

/** For text that is known to be a recipe, as an action's input is. */
export function requireRecipe(text: string): Recipe {
  const { recipe, problems } = readRecipe('the recipe', text);
  if (recipe) return recipe;
  const hint = 'Give the text of a recipe that `fixbook check` accepts.';
  throw new FixbookError('bad-recipe', `This is no recipe. ${problems()[0]?.message ?? ''}`, { hint });
}

function groupsOf(message: YamlValue | undefined): string[] | undefined {
  if (!message) return [];
  try {
    matching.first('', message.text);
    return Object.keys(matching.first('', `${message.text}|`)?.groups ?? {});
  } catch (error) {
    message.fault('bad-pattern', (error as Error).message, "Write one of JavaScript's regular expressions.");
    return undefined;
  }
}

function checkRule(rule: YamlValue, groups: readonly string[]): void {
  const declaration = rule.get('declaration');
  if (!declaration && !(rule.get('rule') && rule.get('fix'))) {
    rule.fault('bad-recipe', 'This rule changes nothing.', 'Give it "rule" and "fix", or "declaration".');
  } else if (rule.get('fix') && !rule.get('rule')) {
    rule.fault('bad-recipe', 'This fix has no place to go.', 'Give it a "rule", or move it into "declaration".');
  }
  const known = checkRewrite(rule, groups);
  if (!declaration) return;
  checkRewrite(declaration, known);
  if (capturedIn(declaration).some((name) => known.includes(name))) return;
  declaration.fault(
    'bad-recipe',
    'Nothing ties this declaration to the diagnostic.',
    'In its rule, use a variable that a group of the message or the rule above captures, such as $NAME.',
  );
}

const capturedIn = (rewrite: YamlValue): string[] => capturedBy(rewrite.json as unknown as Search);

/** Gives the variables that are known after it. */
function checkRewrite(rewrite: YamlValue, earlier: readonly string[]): string[] {
  const captured = capturedIn(rewrite);
  const transform = rewrite.get('transform');
  const known = [...earlier, ...captured, ...(isMap(transform?.json) ? Object.keys(transform.json) : [])];
  const refuse = (value: YamlValue, name: string, among: readonly string[]): void => {
    const hint =
      among.length > 0 ? wording.suggest(name, among) : 'Capture it in the rule, or as a group of the message.';
    value.fault('unknown-variable', `Nothing captures $${name}.`, hint);
  };
  const replace = rewrite.get('replace');
  if (replace && !captured.includes(replace.text.slice(1))) refuse(replace, replace.text.slice(1), captured);
  for (const template of [rewrite.get('fix') ?? [], rewrite.get('imports')?.items ?? []].flat()) {
    const unknown = variablesIn(template.text).find((name) => !known.some((one) => name.startsWith(one)));
    if (unknown) refuse(template, unknown, known);
  }
  // ast-grep's library passes over these without a word.
  if (transform && /"rewrite":|"rewrite\(/.test(JSON.stringify(transform.json))) {
    transform.fault(
      'bad-recipe',
      'A recipe has no rewriters.',
      'Use replace, substring or convert, or a rule for each form.',
    );
  }
  return known;
}

function checkExample(example: YamlValue): void {
  const at = example.get('at');
  if (!at || example.get('before')?.text.includes(at.text)) return;
  at.fault('bad-recipe', '"before" does not have this text.', 'Give the code at which the diagnostic points.');
}
