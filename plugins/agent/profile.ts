import { type Agent, defineAction, flag, inputOf, outputOf, type Shape } from '../../sdk/index.js';
import { type AgentSettings, agentNamed, agentSettings } from './settings.js';

const output = outputOf({
  name: { type: ['string', 'null'], description: 'The value of `agent.use`, or null when there is no agent.' },
  web_search: flag('It can search the web, in a call that has `web: true`.'),
  models: {
    type: 'object',
    additionalProperties: { type: 'string' },
    description: "The model for each tier. A tier that is not here gets the agent's own default.",
  },
});

export function profileOf({ use, models, web_search }: AgentSettings, agent: Agent | undefined): Shape<typeof output> {
  const canSearch = agent?.webSearch !== false && (web_search ?? agent?.webSearch ?? false);
  return { name: use ?? null, web_search: canSearch, models: { ...agent?.models, ...models } };
}

export const describeAgent = defineAction({
  description: 'Says which agent is configured and what it can do, without starting it.',
  effect: 'read',
  input: inputOf({}),
  output,
  standIn: { name: 'command', web_search: false, models: {} },
  run(_, context) {
    const settings = context.settings(agentSettings);
    return profileOf(settings, agentNamed(settings.use, context.provided));
  },
});
