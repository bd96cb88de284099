import type { Shape } from '../../engine/actions/define.js';
import { inputOf, outputOf, texts } from '../../engine/actions/fields.js';
import { durationSchema } from '../../engine/data/duration.js';

const nullableText = (description: string) => ({ type: ['string', 'null'], description }) as const;

export const itemSchema = {
  ...outputOf({
    number: { type: 'integer', minimum: 1, description: 'Its place in the batch, from 1.' },
    label: { type: 'string', description: 'What sets it apart from the others, in short.' },
    repo: nullableText('A path or a URL. Null is the project that the batch was started in.'),
    ref: nullableText("The branch, tag or commit to start from. Null is the repository's HEAD."),
    inputs: { type: 'object', description: "The playbook's inputs." },
  }),
  description: 'One item of the batch.',
} as const;

export const workspaceSchema = {
  ...outputOf({
    copy: texts('Globs of uncommitted files to copy into each work tree, even where git ignores them.'),
    copy_untracked: { type: 'boolean', description: 'On this machine, also copy the other untracked files.' },
    link_dependencies: { type: 'boolean', description: "Link in what the user's checkout has installed." },
    never_commit: texts('Globs of new files that are no part of a result.'),
    keep_ignored: texts('Globs of files to save beside the journal when git ignores them.'),
    install: {
      type: 'object',
      additionalProperties: { type: 'string' },
      description: "For each lock file, the shell command that installs a clone's dependencies.",
    },
    prepare: { type: 'string', description: 'A shell command to run in each new work tree.' },
    timeout: { ...durationSchema, description: 'The time allowed to each of those commands, and to a push.' },
  }),
  description: 'What goes into a work tree, and what comes out.',
} as const;

export const attemptSchema = outputOf({
  run: nullableText("The run's id. Null when it could not start."),
  outcome: { type: 'string', description: "One of the playbook's outcomes, or `error` or `paused`." },
  exit: { type: 'integer', description: "The run's exit code." },
  message: { type: 'string', description: "The run's message." },
  outputs: { type: 'object', description: "The run's outputs. For a pause, its `reason`." },
  question: nullableText('The key of the question that it waits for. Its work tree then stays.'),
  branch: nullableText('The branch that holds its commits. Null when it changed nothing.'),
  refusal: nullableText(
    'What git or a hook said in refusing to commit. The work is then committed unsigned, without hooks.',
  ),
  left_out: texts('Changes in a submodule or a nested repository, which no commit here can hold.'),
  saved: texts('Where its ignored results were saved.'),
  worker: nullableText('The worker that ran it. Null on this machine.'),
});

export const landingSchema = outputOf({
  status: {
    enum: ['landed', 'conflict', 'failed', 'redundant'],
    description: '`failed` is the verification. `redundant`: the result branch already has the same change.',
  },
  commit: nullableText('The new tip of the result branch.'),
  conflicts: texts('The files in conflict.'),
  verdict: nullableText("The verifying playbook's outcome."),
  message: { type: 'string', description: "The verifying playbook's message." },
  run: nullableText('The verifying run, which is kept when it did not pass.'),
});

export const resultBranchSchema = outputOf({
  repo: nullableText('As the items name it.'),
  path: { type: 'string', description: 'The repository on this machine that has the branch.' },
  branch: { type: 'string', description: 'The result branch.' },
  commit: { type: 'string', description: 'Its tip.' },
  landed: { type: 'integer', description: 'How many items are on it.' },
  in_the_way: texts("The user's uncommitted files that it changes, and that would stop a merge."),
});

export const originSchema = outputOf({
  url: nullableText('The URL of `origin`. Null for the project that the batch was started in.'),
  base: nullableText('The branch that the batch started from. Null when that is no branch of `origin`.'),
  earlier_commits: {
    type: 'integer',
    description: "How many commits from before the batch it has that `base` lacks, or else `origin`'s default branch.",
  },
});

export const roundSchema = {
  type: 'integer',
  minimum: 1,
  description: 'Which go at the item this is, from 1.',
} as const;

export const openInput = inputOf(
  {
    playbook: { type: 'string', description: 'The name or path of the playbook to run for each item.' },
    verifier: { type: 'string', description: 'The playbook that verifies each landing. Exit 0 lets it land.' },
    items: { type: 'array', items: itemSchema, description: 'The items.' },
    set: { type: 'object', description: "Changes to the playbook's policy, as `--set` gives them." },
    overrule: { type: 'object', description: 'Policy by playbook, which outranks every config.' },
    take_over: {
      ...outputOf({
        playbook: { type: 'string', description: 'The playbook that has the key. What extends it is meant too.' },
        key: { type: 'string', description: 'The key, which is off in every item.' },
        along: texts('Keys that are also off, where that one was on.'),
      }),
      description: "A switch in the items' policy for something that the batch does in their place. It outranks `set`.",
    },
    agent: { type: ['string', 'null'], description: "The agent to use, in place of the config's." },
    queue: { type: ['string', 'null'], description: 'A Redis URL with no password. Null runs them on this machine.' },
    workspace: workspaceSchema,
  },
  ['playbook', 'verifier', 'items', 'set', 'overrule', 'workspace'],
);

export const openedSchema = inputOf(
  {
    name: { type: 'string', description: "The playbook's name." },
    asked: {
      type: 'array',
      items: { type: 'object' },
      description:
        "The policy, by this project's config and `set`, of each playbook that had the key of `take_over` on.",
    },
  },
  ['name'],
);

export const runInput = inputOf(
  {
    item: itemSchema,
    round: roundSchema,
    subject: { type: 'string', description: 'The first line of the commit message.' },
    answer: {
      ...inputOf(
        {
          question: { type: 'string', description: 'The `question` of the last result.' },
          approved: { type: 'boolean', description: 'Yes or no, to an approval.' },
          text: { type: 'string', description: 'The words, to an `ask`.' },
        },
        ['question'],
      ),
      description: 'The answer to the question that the run waits for.',
    },
  },
  ['item', 'round', 'subject'],
);

export const landInput = inputOf(
  { item: itemSchema, round: roundSchema, command: { type: 'string', description: "The verifier's `command` input." } },
  ['item', 'round'],
);

export type OpenInput = Shape<typeof openInput>;
export type Opened = Shape<typeof openedSchema>;
export type Origin = Shape<typeof originSchema>;
export type RunInput = Shape<typeof runInput>;
export type LandInput = Shape<typeof landInput>;
export type Item = Shape<typeof itemSchema>;
export type WorkspacePolicy = Shape<typeof workspaceSchema>;
export type Attempt = Shape<typeof attemptSchema>;
export type Landing = Shape<typeof landingSchema>;
export type ResultBranch = Shape<typeof resultBranchSchema>;
