// Which of the config's agents takes a run, and which takes one step of it.
import { type Agent, FixbookError, own, type Provisions, wording } from '../../sdk/index.js';

/** Not an agent that is started: the step is handed to whoever runs fixbook. */
export const MANUAL = 'manual';

/** Without `agent.use`, the first of these that `agents` has is the default. */
const DEFAULT_NAMES = ['standard', 'cheap', 'strong'];

type Named = Readonly<Record<string, { readonly use?: string }>>;

export const kindsIn = ({ agents }: Provisions): string[] => [...new Set([...agents.map(({ name }) => name), MANUAL])];

/** What `use` names. Nothing for `manual`, and for no name. */
export function agentOfKind(use: string | undefined, provided: Provisions, others: string[] = []): Agent | undefined {
  if (use === undefined || use === MANUAL) return undefined;
  const agent = provided.agents.find((one) => one.name === use);
  if (agent) return agent;
  throw new FixbookError('bad-usage', `There is no agent "${use}".`, {
    hint: wording.suggest(use, [...others, ...kindsIn(provided)]),
  });
}

/** The run's agent: the one asked for, or else the config's default. One that is a person is always `manual`. */
export function runAgentOf(use: string | undefined, named: Named, asked?: string): string | undefined {
  const name = asked ?? use ?? DEFAULT_NAMES.find((one) => Object.hasOwn(named, one));
  return name !== undefined && name !== use && own(named, name)?.use === MANUAL ? MANUAL : name;
}
