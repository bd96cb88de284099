import { join, resolve } from 'node:path';
import {
  type ActionContext,
  defineAction,
  definePlugin,
  disk,
  flag,
  inputOf,
  type JsonMap,
  NOTHING,
  outputOf,
  text,
  texts,
} from '../../sdk/index.js';
import type { Brain } from './brain.js';
import { brainField } from './brain-field.js';
import { commitInput, commitOutput } from './commit-schema.js';
import { observers, payload } from './observers.js';
import { statusOf } from './status-line.js';

const open = async (folder: string, context: ActionContext): Promise<Brain> =>
  new (await import('./brain.js')).Brain(folder, context);
const fileFields = { brain: brainField, path: text('The path in the brain.') };

const foldersField = texts('The folders of the brain that hold decision records, at any depth.');

const locate = defineAction({
  description: 'Finds the brain, and fails unless a commit could be made to it.',
  effect: 'read',
  input: inputOf({
    path: text('Its folder.'),
    variables: { ...texts('Else the first of these environment variables that is set names it.'), default: [] },
    places: { ...texts('Else it is the first of these folders that exists. `~` is the home folder.'), default: [] },
    must_track: { ...texts('Paths in the brain that git must not ignore.'), default: [] },
  }),
  output: outputOf({ path: text('Its folder, as an absolute path.') }),
  standIn: { path: '/brain' },
  run: async (search, context) => ({ path: await (await import('./locate.js')).locateBrain(search, context) }),
});

const read = defineAction({
  description: 'Reads a file of the brain. A missing file is a result, not an error.',
  effect: 'read',
  input: inputOf(
    { ...fileFields, merge: { type: 'object', description: 'Fails unless brain.commit could merge these fields in.' } },
    ['brain', 'path'],
  ),
  output: outputOf({
    exists: flag('Whether it is there.'),
    text: text('Its text, with no BOM and with LF line ends.'),
    status: text('What its status line or `x-status` says, or empty.'),
    uncommitted: flag('It differs from what is committed.'),
  }),
  standIn: { exists: true, text: '', status: 'Locked', uncommitted: false },
  async run({ brain: folder, path, merge }, context) {
    const brain = await open(folder, context);
    const file = brain.read(path);
    const text = file?.text ?? '';
    if (merge) (await import('./merge-yaml.js')).mergeYaml(path, text, merge as JsonMap);
    return {
      exists: file !== null,
      text,
      status: await statusOf(path, text),
      uncommitted: await brain.isUncommitted(path),
    };
  },
});

const contracts = defineAction({
  description: 'Lists the contracts of the brain.',
  effect: 'read',
  input: inputOf({ brain: brainField, globs: texts('Where they are, from its folder.') }, ['brain', 'globs']),
  output: outputOf({ paths: texts('Their paths in the brain, sorted.') }),
  standIn: { paths: [] },
  async run({ brain, globs }) {
    const paths = await (await import('fast-glob')).default(globs, { cwd: brain });
    return { paths: paths.filter((path) => disk.contains(brain, resolve(brain, path))).sort() };
  },
});

const decision = outputOf({
  id: text('Such as D087.'),
  path: text('Its path in the brain.'),
  title: text('Its title.'),
  status: text('Its status, or empty.'),
  terms: texts('The terms that it mentions.'),
});

const decisions = defineAction({
  description: 'Finds the decision records that mention any of some terms.',
  effect: 'read',
  input: inputOf({ brain: brainField, folders: foldersField, terms: texts('The texts to look for.') }, [
    'brain',
    'folders',
    'terms',
  ]),
  output: outputOf({ decisions: { type: 'array', items: decision, description: 'In the order of their ids.' } }),
  standIn: { decisions: [] },
  run: async ({ brain, folders, terms }, context) => ({
    decisions: await (await import('./decisions.js')).mentioning(await open(brain, context), folders, terms),
  }),
});

