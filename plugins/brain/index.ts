import type { ActionContext } from '../../engine/actions/action-context.js';
import { defineAction, definePlugin } from '../../engine/actions/define.js';
import { flag, inputOf, outputOf, text, texts } from '../../engine/actions/fields.js';
import type { JsonMap } from '../../engine/data/json.js';
import { brainField } from '../contract/schemas.js';
import { statusOf } from '../contract/status-line.js';
import type { Brain } from './brain.js';
import { commit } from './commit-action.js';

const open = async (folder: string, context: ActionContext): Promise<Brain> =>
  new (await import('./brain.js')).Brain(folder, context);
const fileFields = { brain: brainField, path: text('The path in the brain.') };

const locate = defineAction({
  description: 'Finds the brain, and fails unless a commit could be made to it.',
  effect: 'read',
  input: inputOf({ path: text('Else FORGE_BRAIN or FORGE_BRAIN_PATH, else ./brain, else ~/forge/brain.') }, []),
  output: outputOf({ path: text('Its folder, as an absolute path.') }),
  standIn: { path: '/brain' },
  run: async ({ path }, context) => ({ path: await (await import('./locate.js')).locateBrain(path, context) }),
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
    return { exists: file !== null, text, status: statusOf(path, text), uncommitted: await brain.isUncommitted(path) };
  },
});

const contracts = defineAction({
  description: 'Lists the files in every contracts/ folder of the brain.',
  effect: 'read',
  input: inputOf({ brain: brainField }, ['brain']),
  output: outputOf({ paths: texts('Their paths in the brain, sorted.') }),
  standIn: { paths: [] },
  run: async ({ brain }) => ({
    paths: (await (await import('fast-glob')).default('{,prds/*/,products/*/}contracts/**', { cwd: brain })).sort(),
  }),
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
  input: inputOf({ brain: brainField, terms: texts('The texts to look for.') }, ['brain', 'terms']),
  output: outputOf({ decisions: { type: 'array', items: decision, description: 'In the order of their ids.' } }),
  standIn: { decisions: [] },
  run: async ({ brain, terms }, context) => ({
    decisions: (await import('./decisions.js')).mentioning(await open(brain, context), terms),
  }),
});

const reserve = defineAction({
  description: 'Takes the next decision id, which no other run of any project will be given.',
  effect: 'write',
  input: inputOf({ brain: brainField, task: text('The task whose conflicts `sequence` counts.') }, ['brain']),
  output: outputOf({
    id: text('Such as D088.'),
    sequence: { type: 'integer', description: 'The next n in `CR-<task>-<n>`, or 0 without a task.' },
  }),
  standIn: { id: 'D001', sequence: 1 },
  describe: () => 'take the next decision id',
  run: async ({ brain, task = '' }, context) =>
    (await import('./decisions.js')).reserve(await open(brain, context), task, context.stepKey),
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
  input: inputOf({ brain: brainField, watch: text('The id that brain.watch gave.') }, ['brain', 'watch']),
  output: outputOf({
    files: texts('The files that had been changed.'),
    history_changed: flag('A commit had been made or dropped, or another branch checked out.'),
  }),
  standIn: { files: [], history_changed: false },
  describe: () => 'undo any change that the agent made to the brain',
  run: async ({ brain, watch }, context) =>
    (await import('./guard.js')).putBack(await open(brain, context), watch, context),
});

export const brainPlugin = definePlugin({
  name: 'brain',
  description: 'Reads and adds to the brain: a git repository of contracts and decisions that projects share.',
  actions: { locate, read, contracts, decisions, reserve, commit, verify, watch, put_back: putBack },
});
