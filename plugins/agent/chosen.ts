import { type ActionContext, type Agent, FixbookError, own, wording } from '../../sdk/index.js';
import { agentOfKind, runAgentOf } from './choice.js';
import { type AgentSettings, agentSettings, namedAgents } from './settings.js';

/** The agent of one step. */
export interface Chosen {
  /** Its key under `agents`, if it has one. */
  readonly name?: string;
  /** Where the config sets it up, as messages say it: `agent` or `agents.reviewer`. */
  readonly section: string;
  readonly settings: AgentSettings;
  /** Nothing when the step is handed over. */
  readonly agent: Agent | undefined;
}

export interface Wish {
  readonly agent?: string | null;
  readonly tier?: string;
}

export type Surroundings = Pick<ActionContext, 'settings' | 'provided'>;

/** The agent that a step names, or else the one named as its tier, or else the run's. */
export function choose({ agent: wanted, tier = '' }: Wish, context: Surroundings): Chosen {
  if (wanted) return namedAgent(wanted, context);
  const [main, named] = [context.settings(agentSettings), context.settings(namedAgents)];
  const usual = runAgentOf(main.use, named);
  const { of_run: ofRun = usual } = main;
  // An agent that was asked for in place of the default takes every tier.
  if (ofRun === usual && Object.hasOwn(named, tier)) return namedAgent(tier, context);
  if (ofRun !== undefined && ofRun !== main.use && Object.hasOwn(named, ofRun)) return namedAgent(ofRun, context);
  const settings = { ...((main.use ?? ofRun) === ofRun ? main : general(main)), use: ofRun };
  return { section: 'agent', settings, agent: agentOfKind(ofRun, context.provided, Object.keys(named)) };
}

function namedAgent(name: string, context: Surroundings): Chosen {
  const [main, named] = [context.settings(agentSettings), context.settings(namedAgents)];
  const [written, section] = [own(named, name), `agents.${name}`];
  if (!written) {
    const names = Object.keys(named);
    const remedy = `${names.length > 0 ? 'Or add' : 'Add'} it to .fixbook/config.yaml, as in agents: { ${name}: { use: claude } }.`;
    throw new FixbookError('unknown-agent', `A step asks for the agent "${name}", which is not under \`agents\`.`, {
      hint: names.length > 0 ? `${wording.suggest(name, names)} ${remedy}` : remedy,
    });
  }
  if (main.sandbox && written.sandbox === false) {
    throw new FixbookError(
      'bad-config',
      `${section}.sandbox cannot be off, since agent.sandbox confines every agent.`,
      {
        hint: 'Take agent.sandbox out, and turn the sandbox on for each agent that should have it.',
      },
    );
  }
  return {
    name,
    section,
    settings: { ...general(main), ...written },
    agent: agentOfKind(written.use, context.provided),
  };
}

/** A program, arguments and models that the config gives for one agent mean nothing to another. */
function general({ command: _command, model: _model, ...rest }: AgentSettings): AgentSettings {
  return { ...rest, args: [], models: {} };
}

/** A text about the keys of `agent`, said of this agent's own. */
export const inSectionOf = ({ section }: Pick<Chosen, 'section'>, text: string): string =>
  text.replace(/\bagent\.(?=[a-z])/g, `${section}.`);
