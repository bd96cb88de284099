import { type Agent, FixbookError } from '../../../sdk/index.js';
import { type Chosen, inSectionOf } from '../chosen.js';
import { explainedRefusal } from '../sandbox/refusal.js';

/** The program that is started, with its first arguments. */
export function programOf(agent: Agent, chosen: Chosen): readonly (string | number)[] {
  const start = chosen.settings.command ?? (agent.program && [agent.program]);
  if (start) return start;
  const message = `${chosen.section}.use is "${agent.name}", but ${chosen.section}.command is not set.`;
  throw new FixbookError('bad-config', message, { hint: inSectionOf(chosen, installHint(agent)) });
}

export function whyNotStarted(cause: unknown, agent: Agent, chosen: Chosen): unknown {
  if (!(cause instanceof FixbookError)) return cause;
  const message = `${chosen.section}.${chosen.settings.command ? 'command' : 'use'}: ${cause.message}`;
  const hint = inSectionOf(chosen, installHint(agent));
  return explainedRefusal(cause, chosen.section) ?? new FixbookError(cause.code, message, { hint, cause });
}

function installHint({ program, hints }: Agent): string {
  if (!program) return `${hints?.install ?? 'Set agent.command in .fixbook/config.yaml to its program'}.`;
  return `${hints?.install ?? 'Install it'}, or set agent.command in .fixbook/config.yaml to where it is.`;
}
