import { type ActionContext, EVERYTHING, NOTHING, toMilliseconds } from '../../sdk/index.js';
import { Checkpoint } from './checkpoint.js';
import { choose } from './chosen.js';
import { converse } from './conversation.js';
import { handOver, takeBack } from './manual.js';
import { modelOf } from './profile.js';
import { compileReplyCheck } from './reply-check.js';
import { notCalled } from './result.js';
import type { AgentInput, AgentResult, Mode } from './schemas.js';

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

  const chosen = choose(input, context);
  const { agent, settings, name } = chosen;
  const { prompt, task, tier, reply_schema: replySchema } = input;
  const timeoutMs = toMilliseconds(input.timeout ?? settings.timeout);
  const start = await Checkpoint.take(context, agent ? EVERYTHING : NOTHING);
  context.remember({ snapshot: start.snapshot, by: agent ? 'agent' : 'person' } satisfies OpenAttempt);
  if (!agent && settings.sandbox) context.notify(NOT_CONFINED);
  if (!agent) throw handOver(mode, input, context.runId);

  const model = modelOf(chosen, tier);
  const web = input.web && settings.web_search !== false;
  const protectedPaths = settings.sandbox ? (input.protected_paths ?? []) : [];
  const request = { agent, chosen, mode, prompt, task, tier, model, replySchema, web, timeoutMs, protectedPaths };
  try {
    const result = await converse(
      { ...request, snapshot: start.snapshot },
      checkReply,
      input.ask_again,
      start,
      context,
    );
    return name === undefined ? result : { ...result, agent: name };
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
