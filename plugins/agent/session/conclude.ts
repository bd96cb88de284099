import type { ExecResult } from '../../../sdk/index.js';
import type { AgentAnswer, AgentRequest } from '../adapter.js';
import { nameSome } from '../result.js';
import { asText } from './json-lines.js';
import { type OutageKind, outageIn } from './outage.js';
import { failureOf, lastWords, plain, unavailable } from './program.js';
import { splitReply } from './structured-reply.js';
import type { Transcript } from './transcript.js';

/** Of the raw output, only enough to say why a program failed is kept. */
export const KEPT_OUTPUT = 2 ** 16;

/** The answer of a call that has ended, or the pause if the agent was unavailable. `login` is how a user logs it in. */
export function conclude(
  transcript: Transcript,
  ended: ExecResult,
  { replySchema, timeoutMs }: AgentRequest,
  login: string,
  runId: string,
): AgentAnswer {
  const { finished, text, toolCalls, costUsd, refused } = transcript;
  // An agent with no key may give up before its first event, and say so only on stderr.
  const neverBegan = !finished && !ended.timedOut && !text && toolCalls.length === 0;
  const error = transcript.error ?? (neverBegan ? plain(ended.stderr) : '');
  const outage = outageIn(error);
  if (outage) throw unavailable(`The agent is ${outage}.${lastWords(error)}`, remedy(outage, login), runId, costUsd);

  const { prose, reply: written } = replySchema ? splitReply(text) : { prose: text, reply: null };
  const reply = transcript.reply ?? written;
  const { failure, detail } = endingOf(transcript, ended, timeoutMs);
  const refusal = refused.size > 0 && `The agent was not allowed to use: ${nameSome([...refused])}.`;
  return {
    failure,
    detail: [detail, refusal].filter(Boolean).join('\n'),
    summary: [plain(asText(reply?.summary) || prose), refusal].filter(Boolean).join('\n\n'),
    reply,
    toolCalls,
    costUsd,
  };
}

function remedy(outage: OutageKind, login: string): string {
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
