import { type ActionContext, EVERYTHING, NOTHING, own, toMilliseconds } from '../../sdk/index.js';
import type { Adapter } from './adapter.js';
import { Checkpoint } from './checkpoint.js';
import { converse } from './conversation.js';
import { handOver, takeBack } from './manual.js';
import { profileOf } from './profile.js';
import { compileReplyCheck } from './reply-check.js';
import { notCalled } from './result.js';
import { confined } from './sandbox/confine.js';
import type { AgentInput, AgentResult, Mode } from './schemas.js';
import { type AgentSettings, agentSettings } from './settings.js';

/** Loaded when used, since the ACP SDK is large. */
const ADAPTERS: Record<Exclude<AgentSettings['use'], 'manual' | undefined>, () => Promise<Adapter>> = {
  claude: async () => (await import('./adapters/claude.js')).claudeAdapter,
  codex: async () => (await import('./adapters/codex.js')).codexAdapter,
  pi: async () => (await import('./adapters/pi.js')).piAdapter,
  acp: async () => (await import('./adapters/acp.js')).acpAdapter,
  command: async () => (await import('./adapters/command.js')).commandAdapter,
};

const NOT_CONFINED = 'agent.sandbox does not confine a step that is handed over, since fixbook starts no agent for it.';

/** What a step remembers while an attempt is open. Who was editing decides whether the edits may be undone. */
type OpenAttempt = { snapshot: string; by: 'agent' | 'person' };

/** One attempt, as a transaction: it ends with a result, or with the files as they were. */
export async function attempt(mode: Mode, input: AgentInput, context: ActionContext): Promise<AgentResult> {
  const checkReply = compileReplyCheck(input.reply_schema);
  const open = context.remembered as OpenAttempt | null | undefined;
  if (open?.by === 'person') return takeBack(mode, input, checkReply, new Checkpoint(context, open.snapshot), context);
  if (open) await abandon(new Checkpoint(context, open.snapshot), context);
  if (context.finishing) return notCalled();

  const settings = context.settings(agentSettings);
  const { use = 'manual', timeout } = settings;
  const { prompt, task, tier, reply_schema: replySchema } = input;
  const timeoutMs = toMilliseconds(input.timeout ?? timeout);
  const start = await Checkpoint.take(context, use === 'manual' ? NOTHING : EVERYTHING);
  context.remember({ snapshot: start.snapshot, by: use === 'manual' ? 'person' : 'agent' } satisfies OpenAttempt);
  if (use === 'manual' && settings.sandbox) context.notify(NOT_CONFINED);
  if (use === 'manual') throw handOver(mode, input, context.runId);

  const model = own(profileOf(settings).models, tier) ?? null;
  const web = input.web && settings.web_search !== false;
  const protectedPaths = settings.sandbox ? (input.protected_paths ?? []) : [];
  const request = { mode, prompt, task, tier, model, replySchema, web, timeoutMs, protectedPaths };
  try {
    const adapter = settings.sandbox ? confined(await ADAPTERS[use](), start.snapshot) : await ADAPTERS[use]();
    return await converse(adapter, request, checkReply, input.ask_again, start, context);
  } catch (error) {
    await abandon(start, context);
    throw error;
  }
}

/** The snapshot is then forgotten, so that a later go cannot undo what the user does in the meantime. */
async function abandon(start: Checkpoint, context: ActionContext): Promise<void> {
  await start.restore();
  context.remember(null);
}
