import { defineAction, flag, inputOf, mapValues, outputOf, own, type Shape } from '../../sdk/index.js';
import { type Chosen, choose } from './chosen.js';
import { wishSchemas } from './schemas.js';

const output = outputOf({
  name: { type: ['string', 'null'], description: "The agent's `use`, or null when there is no agent." },
  web_search: flag('It can search the web, in a call that has `web: true`.'),
  models: {
    type: 'object',
    additionalProperties: { type: 'string' },
    description: "The model for each tier. A tier that is not here gets the agent's own default.",
  },
});

function profileOf({ agent, settings: { use, model, models, web_search } }: Chosen): Shape<typeof output> {
  const canSearch = agent?.webSearch !== false && (web_search ?? agent?.webSearch ?? false);
  const usual = mapValues(agent?.models ?? {}, (ofTier) => model ?? ofTier);
  return { name: use ?? null, web_search: canSearch, models: { ...usual, ...models } };
}

export const modelOf = (chosen: Chosen, tier: string): string | null =>
  own(profileOf(chosen).models, tier) ?? chosen.settings.model ?? null;

export const describeAgent = defineAction({
  description: 'Says which agent a step would get and what it can do, without starting it.',
  effect: 'read',
  input: inputOf(wishSchemas),
  output,
  standIn: { name: 'command', web_search: false, models: {} },
  run: (wish, context) => profileOf(choose(wish, context)),
});
