import type { Action } from '../../sdk/index.js';
import { choose } from './chosen.js';
import { requireSandbox } from './sandbox/refusal.js';
import { programOf } from './session/program.js';
import { agentSettings, namedAgents } from './settings.js';

/** What would stop a later agent must be found before an earlier one has been paid. */
export const requireAgents: NonNullable<Action['requireReady']> = async (context) => {
  const named = Object.keys(context.settings(namedAgents)).map((agent) => choose({ agent }, context));
  for (const chosen of named) if (chosen.agent) programOf(chosen.agent, chosen);
  const confined = [choose({}, context), ...named].find(({ agent, settings }) => agent && settings.sandbox);
  if (confined)
    await requireSandbox(context.exec, context.settings(agentSettings).sandbox ? 'agent' : confined.section);
};

export const inputChecks: Action['inputChecks'] = {
  agent(agent, context) {
    if (typeof agent === 'string') choose({ agent }, context);
  },
};
