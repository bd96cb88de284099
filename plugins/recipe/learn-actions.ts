import { defineAction, diagnosticsSchema, flag, inputOf, outputOf, text, texts } from '../../sdk/index.js';
import { count, lessonFields, writtenFields } from './schemas.js';

const lessons = () => import('./learn/lesson.js');

export const group = defineAction({
  description: 'Groups diagnostics by their code, the shape of their message and the syntax that they point at.',
  effect: 'measure',
  input: inputOf(
    {
      diagnostics: { ...diagnosticsSchema, description: 'Of the files as they are.' },
      least: {
        type: 'integer',
        minimum: 1,
        default: 1,
        description: 'A code that fewer diagnostics have is left out.',
      },
    },
    ['diagnostics'],
  ),
  output: outputOf({
    groups: {
      type: 'array',
      description: 'Of the findings in a language that recipes know.',
      items: outputOf({
        key: text('The same for the same kind in a later measurement.'),
        code: text('Their code.'),
        shape: text('Their message, with … for each name, type and number.'),
        syntax: text('What they point at.'),
        fingerprints: texts('In an order whose first few are typical of all, and in different files.'),
      }),
    },
  }),
  standIn: { groups: [] },
  async run({ diagnostics, least }, context) {
    const [{ groupsOf }, { CodeBase }] = await Promise.all([import('./group.js'), import('./rewrite/code-base.js')]);
    return { groups: await groupsOf(diagnostics, least, await CodeBase.at(await context.snapshots.take(), context)) };
  },
});

export const derive = defineAction({
  description: 'Makes recipes of the edits that a change made in the very statements of the diagnostics that it fixed.',
  effect: 'measure',
  input: inputOf(
    { ...lessonFields, most: { type: 'integer', minimum: 1, default: 10, description: 'The most recipes to give.' } },
    ['since', 'until', 'fixed'],
  ),
  output: outputOf({
    recipes: {
      type: 'array',
      description: 'The commonest edit first. Each does to its own site what the change did.',
      items: outputOf({
        ...writtenFields,
        fingerprint: text('The diagnostic that it was made from.'),
        explains: count('How many of its first 500 fixes the change made so.'),
        is_contradicted: flag('The change fixed a site that it cannot tell apart in another way.'),
        broad: { ...outputOf(writtenFields), description: 'The same for any function, where it names one.' },
      }),
    },
    edits_elsewhere: count(
      'The edits that are at no fixed diagnostic. Imports, new files and new top-level code do not count.',
    ),
    fixed_from_elsewhere: count('The fixed diagnostics that have no edit.'),
    outline: texts("For each edit, the kinds and fields of the syntax around it, as ast-grep's rules name them."),
  }),
  standIn: { recipes: [], edits_elsewhere: 0, fixed_from_elsewhere: 0, outline: [] },
  run: async ({ most, ...change }, context) =>
    (await import('./learn/derive.js')).derive(await (await lessons()).Lesson.of(change, context), most),
});

export const verify = defineAction({
  description: 'Tests a recipe against the change that it is meant to repeat, and cuts its example from that.',
  effect: 'measure',
  input: inputOf({ ...lessonFields, reply: text('Its YAML, alone or in a code block. It needs no examples.') }, [
    'since',
    'until',
    'fixed',
    'reply',
  ]),
  output: outputOf({
    problems: texts('Why it is no recipe, each with its line.'),
    is_for: count('How many of the fixed diagnostics its `for` takes.'),
    matched: count('At how many a rule matches.'),
    patch: text('What it does to the files as they were.'),
    strays: flag('It does something that the change did not, layout and imports aside.'),
    falls_short_in: texts('The files in which the change did more.'),
    recipe: { ...outputOf(writtenFields), type: ['object', 'null'], description: 'With its example, if it has one.' },
  }),
  standIn: { problems: [], is_for: 0, matched: 0, patch: '', strays: false, falls_short_in: [], recipe: null },
  run: async ({ reply, ...change }, context) =>
    (await import('./learn/verify.js')).verify(
      reply,
      await (await lessons()).Lesson.of(change, context),
      context.provided.languages,
    ),
});
