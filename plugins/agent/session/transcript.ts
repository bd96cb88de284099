import type { Agent, AgentToolCall, Json, JsonMap, Transcript as Notes } from '../../../sdk/index.js';
import { shorten } from '../result.js';
import type { ToolCall } from '../schemas.js';
import { outageIn } from './outage.js';
import { toolCallOf } from './tool-call.js';

export const MOST_CALLS = 500;
const LONGEST_TEXT = 2 ** 20;
/** Agents retry for minutes. A short wait is worth having, since a pause undoes the attempt. */
const PATIENCE_MS = 5000;

export const amountIn = (value: Json | undefined): number | null =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : null;

/** What is known of one call to an agent, built up from its events. Its size is bounded, however many there are. */
export class Transcript implements Notes {
  /** The agent's latest message. */
  text = '';
  reply: JsonMap | null = null;
  costUsd: number | null = null;
  finished = false;
  error: string | null = null;
  /** What it tried, and was not allowed to do. */
  readonly refused = new Set<string>();
  /** No call is missing, even if there is none or the turn was cut off. */
  hasEveryCall: boolean;
  readonly #calls = new Map<string, ToolCall>();
  readonly #root: string;
  #waitedMs = 0;

  constructor(root: string, agent: Agent) {
    this.hasEveryCall = 'readEvent' in agent && agent.reportsEveryCall === true;
    this.#root = root;
  }

  get toolCalls(): ToolCall[] {
    return [...this.#calls.values()];
  }

  get isHopeless(): boolean {
    if (this.#waitedMs <= PATIENCE_MS) return false;
    const outage = outageIn(this.error ?? '');
    return outage === 'logged out' || outage === 'rate-limited';
  }

  said(text: string): void {
    this.#modelAnswered();
    if (text.trim()) this.text = shorten(text, LONGEST_TEXT);
  }

  continued(text: string): void {
    this.#modelAnswered();
    this.text += text;
    if (this.text.length > 2 * LONGEST_TEXT) this.text = shorten(this.text, LONGEST_TEXT);
  }

  called(id: string, call: AgentToolCall): void {
    this.#modelAnswered();
    this.#calls.set(id, toolCallOf(call, this.#root));
    const [oldest = ''] = this.#calls.keys();
    if (this.#calls.size > MOST_CALLS) this.#calls.delete(oldest);
  }

  replied(reply: JsonMap): void {
    this.reply = reply;
  }

  cost(usd: Json | undefined): void {
    this.costUsd = amountIn(usd);
  }

  wasRefused(id: string): void {
    const call = this.#calls.get(id);
    if (call && this.refused.size < MOST_CALLS) this.refused.add(`${call.tool} ${call.path}`.trim());
  }

  failed(error: string, retryInMs = 0): void {
    this.finished = false;
    this.error = error;
    this.#waitedMs += Math.max(0, retryInMs);
  }

  finish(): void {
    this.#modelAnswered();
    this.finished = true;
  }

  #modelAnswered(): void {
    this.error = null;
    this.#waitedMs = 0;
  }
}
