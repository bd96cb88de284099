import {
  defineAction,
  diagnosticsSchema,
  inputOf,
  isWithin,
  outputOf,
  protectedPathsField,
  text,
  texts,
} from '../../sdk/index.js';
import { count, siteSchema } from './schemas.js';

const codeBase = () => import('./rewrite/code-base.js');

export const rewrite = defineAction({
  description: 'Works out what a recipe would change at some diagnostics, as a patch. It writes nothing.',
  effect: 'measure',
  input: inputOf(
    {
      recipe: text('Its YAML.'),
      diagnostics: {
        ...diagnosticsSchema,
        description: 'Of the files as they are. Code that has none is never matched.',
      },
      protected_paths: protectedPathsField,
      test_files: texts('Globs of the tests and their helpers, which no other file is made to import.'),
    },
    ['recipe', 'diagnostics'],
  ),
  output: outputOf({
    patch: text('For git.apply. Empty when no rule matches.'),
    sites: { type: 'array', items: siteSchema, description: 'The diagnostics that it is meant to fix.' },
  }),
  standIn: { patch: '', sites: [] },
  async run({ recipe, diagnostics, protected_paths = [], test_files = [] }, context) {
    const [{ requireRecipe }, { rewriteAt }, { patchOf, factsOf }] = await Promise.all([
      import('./read-recipe.js'),
      import('./rewrite/rewrite.js'),
      import('./rewrite/patch.js'),
    ]);
    const code = await (await codeBase()).CodeBase.at(await context.snapshots.take(), context);
    const isTest = (path: string): boolean => isWithin(path, test_files);
    const mayChange = (path: string, imported: readonly string[]): boolean =>
      !context.files.isProtected(path, protected_paths) && (isTest(path) || !imported.some(isTest));
    const rewriting = await rewriteAt(diagnostics, requireRecipe(recipe), code, mayChange);
    return { patch: patchOf(rewriting, code), sites: rewriting.sites.map(factsOf) };
  },
});

export const blame = defineAction({
  description: 'Finds the sites of a recipe that are nearest to each thing that went wrong after it.',
  effect: 'measure',
  input: inputOf(
    {
      since: text('A snapshot from before the recipe was applied.'),
      until: text('One with its change. By default, the files as they are.'),
      sites: { type: 'array', items: siteSchema, description: 'As recipe.rewrite gave them.' },
      troubles: {
        type: 'array',
        description: 'Errors that came, or findings of the inspection.',
        items: inputOf(
          {
            file: text("Relative to the project's root."),
            line: count('In the changed file, or 0 for all of it.'),
            text: text('What is wrong there.'),
          },
          ['file', 'line'],
        ),
      },
    },
    ['since', 'sites', 'troubles'],
  ),
  output: outputOf({
    blames: {
      type: 'array',
      description: 'One for each trouble.',
      items: outputOf({
        nearness: {
          enum: ['line', 'name', 'block', 'file', 'none'],
          description:
            'The first that holds: they are on its line, declare a name that it has, or are in its block or its file.',
        },
        sites: texts('Their fingerprints.'),
      }),
    },
  }),
  standIn: { blames: [] },
  async run({ since, until, sites, troubles }, context) {
    const { CodeBase } = await codeBase();
    const [before, after] = [
      await CodeBase.at(since, context),
      await CodeBase.at(until ?? (await context.snapshots.take()), context),
    ];
    return { blames: await (await import('./blame.js')).blame(troubles, sites, before, after) };
  },
});
