import { defineAction, definePlugin, inputOf, type JsonMap, outputOf, text, texts } from '../../sdk/index.js';
import { experiences, loop as loopSchema, statements, workItem } from './fact-schemas.js';
import { FOLDER } from './harness-file.js';

const id = (description: string) => ({ type: 'string', minLength: 1, description }) as const;
const fields = { type: 'object', description: 'The fields to set. Maps merge by key, and other fields stay.' } as const;
const path = text('The file that holds it.');

const find = defineAction({
  description: 'Looks an id up among the features and fixes, active and archived.',
  effect: 'read',
  input: inputOf({ id: id('The id of a feature or of a fix.') }, ['id']),
  output: outputOf({
    feature: { ...workItem, type: ['object', 'null'], description: "The feature, or the fix's feature, or null." },
    fix: { ...workItem, type: ['object', 'null'], description: 'The fix, or null.' },
    fix_ids: texts('The ids of all fixes, of any feature.'),
    project_verification: statements('What config.json says about how to verify the whole project.'),
    hint: text('When nothing has that id, what may have been meant.'),
  }),
  standIn: { feature: null, fix: null, fix_ids: [], project_verification: [], hint: '' },
  run: async ({ id }, { files }) => new (await import('./catalogue.js')).Catalogue(files).find(id),
});

const recall = defineAction({
  description: 'Gives the entries of the procedural memory whose `feature` or `linkedTo` is an id.',
  effect: 'read',
  input: inputOf({ id: id('The id of a feature or of a fix.') }, ['id']),
  output: outputOf({
    failures: experiences('What failed, oldest first.'),
    successes: experiences('What worked, oldest first.'),
  }),
  standIn: { failures: [], successes: [] },
  async run({ id }, { files }) {
    const { recall } = await import('./memory.js');
    return { failures: recall(files, 'failures', id), successes: recall(files, 'successes', id) };
  },
});

const loop = defineAction({
  description: 'Reads the state of the loop.',
  effect: 'read',
  input: inputOf({}),
  output: loopSchema,
  standIn: { feature: '', type: '', status: '', linked_to: '', attempt: 0, max_attempts: 0, history: [], record: {} },
  run: async (_, { files }) => (await import('./loop-state.js')).readLoop(files),
});

const saveFix = defineAction({
  description: 'Updates a fix, or adds it to the active ones.',
  effect: 'write',
  claims: () => ({ paths: [FOLDER] }),
  input: inputOf({ id: id("The fix's id."), fields }, ['id', 'fields']),
  output: outputOf({ path }),
  standIn: { path: '.claude-harness/features/active.json' },
  describe: ({ id, fields: { status } }) => `save ${id}${status ? ` as ${status}` : ''} among the harness's fixes`,
  async run({ id, fields }, { files }) {
    const { Catalogue } = await import('./catalogue.js');
    return { path: new Catalogue(files).saveFix(id, fields as JsonMap) };
  },
});

const saveLoop = defineAction({
  description: 'Updates the state of the loop. `status` and `attempt` are kept ahead of `history`.',
  effect: 'write',
  claims: () => ({ paths: [FOLDER] }),
  input: inputOf(
    {
      fields,
      remove: { ...texts('The fields to remove.'), default: [] },
      add_to_history: { type: 'object', description: 'An entry for `history`, with `attempt` and `timestamp`.' },
    },
    ['fields'],
  ),
  output: outputOf({ path }),
  standIn: { path: '.claude-harness/loops/state.json' },
  describe: ({ fields: { status } }) => `save the harness's loop state${status ? ` as ${status}` : ''}`,
  async run({ fields, remove, add_to_history: attempt }, { files }) {
    const { saveLoop } = await import('./loop-state.js');
    return { path: saveLoop(files, fields as JsonMap, remove, attempt as JsonMap | undefined) };
  },
});

const record = defineAction({
  description: 'Adds an entry to the procedural memory, with tokens and keys hidden.',
  effect: 'write',
  claims: () => ({ paths: [FOLDER] }),
  input: inputOf(
    {
      memory: { enum: ['failures', 'successes'], description: 'Which file it goes in.' },
      entry: { type: 'object', description: 'Its fields, but for `id`.' },
    },
    ['memory', 'entry'],
  ),
  output: outputOf({ id: text('The UUID that it was given.'), path }),
  standIn: ({ memory }) => ({ id: 'new-entry', path: `.claude-harness/memory/procedural/${memory}.json` }),
  describe: ({ memory }) => `add an entry to the harness's ${memory}`,
  run: async ({ memory, entry }, { files, stepKey }) =>
    (await import('./memory.js')).record(files, memory, entry as JsonMap, stepKey),
});

export const harnessPlugin = definePlugin({
  name: 'harness',
  description: 'Reads and updates the files under .claude-harness/. What an update does not change stays as written.',
  actions: { find, recall, loop, save_fix: saveFix, save_loop: saveLoop, record },
});
