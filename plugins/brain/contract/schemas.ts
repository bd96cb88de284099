import { flag, inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';
import { brainField } from '../brain-field.js';

const deltaSchema = outputOf({
  kind: { enum: ['missing', 'extra', 'renamed', 'retyped', 'reformatted', 'invalid'], description: 'How it differs.' },
  path: text('Where, as in `items[].sku`.'),
  field: text("The field's own name. For `renamed`, as the payload spells it."),
  expected: text('What should be there.'),
  found: text('What is there.'),
  breaks: flag('False for an extra field that the contract allows.'),
});
export type Delta = Shape<typeof deltaSchema>;

export const compareInput = inputOf(
  {
    brain: brainField,
    path: text("The contract's path in the brain. Its ending tells its language."),
    text: text('Its text, or a draft of it.'),
    at: text('Which part of it: words of its name, an operationId or a URL. Not needed when it holds one shape.'),
    payloads: {
      type: 'array',
      description: 'What to check against it.',
      items: inputOf({ name: text('Whose it is.'), observed: { description: 'The payload.' } }, ['name', 'observed']),
    },
  },
  ['brain', 'path', 'text', 'payloads'],
);
export type CompareInput = Shape<typeof compareInput>;

export const comparisonSchema = outputOf({
  at: text('The full name of the part that was used.'),
  status: text('What its status line says, or empty.'),
  next_version: text('A free path for a new version of the contract.'),
  fields: texts('The top-level fields of that part, as `name: type`.'),
  payloads: {
    type: 'array',
    description: 'One for each payload, in order. Empty when the language is not checked, as with protobuf.',
    items: outputOf({
      name: text('Whose it is.'),
      conforms: flag('No delta breaks the contract.'),
      deltas: { type: 'array', items: deltaSchema, description: 'How it differs from the contract.' },
      side: { type: 'integer', description: 'From 1. Payloads that agree in shape have the same number.' },
      disagreements: { type: 'array', items: deltaSchema, description: 'How it differs from the first payload.' },
      other_version: text('Another version of the contract that it matches instead, or empty.'),
    }),
  },
});
export type Comparison = Shape<typeof comparisonSchema>;

export const conflictSchema = outputOf({
  task_id: text('The task.'),
  type: text('CONTRACT, PAYLOAD, BEHAVIOR, TIMING, STATE or VERSION.'),
  discovered_by: text('The eval step that showed it.'),
  contract: text("The contract's path in the brain."),
  at: text('Which part of the contract, or empty.'),
  eval: text('The command that must pass.'),
  eval_output: text("The path of the eval's saved output, or empty."),
  eval_text: text('The end of that file.'),
  services: {
    type: 'array',
    description: 'The services, and then the consumers.',
    items: outputOf({
      name: text('Its name.'),
      consumer: flag('It was listed under `consumers`.'),
      version: text('As written, or empty.'),
      path: text('Its folder, relative to the project. Empty for a consumer that gives none.'),
      repository: text("The top of its repository, relative to the project: `.` when that is the project's."),
      production: flag('It serves real traffic.'),
      has_payload: flag('`observed` or `observed_file` was given.'),
      observed: { description: 'Its payload, or null.' },
      assertion: text('What it does, in words, or empty.'),
      logs: text('The path of its log, or empty.'),
      log_text: text('The end of its log.'),
      cycle: texts('The other services that it both depends on and is depended on by, directly or not.'),
      stored_data: text('What it has stored in its present shape, or empty.'),
      performance_note: text('What its way gains in speed, or empty.'),
      improvement: text("Why its way is better than the contract's, or empty."),
    }),
  },
});
export type Conflict = Shape<typeof conflictSchema>;
