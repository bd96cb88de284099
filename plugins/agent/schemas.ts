import { durationSchema, type Shape } from '../../sdk/index.js';

export type Mode = 'edit' | 'ask';

export const inputSchema = {
  type: 'object',
  properties: {
    prompt: { type: 'string', description: 'What the agent is told.' },
    rules: { type: 'string', description: 'What it is told after that, whatever the task.' },
    task: { type: 'string', default: '', description: 'A short label for this kind of call, such as `fix-errors`.' },
    tier: { type: 'string', default: 'standard', description: "Picks the model from the config's `agent.models`." },
    reply_schema: { type: 'object', description: 'A JSON Schema that the reply must meet.' },
    ask_again: {
      type: 'boolean',
      default: true,
      description: 'Whether a reply that does not meet the schema is asked for once more, in a call of its own.',
    },
    web: { type: 'boolean', default: false, description: 'Lets the agent use its own web search, if it has one.' },
    protected_paths: {
      type: 'array',
      items: { type: 'string' },
      description: 'Globs of the files and folders that are read-only under `agent.sandbox`.',
    },
    timeout: { ...durationSchema, description: "In place of the config's `agent.timeout`." },
  },
  required: ['prompt'],
  additionalProperties: false,
} as const;

export const outputSchema = {
  type: 'object',
  properties: {
    ok: { type: 'boolean', description: 'The call ended properly. It says nothing of whether the work is right.' },
    failure: {
      enum: [null, 'timeout', 'exit', 'bad_reply', 'edited', 'finishing'],
      description:
        'How it failed, or null. `edited` is an `ask` that changed files, and `finishing` a call that was not made because of `resume --finish`.',
    },
    detail: { type: 'string', description: 'Why it failed, and what it was not allowed to do. Otherwise empty.' },
    summary: { type: 'string', description: "The agent's own account, cut to 4,000 characters." },
    reply: { type: 'object', description: 'Its structured reply. Empty when there is none, and after a failure.' },
    files_changed: {
      type: 'array',
      items: { type: 'string' },
      description: "The files that changed during the call, as measured, but for those that cannot be the agent's.",
    },
    files_assumed: {
      type: 'array',
      items: { type: 'string' },
      description:
        'Only if there are any: those that none of its tool calls names, which someone else may have changed.',
    },
    staying: {
      type: 'array',
      items: { type: 'string' },
      description:
        'Only if there are any: the commits that were pushed during the call, in words. No restore takes them back.',
    },
    tool_calls: {
      type: 'array',
      description: 'The tools that the agent reports having used, in order. Of a built-in agent, the last 500.',
      items: {
        type: 'object',
        properties: {
          tool: { type: 'string', description: "The agent's name for the tool." },
          path: {
            type: 'string',
            description: 'The file that it was used on, from the root of the project, or empty.',
          },
          operation: { type: 'string', description: 'What it did, such as `read` or `edit`, or empty.' },
        },
        required: ['tool', 'path', 'operation'],
        additionalProperties: false,
      },
    },
    cost_usd: { type: ['number', 'null'], description: 'What the agent reports having cost, or null.' },
  },
  required: ['ok', 'failure', 'detail', 'summary', 'reply', 'files_changed', 'tool_calls', 'cost_usd'],
  additionalProperties: false,
} as const;

export type AgentInput = Shape<typeof inputSchema>;
export type AgentResult = Shape<typeof outputSchema>;
export type ToolCall = AgentResult['tool_calls'][number];
