import {
  type ActionContext,
  defineAction,
  diagnosticsSchema,
  flag,
  inputOf,
  NOTHING,
  outputOf,
  text,
  texts,
} from '../../../sdk/index.js';
import { count } from '../schemas.js';
import { hasRecipes, placesOf } from './places.js';

async function libraryOf(context: ActionContext) {
  const { RecipeLibrary } = await import('./library.js');
  return new RecipeLibrary(placesOf(context));
}

const find = defineAction({
  description: "Finds the recipes for some diagnostics: the project's, its policy packages' and the learned ones.",
  effect: 'read',
  input: inputOf({ diagnostics: { ...diagnosticsSchema, description: 'What is to be fixed.' } }, ['diagnostics']),
  output: outputOf({
    recipes: {
      type: 'array',
      description: 'Those that are for at least one diagnostic and are not retired, in that order of origin.',
      items: outputOf({
        id: text('The same for two recipes that do the same.'),
        name: text('Its name.'),
        origin: { enum: ['project', 'package', 'learned'], description: 'Where it is kept.' },
        path: text('Its file.'),
        text: text('What that file holds.'),
        helped: count('The runs in which it helped.'),
        failed: count('The runs in which it only failed.'),
        failures_in_a_row: count('The runs in which it has failed since it last helped.'),
        helped_here: flag('It has helped in this project.'),
        fingerprints: texts('The diagnostics that it is for.'),
      }),
    },
    unreadable: {
      type: 'array',
      description: 'The files that were passed over.',
      items: outputOf({ path: text('The file.'), problem: text('Its first mistake.') }),
    },
  }),
  standIn: { recipes: [], unreadable: [] },
  async run({ diagnostics }, context) {
    if (diagnostics.length === 0 || !hasRecipes(placesOf(context))) return { recipes: [], unreadable: [] };
    return (await libraryOf(context)).find(diagnostics);
  },
});

const record = defineAction({
  description: 'Notes that a recipe helped or failed. A new one that helped is kept with the learned fixes.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      text: text('The recipe.'),
      result: { enum: ['helped', 'failed'], description: 'A run counts once for a recipe, as helped if it ever did.' },
      sites: { ...count('How many sites it fixed.'), minimum: 0, default: 0 },
      retire: { ...flag('A learned recipe is no longer found, until it helps again.'), default: false },
    },
    ['text', 'result'],
  ),
  output: outputOf({
    name: text('The name that it is kept under.'),
    path: text('Its file, or empty when it is not kept.'),
    saved: flag('False for a new recipe that failed or holds a secret, and when nothing can be written.'),
  }),
  standIn: { name: 'recipe', path: 'recipe.yaml', saved: true },
  describe: ({ result }) => `note that a recipe ${result}`,
  async run({ text, ...use }, context) {
    const { problem, ...kept } = (await libraryOf(context)).record(text, {
      ...use,
      run: context.runId,
      step: context.stepKey,
    });
    if (problem) context.notify(problem);
    return kept;
  },
});

export const libraryActions = { find, record };
