import { flag, type Shape, text, texts } from '../../../sdk/index.js';

const filled = (description: string) => ({ type: 'string', minLength: 1, description }) as const;

const serviceFields = {
  name: filled('The name of the service, as the eval prints it.'),
  version: { type: ['string', 'number'], description: 'Its version, for the record.' },
  path: filled('Its folder, from the project. Outside the project, it must be the top of a git repository.'),
  observed: { description: 'The payload that it sends or expects.' },
  observed_file: filled('A JSON or YAML file that holds that payload.'),
  observe: filled(
    'A shell command, run in the project, that prints that payload as JSON. It runs again after the edit.',
  ),
  observe_read_only: flag('True when `observe` changes nothing, here or elsewhere. A dry run then runs it.'),
  assertion: filled('What it does, in words.'),
  production: flag('True when it serves real traffic.'),
  logs: filled('The path of its log.'),
  depends_on: texts('The names of the services that it depends on.'),
  stored_data: { type: ['string', 'boolean'], description: 'What it has stored in its present shape, or true.' },
  performance_note: text('What its way gains in speed.'),
  improvement: text("Why its way is better than the contract's."),
} as const;

const service = { type: 'object', properties: serviceFields, additionalProperties: false } as const;

export const conflictFileSchema = {
  type: 'object',
  description: 'A disagreement between services about a contract, for dream-resolve-inline.',
  properties: {
    $schema: text("This file's schema, for editors."),
    task_id: {
      type: ['string', 'integer'],
      pattern: '^[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*$',
      description: "The task: the name of its folder under the brain's prds/.",
    },
    type: {
      enum: ['CONTRACT', 'PAYLOAD', 'BEHAVIOR', 'TIMING', 'STATE', 'VERSION'],
      description: 'What is in dispute.',
    },
    discovered_by: filled('The eval scenario and step that showed it.'),
    contract: filled("The contract's path in the brain."),
    at: text('Which part of the contract, such as POST /v2/orders 201. Not needed when it holds one shape.'),
    eval: filled('The shell command that must pass at the end.'),
    eval_output: filled("The path of the eval's saved output, in any format."),
    services: {
      type: 'array',
      minItems: 2,
      items: { ...service, required: ['name', 'path'] },
      description: 'The two or more services that disagree.',
    },
    consumers: {
      type: ['array', 'null'],
      items: { ...service, required: ['name'] },
      description: 'Other services that depend on the contract.',
    },
  },
  required: ['task_id', 'type', 'discovered_by', 'contract', 'eval', 'services'],
  additionalProperties: false,
} as const;

export type ConflictFile = Shape<typeof conflictFileSchema>;
export type WrittenService = Shape<typeof service>;
