import { type Agent, type ExecResult, textAt, type Workplace, wording } from '../../../sdk/index.js';
import type { AgentAnswer, AgentRequest } from '../request.js';
import { failureOf, lastWords, plain, unavailable } from './endings.js';
import { type OutageKind, outageIn } from './outage.js';
import { splitReply } from './structured-reply.js';
import { fromProject } from './tool-call.js';
import { amountIn, type Transcript } from './transcript.js';

/** The answer of a call that has ended, or the pause if the agent was unavailable. */
export function conclude(
  transcript: Transcript,
  ended: ExecResult,
  { agent: { hints }, chosen, replySchema, timeoutMs }: AgentRequest,
  runId: string,
): AgentAnswer {
  const { finished, text, toolCalls, costUsd, refused } = transcript;
  // An agent with no key may give up before its first event, and say so only on stderr.
  const neverBegan = !finished && !ended.timedOut && !text && toolCalls.length === 0;
  const error = transcript.error ?? (neverBegan ? plain(ended.stderr) : '');
  const outage = outageIn(error);
  if (outage)
    throw unavailable(
      `${subjectOf(chosen)} is ${outage}.${lastWords(error)}`,
      remedy(outage, hints?.login),
      runId,
      costUsd,
    );

  const { prose, reply: written } = replySchema ? splitReply(text) : { prose: text, reply: null };
  const reply = transcript.reply ?? written;
  const { failure, detail } = endingOf(transcript, ended, timeoutMs);
  const refusal = refused.size > 0 && `The agent was not allowed to use: ${wording.nameSome([...refused])}.`;
  return {
    failure,
    detail: [detail, refusal].filter(Boolean).join('\n'),
    summary: [plain(textAt(reply?.summary) || prose), refusal].filter(Boolean).join('\n\n'),
    reply,
    toolCalls,
    costUsd,
  };
}

/** The same, for an agent that reports no events. */
export function concludeOutput(
  agent: Extract<Agent, { readOutput: unknown }>,
  ended: ExecResult,
  { chosen, replySchema, timeoutMs }: AgentRequest,
  { root, runId }: Workplace,
): AgentAnswer {
  const output = agent.readOutput(plain(ended.stdout), ended);
  if (output === 'unavailable') {
    const why = `${subjectOf(chosen)} is unavailable.${lastWords(ended.stderr.trim() || ended.stdout)}`;
    throw unavailable(why, 'When it is back,', runId);
  }
  const { summary, reply, toolCalls = [], costUsd } = output;
  const isInProse = reply === undefined && replySchema && agent.takesSchema !== 'any';
  return {
    ...failureOf(ended, timeoutMs),
    summary,
    reply: isInProse ? splitReply(summary).reply : (reply ?? null),
    toolCalls: toolCalls.map(({ tool, path, operation }) => ({ tool, path: fromProject(root, path), operation })),
    costUsd: amountIn(costUsd),
  };
}

const subjectOf = ({ name }: AgentRequest['chosen']): string => (name ? `The agent "${name}"` : 'The agent');

function remedy(outage: OutageKind, login = "Log in with the agent's own command or set its key"): string {
  if (outage === 'logged out') return `${login}, then`;
  return outage === 'rate-limited' ? 'When its limit has lifted,' : 'When it is back,';
}

function endingOf(
  { finished, error }: Transcript,
  ended: ExecResult,
  timeoutMs: number,
): Pick<AgentAnswer, 'failure' | 'detail'> {
  if (finished) return { failure: null, detail: '' };
  if (error !== null && !ended.timedOut) return { failure: 'exit', detail: `The agent failed.${lastWords(error)}` };
  if (!ended.ok) return failureOf(ended, timeoutMs);
  return { failure: 'exit', detail: `The agent exited before it finished its turn.${lastWords(ended.stderr)}` };
}
