import { type ActionContext, FixbookError, Pause } from '../../sdk/index.js';
import { Checkpoint, type TurnChanges } from './checkpoint.js';
import type { ReplyCheck } from './reply-check.js';
import { type AgentAnswer, type AgentRequest, UNAVAILABLE } from './request.js';
import { resultOf, shorten } from './result.js';
import type { AgentResult } from './schemas.js';
import { callAgent } from './session/call-agent.js';
import { Transcript } from './session/transcript.js';

const LONGEST_QUOTE = 8000;

/** Calls the agent and, with `mayAskAgain`, once more if its reply will not do. `start` is the tree as it was before. */
export async function converse(
  request: AgentRequest,
  checkReply: ReplyCheck,
  mayAskAgain: boolean,
  start: Checkpoint,
  context: ActionContext,
): Promise<AgentResult> {
  const { answer: first, changes } = await turn(request, start, context);
  const { summary, detail, toolCalls, costUsd } = first;
  const facts = {
    summary,
    detail,
    files_changed: changes.paths,
    files_assumed: changes.assumed,
    staying: changes.staying,
    tool_calls: toolCalls,
    cost_usd: costUsd,
  };
  if (request.mode === 'ask' && changes.description) {
    await start.restore();
    const undone = `The agent was only asked a question, but changed ${changes.description}. That was undone.`;
    return resultOf({ ...facts, failure: 'edited', detail: undone });
  }
  if (first.failure) return resultOf({ ...facts, failure: first.failure });
  const { reply, fault } = checkReply(first.reply);
  if (!fault) return resultOf({ ...facts, reply });
  if (!mayAskAgain) return resultOf({ ...facts, failure: 'bad_reply', detail: `The reply would not do: ${fault}.` });

  const edited = await Checkpoint.take(context);
  const prompt = askAgain(request, first, fault);
  const { answer: second, changes: stray } = await turn({ ...request, mode: 'ask', prompt }, edited, context);
  const both = {
    ...facts,
    summary: summary || second.summary,
    tool_calls: [...toolCalls, ...second.toolCalls],
    cost_usd: second.costUsd === null ? costUsd : (costUsd ?? 0) + second.costUsd,
  };
  if (stray.description) await edited.restore();
  if (stray.description && request.mode === 'ask') {
    const undone = `The agent was asked again for its reply, but changed ${stray.description}. That was undone.`;
    return resultOf({ ...both, files_changed: stray.paths, failure: 'edited', detail: undone });
  }
  const again = checkReply(second.reply);
  if (!second.failure && !again.fault) return resultOf({ ...both, reply: again.reply });
  const why = second.failure
    ? `The reply would not do (${fault}), and asking again failed. ${second.detail}`
    : `The agent was asked twice, and still ${again.fault}.`;
  return resultOf({ ...both, failure: 'bad_reply', detail: why });
}

/** One call, and what the agent changed in it. A call that is cut off does not make everyone's changes the agent's. */
async function turn(
  request: AgentRequest,
  start: Checkpoint,
  context: ActionContext,
): Promise<{ answer: AgentAnswer; changes: TurnChanges }> {
  const transcript = new Transcript(context.root, request.agent);
  const answer = await countedCall(request, transcript, context).catch((error: unknown) => {
    if (transcript.hasEveryCall) start.narrowTo(transcript.toolCalls);
    throw error;
  });
  // No calls may only mean that they went unreported, and an edit must not escape the inspection that way.
  const isKnown = answer.toolCalls.length > 0 || (transcript.hasEveryCall && request.mode === 'ask');
  const calls = isKnown ? answer.toolCalls : undefined;
  return { answer, changes: await start.afterTurn(calls) };
}

async function countedCall(
  request: AgentRequest,
  transcript: Transcript,
  context: ActionContext,
): Promise<AgentAnswer> {
  // Counted first, so that a crash cannot hide the call, and given back if it turns out that none was made.
  context.spend({ agent_calls: 1 });
  try {
    const answer = await callAgent(request, transcript, context);
    if (answer.costUsd) context.spend({ usd: answer.costUsd });
    return answer;
  } catch (error) {
    const wasNotMade = error instanceof FixbookError || (error instanceof Pause && error.reason === UNAVAILABLE);
    if (wasNotMade) context.spend({ agent_calls: -1 });
    // An agent may reach its limit in the middle of its work.
    const usd = error instanceof Pause && error.details.cost_usd;
    if (typeof usd === 'number') context.spend({ usd });
    throw error;
  }
}

/** Part of the reply protocol, not of any procedure. It repeats the request, since an agent keeps no memory of it. */
function askAgain({ prompt, replySchema }: AgentRequest, first: AgentAnswer, fault: string): string {
  return [
    `You have already carried out the request below, but ${fault}. Do not do the work again, and change no file.`,
    `Answer with one line of JSON that meets this schema: ${JSON.stringify(replySchema)}`,
    `<request>\n${prompt}\n</request>`,
    `<your-answer>\n${shorten(first.reply ? JSON.stringify(first.reply) : first.summary, LONGEST_QUOTE)}\n</your-answer>`,
  ].join('\n\n');
}
