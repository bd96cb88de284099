import { defineAction, definePlugin, inputOf, outputOf, text } from '../../../sdk/index.js';
import { brainField } from '../brain-field.js';
import { compareInput, comparisonSchema, conflictSchema } from './schemas.js';

const conflict = defineAction({
  description:
    'Reads a conflict file, with the payloads and logs that it names. Each mistake is reported at its place.',
  effect: 'read',
  input: inputOf(
    {
      path: text('The conflict file.'),
      brain: brainField,
      tail_bytes: { type: 'integer', minimum: 0, description: 'How much is read of the end of each log.' },
    },
    ['path', 'brain', 'tail_bytes'],
  ),
  output: conflictSchema,
  standIn: {
    task_id: 'task',
    type: 'CONTRACT',
    discovered_by: 'the eval',
    contract: 'contracts/api.md',
    at: '',
    eval: 'npm run eval',
    eval_output: '',
    eval_text: '',
    services: [],
  },
  run: async ({ path, brain, tail_bytes }, context) =>
    (await import('./read-conflict.js')).readConflict(path, brain, context, tail_bytes),
});

const compare = defineAction({
  description:
    'Checks payloads against a contract in JSON Schema, OpenAPI, AsyncAPI, Avro or Markdown, and against each other.',
  effect: 'read',
  input: compareInput,
  output: comparisonSchema,
  standIn: ({ at = '' }) => ({ at, status: '', next_version: 'contracts/api.v2.md', fields: [], payloads: [] }),
  run: async (input) => (await import('./compare.js')).compare(input),
});

const diff = defineAction({
  description: 'Shows how a draft differs from a contract.',
  effect: 'read',
  input: inputOf(
    {
      path: text("The contract's path."),
      text: text('Its text.'),
      draft_path: text('Where the draft would be written.'),
      draft: text('The text of the draft.'),
    },
    ['path', 'text', 'draft_path', 'draft'],
  ),
  output: outputOf({ diff: text('A unified diff. Empty when they are the same.') }),
  standIn: { diff: '-old\n+new\n' },
  async run({ path, text, draft_path, draft }) {
    const { createTwoFilesPatch } = await import('diff');
    const patch = text === draft ? '' : createTwoFilesPatch(`a/${path}`, `b/${draft_path}`, text, draft);
    return { diff: patch.slice(Math.max(0, patch.indexOf('--- '))) };
  },
});

export const contractPlugin = definePlugin({
  name: 'contract',
  description: 'Facts about a conflict between services, and about how their payloads fit a contract.',
  actions: { conflict, compare, diff },
});
