import { defineAction, type Shape } from '../../sdk/index.js';
import { type AgentSettings, agentSettings } from './settings.js';

const output = {
  type: 'object',
  properties: {
    name: { type: ['string', 'null'], description: 'The value of `agent.use`, or null when there is no agent.' },
    web_search: { type: 'boolean', description: 'It can search the web, in a call that has `web: true`.' },
    models: {
      type: 'object',
      additionalProperties: { type: 'string' },
      description: "The model for each tier. A tier that is not here gets the agent's own default.",
    },
  },
  required: ['name', 'web_search', 'models'],
  additionalProperties: false,
} as const;

/** Claude Code's own aliases, which follow its releases. The other agents have no names that last. */
const CLAUDE_MODELS = { standard: 'sonnet', strong: 'opus' };

export function profileOf({ use, models, web_search }: AgentSettings): Shape<typeof output> {
  return {
    name: use ?? null,
    web_search: use !== 'pi' && (web_search ?? (use === 'claude' || use === 'codex')),
    models: use === 'claude' ? { ...CLAUDE_MODELS, ...models } : models,
  };
}

export const describeAgent = defineAction({
  description: 'Says which agent is configured and what it can do, without starting it.',
  effect: 'read',
  input: { type: 'object', properties: {}, additionalProperties: false },
  output,
  standIn: { name: 'command', web_search: false, models: {} },
  run: (_, context) => profileOf(context.settings(agentSettings)),
});
