import { defineSettings, durationSchema, type Shape } from '../../sdk/index.js';

export const agentNames = ['claude', 'codex', 'pi', 'acp', 'command', 'manual'] as const;

const schema = {
  type: 'object',
  description: 'The coding agent that makes the edits which need a model.',
  properties: {
    use: { enum: agentNames, description: 'Which agent. There is none unless this is set.' },
    command: {
      type: 'array',
      items: { type: ['string', 'number'] },
      minItems: 1,
      description:
        'The program and its arguments. `command` and `acp` need it; for the others it replaces the program.',
    },
    args: {
      type: 'array',
      items: { type: ['string', 'number'] },
      default: [],
      description: 'More arguments for the program, after those that fixbook gives it.',
    },
    models: {
      type: 'object',
      additionalProperties: { type: 'string' },
      default: {},
      description: 'The model for each tier that playbooks name, such as `standard` and `strong`.',
    },
    web_search: {
      type: 'boolean',
      description: 'Whether the agent can search the web. Unless set, true for `claude` and `codex`. `pi` never can.',
    },
    timeout: { ...durationSchema, default: '15m', description: 'The longest that one call may take. 0 is no limit.' },
    sandbox: {
      type: 'boolean',
      default: false,
      description:
        "Confines the agent's writes to the work tree, its own settings and a temporary folder. Needs Linux and bubblewrap.",
    },
    writable: {
      type: 'array',
      items: { type: 'string', minLength: 1 },
      default: [],
      description: 'More files and folders that a sandboxed agent may write, such as `target/` or `~/.npm/`.',
    },
  },
  additionalProperties: false,
} as const;

export type AgentSettings = Shape<typeof schema>;

export const agentSettings = defineSettings('agent', schema);
