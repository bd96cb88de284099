import { resolve } from 'node:path';
import {
  type ActionContext,
  defineAction,
  definePlugin,
  flag,
  inputOf,
  type JsonMap,
  outputOf,
  text,
  texts,
} from '../../sdk/index.js';
import { experiences, loop as loopSchema, statements, workItem } from './fact-schemas.js';
import { FOLDER, HarnessFolder } from './harness-folder.js';

const ACTIVE = `${FOLDER}/features/active.json`;

const id = (description: string) => ({ type: 'string', minLength: 1, description }) as const;
const fields = { type: 'object', description: 'The fields to set. Maps merge by key, and other fields stay.' } as const;
const path = text('The file that holds it.');
const paths = texts('The files of the project that hold it. None for a fix that has no feature.');

async function folderFor(context: ActionContext, id: string): Promise<HarnessFolder> {
  return (await import('./catalogue.js')).folderFor(HarnessFolder.both(context), id);
}

const find = defineAction({
  description: 'Looks an id up among the features and fixes, active and archived.',
  effect: 'read',
  input: inputOf({ id: id('The id of a feature or of a fix. `bug` stands for the project as a whole.') }, ['id']),
  output: outputOf({
    feature: { ...workItem, type: ['object', 'null'], description: "The feature, or the fix's feature, or null." },
    fix: { ...workItem, type: ['object', 'null'], description: 'The fix, or null.' },
    fix_ids: texts('The ids of all fixes, of any feature.'),
    whole_project: flag(
      '`feature` stands for the project, whose fixes fixbook keeps with its runs, and in no harness.',
    ),
    project_verification: statements('What config.json says about how to verify the whole project.'),
    config_cut_short: flag(
      "config.json ends inside a value, as the harness's setup.sh can leave it, and was not read.",
    ),
    hint: text('When nothing has that id, what may have been meant.'),
  }),
  standIn: {
    feature: null,
    fix: null,
    fix_ids: [],
    whole_project: false,
    project_verification: [],
    config_cut_short: false,
    hint: '',
  },
  run: async ({ id }, context) => (await import('./catalogue.js')).find(context, id),
});

const installed = defineAction({
  description: "Says whether a command's program is installed, as `find` does for the harness's commands.",
  effect: 'read',
  input: inputOf({ command: id('A shell command.'), folder: { ...text('Where it would run.'), default: '.' } }, [
    'command',
  ]),
  output: outputOf({ installed: flag("Its first word is a program: the shell's, the project's, or on PATH.") }),
  standIn: { installed: true },
  run: async ({ command, folder }, { root }) => ({
    installed: (await import('./statements.js')).canStart(command, resolve(root, folder)),
  }),
});

const recall = defineAction({
  description:
    'Gives the entries of the memory, in Markdown or JSON, that are about a feature and its fixes, or about one fix.',
  effect: 'read',
  input: inputOf({ id: id('The id of a feature or of a fix.') }, ['id']),
  output: outputOf({
    failures: experiences('What failed, oldest first.'),
    successes: experiences('What worked, oldest first.'),
    rules: texts("The project's learned rules that are active."),
  }),
  standIn: { failures: [], successes: [], rules: [] },
  async run({ id }, context) {
    const { recall, recallRules } = await import('./memory.js');
    const folder = await folderFor(context, id);
    return {
      failures: await recall(folder, 'failures', id),
      successes: await recall(folder, 'successes', id),
      rules: await recallRules(HarnessFolder.of(context.files)),
    };
  },
});

const loop = defineAction({
  description:
    "Reads the state of a loop. Where sessions have none, the project's one loop is read, whatever it works on.",
  effect: 'read',
  input: inputOf({ id: id('The feature or fix whose loop is wanted. Without it, the latest that fixbook wrote.') }),
  output: loopSchema,
  standIn: {
    feature: '',
    type: '',
    status: '',
    linked_to: '',
    attempt: 0,
    max_attempts: 0,
    run: '',
    history: [],
    record: {},
  },
  run: async ({ id }, context) => (await import('./loop-state.js')).readLoop(await folderFor(context, id ?? ''), id),
});

const saveFix = defineAction({
  description: 'Updates a fix, or adds it to the active ones.',
  effect: 'write',
  claims: () => ({ paths: [FOLDER] }),
  input: inputOf({ id: id("The fix's id."), fields }, ['id', 'fields']),
  output: outputOf({ path, paths }),
  standIn: { path: ACTIVE, paths: [ACTIVE] },
  describe: ({ id, fields: { status } }) => `save ${id}${status ? ` as ${status}` : ''} among the fixes`,
  async run({ id, fields }, context) {
    const { Catalogue } = await import('./catalogue.js');
    return new Catalogue(await folderFor(context, id)).saveFix(id, fields as JsonMap);
  },
});

const saveLoop = defineAction({
  description:
    'Updates the loop of `fields.feature`, or else the one that this run last named. `status` and `attempt` are kept ahead of `history`.',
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
  describe: ({ fields: { status } }) => `save the loop state${status ? ` as ${status}` : ''}`,
  async run({ fields, remove, add_to_history: attempt }, context) {
    const { saveLoop } = await import('./loop-state.js');
    return { path: saveLoop(context, { fields: fields as JsonMap, remove, attempt: attempt as JsonMap | undefined }) };
  },
});

const record = defineAction({
  description: 'Adds an entry to the memory, as Markdown where the project has that, with tokens and keys hidden.',
  effect: 'write',
  claims: () => ({ paths: [FOLDER] }),
  input: inputOf(
    {
      memory: { enum: ['failures', 'successes'], description: 'Which memory it goes in.' },
      entry: { type: 'object', description: 'Its fields, but for `id`.' },
    },
    ['memory', 'entry'],
  ),
  output: outputOf({ id: text('The id that it was given: a UUID, or in Markdown such as `fail-003`.'), path, paths }),
  standIn: ({ memory }) => {
    const path = `${FOLDER}/memory/procedural/${memory}.json`;
    return { id: 'new-entry', path, paths: [path] };
  },
  describe: ({ memory }) => `add an entry to the memory of ${memory}`,
  async run({ memory, entry }, context) {
    const { record } = await import('./memory.js');
    return record(await folderFor(context, String(entry.feature)), memory, entry as JsonMap, context.stepKey);
  },
});

export const harnessPlugin = definePlugin({
  name: 'harness',
  description: 'Reads and updates the files under .claude-harness/. What an update does not change stays as written.',
  actions: { find, installed, recall, loop, save_fix: saveFix, save_loop: saveLoop, record },
});
