import {
  defineSettings,
  durationSchema,
  isMap,
  type Json,
  type JsonMap,
  mapValues,
  type Provisions,
  type Shape,
} from '../../sdk/index.js';
import { agentOfKind, kindsIn, runAgentOf } from './choice.js';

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
    model: { type: 'string', description: 'The model for every tier that `models` leaves out.' },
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

/** As a run reads the section. No file can write `of_run`. */
const schemaInRun = { ...schema, properties: { ...schema.properties, of_run: { type: 'string' } } } as const;

const useIn = (provided: Provisions, description: string) => ({ enum: kindsIn(provided), description });

/** The agent starts in the item's folder, and its script may be only in ours. */
const movedWith = (written: JsonMap, locate: (word: Json) => Json): JsonMap =>
  mapValues(written, (value, key) => (Array.isArray(value) && key !== 'writable' ? value.map(locate) : value));

/** A program, arguments and models that one layer gives for its kind of agent mean nothing to another kind. */
const notInherited = (earlier: JsonMap, { use }: JsonMap): string[] =>
  typeof use === 'string' && use !== (earlier.use ?? use) ? ['command', 'args', 'model', 'models'] : [];

export const agentSettings = defineSettings('agent', schemaInRun, {
  schemaWith: (provided) => ({
    ...schema,
    properties: { ...schema.properties, use: useIn(provided, schema.properties.use.description) },
  }),
  runAgent: {
    choose(written, asked, provided, { agents = {} }) {
      const named = agents as Record<string, JsonMap>;
      const name = runAgentOf(written.use as string | undefined, named, asked);
      if (name !== undefined && !Object.hasOwn(named, name)) agentOfKind(name, provided, Object.keys(named));
      return name ?? null;
    },
    replaces: [['agent', 'use'], ['agents']],
    apply: (written, agent) => ({ ...written, of_run: agent }),
  },
  movedWith,
  notInherited,
});

/** These have no defaults, since a named agent takes what it leaves out from `agent`. */
function namedSchema(use: object) {
  const inherited = mapValues<object, object>(schema.properties, (property) =>
    Object.fromEntries(Object.entries(property).filter(([key]) => key !== 'default')),
  );
  return {
    type: 'object',
    description: 'More agents, by name. A step chooses one with its `agent` or its `tier`.',
    propertyNames: { pattern: '^(?!manual$)[A-Za-z][\\w-]*$' },
    additionalProperties: {
      type: 'object',
      description: 'One agent, with the keys of `agent`.',
      properties: { ...inherited, use },
      required: ['use'],
      additionalProperties: false,
    },
  } as const;
}

export const namedAgents = defineSettings<ReturnType<typeof namedSchema>, Record<string, Partial<AgentSettings>>>(
  'agents',
  namedSchema({ type: 'string' }),
  {
    schemaWith: (provided) => namedSchema(useIn(provided, 'Which kind of agent.')),
    notInherited,
    movedWith: (written, locate) => mapValues(written, (one) => (isMap(one) ? movedWith(one, locate) : one)),
  },
);
