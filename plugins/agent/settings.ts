import { defineSettings, type Shape } from '../../engine/actions/define.js';
import { durationSchema } from '../../engine/data/duration.js';

export const agentNames = ['command', 'manual'] as const;

const schema = {
  type: 'object',
  description: 'The coding agent that makes the edits which need a model.',
  properties: {
    use: { enum: agentNames, description: 'Which agent. There is none unless this is set.' },
    command: {
      type: 'array',
      items: { type: ['string', 'number'] },
      minItems: 1,
      description: 'For `command`: the program and its arguments.',
    },
    models: {
      type: 'object',
      additionalProperties: { type: 'string' },
      default: {},
      description: 'The model for each tier that playbooks name, such as `standard` and `strong`.',
    },
    timeout: { ...durationSchema, default: '15m', description: 'The longest that one call may take. 0 is no limit.' },
  },
  additionalProperties: false,
} as const;

export type AgentSettings = Shape<typeof schema>;

export const agentSettings = defineSettings('agent', schema);
