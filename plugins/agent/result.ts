import { wording } from '../../sdk/index.js';
import type { AgentResult } from './schemas.js';

const LONGEST_SUMMARY = 4000;
const LONGEST_DETAIL = 1000;
/** A whole result from the facts that are known. Its texts are bounded, since they go into journals and prompts. */
export function resultOf(facts: Partial<Omit<AgentResult, 'ok'>>): AgentResult {
  const { failure = null, files_assumed = [], staying = [] } = facts;
  return {
    ok: failure === null,
    failure,
    detail: shorten(facts.detail ?? '', LONGEST_DETAIL),
    summary: shorten(facts.summary ?? '', LONGEST_SUMMARY),
    reply: failure === null ? (facts.reply ?? {}) : {},
    files_changed: facts.files_changed ?? [],
    ...(files_assumed.length > 0 && { files_assumed }),
    ...(staying.length > 0 && { staying }),
    tool_calls: facts.tool_calls ?? [],
    cost_usd: facts.cost_usd ?? null,
  };
}

export function notCalled(): AgentResult {
  return resultOf({ failure: 'finishing', detail: 'The agent was not called, since the run was told to finish.' });
}

/** Leaves out the middle: an account opens with what was tried and closes with how it ended. */
export function shorten(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const half = Math.floor((longest - 3) / 2);
  return `${wording.startOf(text, half)} … ${wording.endOf(text, half)}`;
}
