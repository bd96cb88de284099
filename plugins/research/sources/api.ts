import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ActionContext,
  disk,
  formatDuration,
  httpFetch,
  interruption,
  isMap,
  type Json,
  type JsonMap,
  jsonIn,
} from '../../../sdk/index.js';
import { type Allowance, Ledger } from './ledger.js';

const UNSTATED_WAIT_MS = 60_000;
const NEVER_ARRIVED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT/;

/** `refused` is about one query. After the other kinds there is no use in asking again for now. */
export class Unanswered extends Error {
  constructor(
    readonly kind: 'offline' | 'limited' | 'refused',
    message: string,
    readonly wasSent: boolean,
  ) {
    super(message);
  }
}

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly data: Json;
}

export interface Limits extends Allowance {
  /** How long an answer, good or bad, asks us to stay away. 0 when it does not. */
  askedWaitMs(answer: Answer): number;
}

/** A JSON API, asked with no credentials and within its limits. One of these serves one step. */
export class Api {
  readonly #baseUrl: string;
  #patienceMs: number;

  constructor(
    baseUrl: string,
    private readonly timeoutMs: number,
    private readonly context: ActionContext,
  ) {
    this.#baseUrl = baseUrl.replace(/\/+$/, '');
    this.#patienceMs = timeoutMs;
  }

  /** The records of a list, whether it is the whole answer or its `items`. */
  async list(path: string, parameters: Record<string, string>, limits: Limits): Promise<JsonMap[]> {
    const ledger = new Ledger(this.context.storeDirectory, this.#baseUrl, limits);
    await this.#waitOut(ledger.waitMs);
    const answer = await this.#fetch(`${this.#baseUrl}${path}?${new URLSearchParams(parameters)}`, ledger);
    const { status, headers, data } = answer;
    const retryAfterMs = Number(headers.get('retry-after')) * 1000 || 0;
    const waitMs = Math.max(retryAfterMs, limits.askedWaitMs(answer) || 0) || (status === 429 ? UNSTATED_WAIT_MS : 0);
    if (waitMs > 0) ledger.holdFor(waitMs);

    const items = isMap(data) ? data.items : data;
    if (status === 200 && Array.isArray(items)) return items.filter(isMap);
    if (waitMs > 0) throw limited(waitMs, true);
    if (status === 200) throw new Unanswered('offline', 'its answer is not a list of results', true);
    throw new Unanswered(status === 400 || status === 422 ? 'refused' : 'offline', `HTTP ${status}`, true);
  }

  /** For what would only improve a result. */
  async listIfPossible(...request: Parameters<Api['list']>): Promise<JsonMap[]> {
    return this.list(...request).catch((error: unknown) => (error instanceof Unanswered ? [] : Promise.reject(error)));
  }

  async #waitOut(waitMs: number): Promise<void> {
    if (waitMs === 0) return;
    if (waitMs > this.#patienceMs) throw limited(waitMs, false);
    this.#patienceMs -= waitMs;
    // A timer may fire a millisecond early.
    await sleep(waitMs + 1, undefined, { signal: this.context.signal }).catch(() => Promise.reject(interruption()));
  }

  async #fetch(url: string, ledger: Ledger): Promise<Answer> {
    const deadline = AbortSignal.timeout(Math.ceil(this.timeoutMs));
    const signal = AbortSignal.any([this.context.signal, deadline]);
    let wasSent = true;
    try {
      const headers = { accept: 'application/json', 'user-agent': 'fixbook' };
      const response = await httpFetch(url, { headers, signal, redirect: 'manual' });
      return {
        status: response.status,
        headers: response.headers,
        data: jsonIn(await response.text()) ?? null,
      };
    } catch (error) {
      if (this.context.signal.aborted) throw interruption();
      const reason = error instanceof Error ? error.cause : error;
      const code = disk.systemCode(reason) ?? 'no reason given';
      const why = code === 'PROXY_UNREACHABLE' ? (reason as Error).message : code;
      wasSent = !NEVER_ARRIVED.test(code);
      const cause = deadline.aborted ? `no answer within ${formatDuration(this.timeoutMs)}` : `not reached (${why})`;
      throw new Unanswered('offline', cause, wasSent);
    } finally {
      if (wasSent) ledger.count();
    }
  }
}

function limited(waitMs: number, wasSent: boolean): Unanswered {
  return new Unanswered('limited', `its limit allows no request for ${formatDuration(waitMs)}`, wasSent);
}