const reserve = defineAction({
  description: 'Takes the next decision id, which no other run of any project will be given.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    { brain: brainField, folders: foldersField, task: text('The task whose conflicts `sequence` counts.') },
    ['brain', 'folders'],
  ),
  output: outputOf({
    id: text('Such as D088.'),
    sequence: { type: 'integer', description: 'The next n in `CR-<task>-<n>`, or 0 without a task.' },
  }),
  standIn: { id: 'D001', sequence: 1 },
  describe: () => 'take the next decision id',
  run: async ({ brain, folders, task = '' }, context) =>
    (await import('./decisions.js')).reserve(await open(brain, context), folders, task, context.stepKey),
});

const commit = defineAction({
  description:
    'Writes files in the brain and commits only those. It fails, changing nothing, if one is not as expected.',
  effect: 'write',
  claims: ({ brain, files }) => ({ paths: files.map(({ path }) => join(brain, path)), git: true }),
  input: commitInput,
  output: commitOutput,
  standIn: { commit: '0'.repeat(40), uncommitted: [] },
  describe: ({ files }) => `commit ${files.map(({ path }) => path).join(', ')} to the brain`,
  run: async (given, context) =>
    (await import('./commit.js')).commitFiles(await open(given.brain, context), given, context),
});

const verify = defineAction({
  description: "Reads a decision record from the brain's last commit, and checks its `conflict_resolution` block.",
  effect: 'measure',
  input: inputOf(fileFields, ['brain', 'path']),
  output: outputOf({
    committed: flag('It is in that commit.'),
    decision_id: text('From its frontmatter, or empty.'),
    faults: texts('How the block departs from its schema.'),
  }),
  standIn: { committed: true, decision_id: 'D001', faults: [] },
  run: async ({ brain, path }, context) =>
    (await import('./decisions.js')).verifyRecord(await open(brain, context), path),
});

const watch = defineAction({
  description: 'Records the brain before an agent is called.',
  effect: 'measure',
  input: inputOf({ brain: brainField }, ['brain']),
  output: outputOf({ id: text('For brain.put_back.') }),
  standIn: { id: 'watch' },
  run: async ({ brain }, context) => ({
    id: await (await import('./guard.js')).startWatch(await open(brain, context)),
  }),
});

const putBack = defineAction({
  description: 'Undoes every change to the brain since brain.watch that no run made. What it removes is saved first.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ brain: brainField, watch: text('The id that brain.watch gave.') }, ['brain', 'watch']),
  output: outputOf({
    files: texts('The files that had been changed.'),
    history_changed: flag('A commit had been made or dropped, or another branch checked out.'),
  }),
  standIn: { files: [], history_changed: false },
  describe: () => 'undo any change that the agent made to the brain',
  run: async ({ brain, watch }, context) => (await import('./guard.js')).putBack(await open(brain, context), watch),
});

const edit = inputOf({ old: text('Text that occurs exactly once.'), new: text('What takes its place.') }, [
  'old',
  'new',
]);

const draft = defineAction({
  description: 'Gives the text of a contract as it would be after some edits or a patch. It writes nothing.',
  effect: 'read',
  input: inputOf(
    {
      text: text('The text as it is.'),
      edits: { type: 'array', items: edit, default: [], description: 'Replacements, made in order.' },
      patch: { ...text('In place of `edits`: a unified diff of one file.'), default: '' },
    },
    ['text'],
  ),
  output: outputOf({ text: text('The changed text.') }),
  standIn: { text: 'draft\n' },
  run: async ({ text, edits, patch }) => ({ text: (await import('./draft.js')).draftOf(text, edits, patch) }),
});

export const brainPlugin = definePlugin({
  name: 'brain',
  description: 'Reads and adds to the brain: a git repository of contracts and decisions that projects share.',
  actions: {
    locate,
    read,
    contracts,
    decisions,
    reserve,
    commit,
    verify,
    watch,
    put_back: putBack,
    draft,
    observers,
    payload,
  },
});
