// This plugin starts runs, which is why it is here and not in plugins/.
import { defineAction, definePlugin } from '../../engine/actions/define.js';
import { inputOf, outputOf } from '../../engine/actions/fields.js';
import {
  attemptSchema,
  itemSchema,
  landInput,
  landingSchema,
  openedSchema,
  openInput,
  originSchema,
  resultBranchSchema,
  roundSchema,
  runInput,
} from './schemas.js';

const elsewhere = { effect: 'write', elsewhere: true } as const;

const open = defineAction({
  description: 'Fixes the playbooks, the starting commit and the uncommitted inputs that all items will have.',
  ...elsewhere,
  startsRuns: true,
  input: openInput,
  output: openedSchema,
  // A dry run loads no playbook, so it knows only of `set`.
  standIn: ({ playbook, set, take_over }) => ({
    name: playbook,
    asked: take_over?.playbook === playbook && set[take_over.key] === true ? [set] : [],
  }),
  describe: ({ items, queue }) => `open a batch of ${items.length}${queue ? ` on ${queue}` : ''}`,
  run: async (input, context) => (await import('./open-batch.js')).openBatch(input, context),
});

const run = defineAction({
  description: "Runs the playbook for one item, from the result branch's tip, and commits what it changed to a branch.",
  ...elsewhere,
  input: runInput,
  output: attemptSchema,
  standIn: {
    run: null,
    outcome: 'assumed',
    exit: 0,
    message: '',
    outputs: {},
    question: null,
    branch: 'fixbook/batch/item',
    refusal: null,
    left_out: [],
    saved: [],
    worker: null,
  },
  describe: ({ item }) => `run the playbook for ${item.label} in a work tree of its own`,
  run: async (input, context) => (await import('./run-item.js')).runItem(input, context),
});

const land = defineAction({
  description: "Puts an item's commits on top of the result branch, and moves the branch if the verifier passes there.",
  ...elsewhere,
  input: landInput,
  output: landingSchema,
  standIn: { status: 'landed', commit: null, conflicts: [], verdict: 'passed', message: '', run: null },
  describe: ({ item }) => `verify ${item.label} on the result branch, and land it`,
  run: async (input, context) => (await import('./land-item.js')).landItem(input, context),
});

const drop = defineAction({
  description: "Deletes an item's own branches.",
  ...elsewhere,
  input: inputOf({ item: itemSchema, round: roundSchema }, ['item', 'round']),
  output: outputOf({}),
  standIn: {},
  describe: ({ item }) => `delete the branch of ${item.label}`,
  run: async (input, context) => (await import('./close-batch.js')).dropBranches(input, context),
});

const close = defineAction({
  description: "Removes the batch's work trees, and lists its result branches.",
  ...elsewhere,
  input: inputOf({}),
  output: outputOf({
    branches: {
      type: 'array',
      items: resultBranchSchema,
      description: 'One for each repository where something landed.',
    },
  }),
  standIn: { branches: [] },
  describe: () => "remove the batch's work trees",
  run: async (_, context) => (await import('./close-batch.js')).closeBatch(context),
});

const resultBranch = inputOf({ branch: { ...resultBranchSchema, description: 'One that `batch.close` listed.' } }, [
  'branch',
]);

const origin = defineAction({
  description: 'Says where on `origin` a result branch belongs.',
  effect: 'read',
  input: resultBranch,
  output: originSchema,
  standIn: { url: null, base: null, earlier_commits: 0 },
  run: async (input, context) => (await import('./close-batch.js')).originOf(input.branch, context),
});

const push = defineAction({
  description: 'Pushes a result branch to `origin`, under the same name.',
  ...elsewhere,
  input: resultBranch,
  output: outputOf({
    pushed: { type: 'boolean', description: 'Whether the remote now has it.' },
    detail: { type: 'string', description: 'What git said, when it does not.' },
  }),
  standIn: { pushed: true, detail: '' },
  describe: ({ branch }) => `push ${branch.branch}`,
  run: async (input, context) => (await import('./close-batch.js')).pushBranch(input.branch, context),
});

export const batchPlugin = definePlugin({
  name: 'batch',
  description: 'Runs a playbook many times, each in a work tree of its own, for `fixbook fanout`.',
  actions: { open, run, land, drop, close, origin, push },
  discard: async (place) => (await import('./clear-worktrees.js')).clearWorktrees(place),
});
