import {
  type Agent,
  defineSettings,
  durationSchema,
  FixbookError,
  mapValues,
  type Provisions,
  type Shape,
  wording,
} from '../../sdk/index.js';

/** Not an agent that is started: the step is handed to whoever runs fixbook. */
export const MANUAL = 'manual';

const schema = {
  type: 'object',
  description: 'The coding agent that makes the edits which need a model.',
  properties: {
    use: { type: 'string', description: 'Which agent. There is none unless this is set.' },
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

export const agentSettings = defineSettings('agent', schema, {
  schemaWith(provided) {
    const use = { enum: namesIn(provided), description: schema.properties.use.description };
    return { ...schema, properties: { ...schema.properties, use } };
  },
  runAgent: {
    choose({ use }, asked, provided) {
      const name = asked ?? use;
      return typeof name === 'string' ? (agentNamed(name, provided)?.name ?? MANUAL) : null;
    },
    apply(written, agent) {
      // A program, arguments and models that the config gives for one agent mean nothing to another.
      const { command: _command, args: _args, models: _models, ...general } = written;
      return { ...((written.use ?? agent) === agent ? written : general), use: agent };
    },
  },
  // The agent starts in the item's folder, and its script may be only in ours.
  movedWith: (written, locate) =>
    mapValues(written, (value, key) => (Array.isArray(value) && key !== 'writable' ? value.map(locate) : value)),
});

const namesIn = ({ agents }: Provisions): string[] => [...new Set([...agents.map(({ name }) => name), MANUAL])];

/** Nothing for `manual`, and for no name. */
export function agentNamed(name: string | undefined, provided: Provisions): Agent | undefined {
  if (name === undefined || name === MANUAL) return undefined;
  const agent = provided.agents.find((one) => one.name === name);
  if (agent) return agent;
  throw new FixbookError('bad-usage', `There is no agent "${name}".`, {
    hint: wording.suggest(name, namesIn(provided)),
  });
}
