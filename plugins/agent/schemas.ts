import { durationSchema, flag, inputOf, outputOf, type Shape, text, texts } from '../../sdk/index.js';

export type Mode = 'edit' | 'ask';

export const wishSchemas = {
  agent: {
    type: ['string', 'null'],
    description: "A name under the config's `agents`. When it is null or empty, `tier` chooses.",
  },
  tier: {
    type: 'string',
    default: 'standard',
    description:
      "Picks the agent of this name under `agents`, if there is one, and the model from the agent's `models`.",
  },
} as const;

export const inputSchema = inputOf(
  {
    prompt: text('What the agent is told.'),
    rules: text('What it is told after that, whatever the task.'),
    task: { type: 'string', default: '', description: 'A short label for this kind of call, such as `fix-errors`.' },
    ...wishSchemas,
    reply_schema: {
      type: 'object',
      description: "A JSON Schema that the reply must meet. A playbook can give a type's name.",
    },
    ask_again: {
      type: 'boolean',
      default: true,
      description: 'Whether a reply that does not meet the schema is asked for once more, in a call of its own.',
    },
    web: { type: 'boolean', default: false, description: 'Lets the agent use its own web search, if it has one.' },
    protected_paths: texts('Globs of the files and folders that are read-only under `agent.sandbox`.'),
    timeout: { ...durationSchema, description: "In place of the config's `agent.timeout`." },
  },
  ['prompt'],
);

export const outputSchema = inputOf(
  {
    ok: flag('The call ended properly. It says nothing of whether the work is right.'),
    failure: {
      enum: [null, 'timeout', 'exit', 'bad_reply', 'edited', 'finishing'],
      description:
        'How it failed, or null. `edited` is an `ask` that changed files, and `finishing` a call that was not made because of `resume --finish`.',
    },
    agent: text('Only if it is one of `agents`: the name of the agent that was called.'),
    detail: text('Why it failed, and what it was not allowed to do. Otherwise empty.'),
    summary: text("The agent's own account, cut to 4,000 characters."),
    reply: { type: 'object', description: 'Its structured reply. Empty when there is none, and after a failure.' },
    files_changed: texts(
      "The files that changed during the call, as measured, but for those that cannot be the agent's.",
    ),
    files_assumed: texts(
      'Only if there are any: those that none of its tool calls names, which someone else may have changed.',
    ),
    staying: texts(
      'Only if there are any: the commits that were pushed during the call, in words. No restore takes them back.',
    ),
    tool_calls: {
      type: 'array',
      description: 'The tools that the agent reports having used, in order. Of a built-in agent, the last 500.',
      items: outputOf({
        tool: text("The agent's name for the tool."),
        path: text('The file that it was used on, from the root of the project, or empty.'),
        operation: text('What it did, such as `read` or `edit`, or empty.'),
      }),
    },
    cost_usd: { type: ['number', 'null'], description: 'What the agent reports having cost, or null.' },
  },
  ['ok', 'failure', 'detail', 'summary', 'reply', 'files_changed', 'tool_calls', 'cost_usd'],
);

export type AgentInput = Shape<typeof inputSchema>;
export type AgentResult = Shape<typeof outputSchema>;
export type ToolCall = AgentResult['tool_calls'][number];
