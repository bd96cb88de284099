import type { JsonMap } from '../../sdk/index.js';

export const RECIPE_LANGUAGES = ['typescript', 'javascript', 'python', 'go', 'rust'] as const;
export type RecipeLanguage = (typeof RECIPE_LANGUAGES)[number];

/** What ast-grep looks for. */
export interface Search {
  readonly rule: JsonMap;
  readonly constraints?: JsonMap;
  readonly utils?: JsonMap;
  readonly transform?: JsonMap;
}

/** A search, and what to write where it matches. */
export interface Rewrite extends Search {
  readonly replace?: string;
  readonly fix?: string;
  readonly imports?: readonly string[];
}

export interface RecipeRule extends Partial<Rewrite> {
  readonly encloses?: boolean;
  readonly declaration?: Rewrite;
}

export interface Example {
  readonly message: string;
  readonly at: string;
  readonly before: string;
  readonly after: string;
}

export interface Recipe {
  readonly recipe: string;
  readonly format?: 1;
  readonly description?: string;
  readonly language: RecipeLanguage;
  readonly for: { readonly tool: string | string[]; readonly code?: string | string[]; readonly message?: string };
  readonly needs?: readonly string[];
  readonly rules: readonly RecipeRule[];
  readonly examples: readonly Example[];
}

const text = (description: string): JsonMap => ({ type: 'string', minLength: 1, description });
const oneOrMore = (description: string): JsonMap => ({
  type: ['string', 'array'],
  items: { type: 'string' },
  minItems: 1,
  description,
});
const fields = (properties: JsonMap, required: string[], description: string): JsonMap => ({
  type: 'object',
  description,
  properties,
  required,
  additionalProperties: false,
});

const rewrite: JsonMap = {
  rule: { type: 'object', description: 'An ast-grep rule, such as { pattern: $LIST.size() }.' },
  constraints: { type: 'object', description: 'An ast-grep rule that each variable must meet, by its name.' },
  utils: { type: 'object', description: 'Rules that `matches` can name.' },
  transform: { type: 'object', description: "New variables, made by ast-grep's replace, substring or convert." },
  replace: {
    type: 'string',
    pattern: '^\\$[A-Z][A-Z0-9_]*$',
    description: 'The variable whose code the fix replaces, such as $TYPE. By default it replaces the whole match.',
  },
  fix: { type: 'string', description: "The new code, with the rule's variables and the message's groups as $NAME." },
  imports: {
    type: 'array',
    items: { type: 'string', minLength: 1 },
    description: 'Import statements that the fix needs. Each is added to a changed file that lacks it.',
  },
};

export const recipeSchema: JsonMap = fields(
  {
    recipe: { type: 'string', pattern: '^[a-z0-9][a-z0-9-]*$', description: 'Its name, in lower case with dashes.' },
    format: { const: 1, description: 'The version of this format.' },
    description: text('What it does.'),
    language: { enum: [...RECIPE_LANGUAGES], description: 'It changes only files of this language.' },
    for: fields(
      {
        tool: oneOrMore('The tool that reports the diagnostic, such as tsc.'),
        code: oneOrMore("The diagnostic's code, such as TS2339. By default, any."),
        message: text('A regular expression that the message must match. A group (?<NAME>…) gives the variable $NAME.'),
      },
      ['tool'],
      'The diagnostics that it is for.',
    ),
    needs: {
      type: 'array',
      items: { type: 'string', minLength: 1 },
      description: 'Source files that the project must have, such as a helper that the fix imports.',
    },
    rules: {
      type: 'array',
      minItems: 1,
      description: 'At each diagnostic, the first of these that matches is applied.',
      items: fields(
        {
          ...rewrite,
          encloses: {
            type: 'boolean',
            description: 'The match may be around the block that the diagnostic is in, as a function is.',
          },
          declaration: fields(
            rewrite,
            ['rule', 'fix'],
            'A rewrite at the declaration that the diagnostic names. Its rule shares a variable with the message or the rule above.',
          ),
        },
        [],
        'A rewrite of the innermost match that holds the place of the diagnostic.',
      ),
    },
    examples: {
      type: 'array',
      minItems: 1,
      description: 'Its tests, which `fixbook test` runs.',
      items: fields(
        {
          message: text("The diagnostic's message."),
          at: text('The diagnostic points at the first place where `before` has this text.'),
          before: text('The code with the error.'),
          after: { type: 'string', description: 'What the recipe must make of it.' },
        },
        ['message', 'at', 'before', 'after'],
        'One diagnostic, and its code before and after.',
      ),
    },
  },
  ['recipe', 'language', 'for', 'rules', 'examples'],
  'A fix for one kind of diagnostic, as data.',
);
