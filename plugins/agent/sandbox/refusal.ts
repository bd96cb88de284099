import { type ActionContext, FixbookError, inShell } from '../../../sdk/index.js';

const PROBE_TIMEOUT_MS = 60_000;

/** Throws if this machine cannot make the sandbox that this section of the config asks for. */
export async function requireSandbox(exec: ActionContext['exec'], section: string): Promise<void> {
  const { ok } = await exec(inShell(':'), { sandbox: { writable: [] }, timeoutMs: PROBE_TIMEOUT_MS }).catch(
    (cause: unknown) => Promise.reject(explainedRefusal(cause, section) ?? cause),
  );
  if (!ok)
    throw refusal(section, 'no sandbox can be made: an empty command failed in it.', 'Check that bubblewrap works.');
}

/** A failure to make a sandbox, with the setting that asked for it. Nothing for any other. */
export function explainedRefusal(cause: unknown, section: string): FixbookError | undefined {
  if (!(cause instanceof FixbookError) || cause.code !== 'no-sandbox') return undefined;
  return refusal(section, cause.message.replace(/^No/, 'no'), cause.hint);
}

function refusal(section: string, why: string, hint = ''): FixbookError {
  const without = `To run the agent unconfined, set ${section}.sandbox to false in .fixbook/config.yaml.`;
  return new FixbookError('no-sandbox', `${section}.sandbox is on, but ${why}`, { hint: `${hint} ${without}`.trim() });
}
