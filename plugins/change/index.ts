import { defineAction, definePlugin, flag, inputOf, NOTHING, outputOf, text, texts } from '../../sdk/index.js';
import { behaviourAction } from './behaviour/behaviour-action.js';
import { factsSchema, NOTHING_FOUND } from './facts-schema.js';
import { distantTestsAction, untouchedTestsAction } from './listed-tests/actions.js';
import { relatedInput, relatedOutput } from './related/schemas.js';
import { termsSchema } from './terms-schema.js';

const byWatch = inputOf({ watch: { type: 'string', description: 'The id that change.watch gave.' } }, ['watch']);

const watch = defineAction({
  description: 'Before an edit: fixes what change.inspect will look for, and notes the files that a snapshot omits.',
  effect: 'measure',
  input: termsSchema,
  output: outputOf({ id: { type: 'string', description: 'For change.inspect and change.put_back.' } }),
  standIn: { id: 'watch' },
  run: async (terms, context) => ({ id: await (await import('./watch/start-watch.js')).startWatch(terms, context) }),
});

const inspect = defineAction({
  description:
    'Reports facts about what the run has changed since change.watch. Each list of lines holds the first 50.',
  effect: 'measure',
  input: {
    ...byWatch,
    properties: {
      ...byWatch.properties,
      with_commits: flag('What others changed counts too, such as the files of the commits in `staying`.'),
      branch_base: text('For `branch_reverted`: the snapshot of the base of the branch that the edit is to mend.'),
      branch_tip: text('A snapshot of that branch before any fix. By default, the one from before the edit.'),
    },
  },
  output: factsSchema,
  standIn: { ...NOTHING_FOUND, files: ['src/example.ts'], lines_added: 1, lines_removed: 1 },
  run: async (input, context) => (await import('./inspect.js')).inspect(input, context),
});

const putBack = defineAction({
  description: 'After git.restore: puts back the watched files that a snapshot omits. It fails if one has no copy.',
  effect: 'write',
  claims: () => NOTHING,
  input: byWatch,
  output: outputOf({ files: texts('The files that were rewritten or deleted.') }),
  standIn: { files: [] },
  describe: () => "put back the checks' ignored files",
  run: async ({ watch }, context) => ({ files: await (await import('./watch/put-back.js')).putBack(watch, context) }),
});

const related = defineAction({
  description: 'Finds the hunks of a change that have to do with some errors, and says how.',
  effect: 'measure',
  input: relatedInput,
  output: relatedOutput,
  standIn: { imports: [], hunks: [] },
  run: async (input, context) => (await import('./related/find-related.js')).findRelated(input, context),
});

export const changePlugin = definePlugin({
  name: 'change',
  description: 'Facts about an edit, found with the patterns that a playbook gives.',
  actions: {
    watch,
    inspect,
    put_back: putBack,
    related,
    behaviour: behaviourAction,
    untouched_tests: untouchedTestsAction,
    distant_tests: distantTestsAction,
  },
});
