import { type ActionContext, FixbookError, inShell } from '../../../sdk/index.js';
import { agentSettings, MANUAL } from '../settings.js';

const WITHOUT = 'To run the agent unconfined, set agent.sandbox to false in .fixbook/config.yaml.';
const PROBE_TIMEOUT_MS = 60_000;

/** Throws if the config asks for a sandbox that this machine cannot make. */
export async function requireSandbox({ exec, settings }: Pick<ActionContext, 'exec' | 'settings'>): Promise<void> {
  const { sandbox, use = MANUAL } = settings(agentSettings);
  if (!sandbox || use === MANUAL) return;
  const { ok } = await exec(inShell(':'), { sandbox: { writable: [] }, timeoutMs: PROBE_TIMEOUT_MS }).catch(
    (cause: unknown) => Promise.reject(explainedRefusal(cause) ?? cause),
  );
  if (!ok) throw refusal('no sandbox can be made: an empty command failed in it.', 'Check that bubblewrap works.');
}

/** A failure to make a sandbox, with the setting that asked for it. Nothing for any other. */
export function explainedRefusal(cause: unknown): FixbookError | undefined {
  if (!(cause instanceof FixbookError) || cause.code !== 'no-sandbox') return undefined;
  return refusal(cause.message.replace(/^No/, 'no'), cause.hint);
}

const refusal = (why: string, hint = ''): FixbookError =>
  new FixbookError('no-sandbox', `agent.sandbox is on, but ${why}`, { hint: `${hint} ${WITHOUT}`.trim() });
