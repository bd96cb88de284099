import { request } from '@octokit/request';
import { formatDuration, httpFetch, interruption, isMap, Setback, wording } from '../../../sdk/index.js';

const MOST_REDIRECTS = 3;
/** What GitHub asks for when a limit names no time. */
const UNSTATED_WAIT_MS = 60_000;
const SHORTEST_WAIT_MS = 1000;

type Headers = Record<string, string | number | undefined>;
type Parameters = Record<string, unknown>;
type Failure = Error & { response?: { status: number; headers: Headers } };

/** An answer whose status the caller may have its own reading of. */
export class Rejection extends Setback {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(status >= 500 ? 'flaky' : status === 400 || status === 422 ? 'refused' : 'down', message);
  }
}

export const tokenOf = (): string | undefined => (process.env.GH_TOKEN || process.env.GITHUB_TOKEN)?.trim();

/** GitHub's API at one host. Octokit's own retries are not used: they would send a POST again without looking. */
export class Client {
  constructor(
    private readonly baseUrl: string,
    private readonly timeoutMs: number,
    private readonly signal: AbortSignal,
  ) {}

  async call<Data>(route: string, parameters: Parameters = {}): Promise<Data> {
    return (await this.#send(route, parameters)).data as Data;
  }

  /** Every page of a list, and the server's time when the first was made. */
  async list<Item>(path: string, parameters: Parameters = {}): Promise<{ items: Item[]; at: number }> {
    const items: Item[] = [];
    const followed = new Set<string>();
    let page = await this.#send(`GET ${path}`, { ...parameters, per_page: 100 });
    const at = Date.parse(String(page.headers.date));
    for (;;) {
      if (!Array.isArray(page.data)) throw this.#notGitHub();
      items.push(...page.data);
      const next = /<([^<>]+)>;\s*rel="next"/.exec(String(page.headers.link))?.[1];
      if (!next) return { items, at };
      if (followed.has(next)) throw this.#notGitHub();
      followed.add(next);
      page = await this.#send(`GET ${next}`, {});
    }
  }

  async #send(route: string, parameters: Parameters): Promise<{ data: unknown; headers: Headers }> {
    const token = tokenOf();
    if (!token) throw new Setback('down', 'neither GH_TOKEN nor GITHUB_TOKEN is set');
    const deadline = this.timeoutMs > 0 ? AbortSignal.timeout(Math.ceil(this.timeoutMs)) : undefined;
    const signal = deadline ? AbortSignal.any([this.signal, deadline]) : this.signal;
    const outcome = await request(route, {
      ...parameters,
      baseUrl: this.baseUrl,
      headers: { authorization: `Bearer ${token}`, 'user-agent': 'fixbook' },
      request: { signal, fetch: (url: string, init: RequestInit) => this.#fetchHere(url, init), log: { warn() {} } },
    }).catch((failure: Failure) => failure);

    if (this.signal.aborted) throw interruption();
    if (!(outcome instanceof Error) && (isMap(outcome.data) || Array.isArray(outcome.data))) return outcome;
    if (deadline?.aborted) throw new Setback('down', `no answer within ${formatDuration(this.timeoutMs)}`);
    throw outcome instanceof Error ? setbackOf(outcome) : this.#notGitHub();
  }

  /** Redirects and next pages are the server's word. The token and the text follow them on this host only. */
  async #fetchHere(url: string, init: RequestInit, redirects = 0): Promise<Response> {
    const { origin } = new URL(url);
    if (origin !== new URL(this.baseUrl).origin) {
      throw new Setback('down', `it points to ${origin}, which is not the host of tracker.base_url`);
    }
    const response = await httpFetch(url, { ...init, redirect: 'manual' });
    if (response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location || redirects === MOST_REDIRECTS) throw this.#notGitHub();
    return this.#fetchHere(new URL(location, url).href, init, redirects + 1);
  }

  #notGitHub(): Setback {
    return new Setback('down', `${this.baseUrl} does not answer as GitHub's API does`);
  }
}

/** Null when the answer has one of these statuses. */
export function unless<Data>(statuses: readonly number[], answer: Promise<Data>): Promise<Data | null> {
  return answer.catch((error: unknown) => {
    if (error instanceof Rejection && statuses.includes(error.status)) return null;
    throw error;
  });
}

function setbackOf({ message, cause, response }: Failure): Setback {
  if (cause instanceof Setback) return cause;
  if (!response) {
    const neverArrived = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|Connect Timeout|certificate|^the proxy /i.test(
      message,
    );
    return new Setback(neverArrived ? 'down' : 'flaky', message || 'the connection failed');
  }
  const { status, headers } = response;
  const waitMs = status >= 403 ? askedWait(status, headers, message) : null;
  if (waitMs !== null) return new Setback('limited', `it asks for a wait of ${formatDuration(waitMs)}`, waitMs);
  // A proxy's error is a page of HTML.
  const summary = message.startsWith('<') ? '' : wording.startOf(message.replace(/\s+/g, ' '), 200);
  return new Rejection(status, `HTTP ${status} ${summary}`.trim());
}

function askedWait(status: number, headers: Headers, message: string): number | null {
  const stated = (milliseconds: number): number =>
    Number.isFinite(milliseconds) ? Math.max(milliseconds, SHORTEST_WAIT_MS) : UNSTATED_WAIT_MS;
  if (headers['retry-after'] !== undefined) return stated(Number(headers['retry-after']) * 1000);
  if (status !== 403 && status !== 429) return null;
  if (headers['x-ratelimit-remaining'] === '0') {
    // By the server's clock, which ours may not agree with.
    return stated(Number(headers['x-ratelimit-reset']) * 1000 - (Date.parse(String(headers.date)) || Date.now()));
  }
  return status === 429 || /rate limit/i.test(message) ? UNSTATED_WAIT_MS : null;
}
