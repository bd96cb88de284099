import { type ActionContext, Secrets, Setback } from '../../../sdk/index.js';
import { persist } from './persist.js';

const REST_MS = 120_000;

interface LineState {
  queue: Promise<unknown>;
  restsUntil: number;
  readonly told: Set<string>;
}

/** By run. A resumed run starts afresh, since the user may have mended something. */
const states = new Map<string, LineState>();

/** A run's line to its tracker: one piece of work at a time, retried, and left alone for a while after it fails. */
export class Line {
  readonly #state: LineState;

  constructor(
    private readonly tracker: string,
    private readonly context: ActionContext,
    private readonly maxWaitMs: number,
  ) {
    const run = `${context.runDirectory}\n${context.runId}`;
    this.#state = states.get(run) ?? { queue: Promise.resolve(), restsUntil: 0, told: new Set() };
    states.set(run, this.#state);
  }

  /** Does `work`, which must be safe to repeat, or else tells the user why not and does `instead`. */
  attempt<Result>(work: () => Promise<Result>, instead: () => Result | Promise<Result>): Promise<Result> {
    const turn = this.#state.queue.then(async () => {
      if (Date.now() < this.#state.restsUntil) return instead();
      try {
        return await persist(work, this.maxWaitMs, this.context.signal);
      } catch (error) {
        if (!(error instanceof Setback)) throw error;
        this.#giveUp(error);
        return instead();
      }
    });
    this.#state.queue = turn.catch(() => {});
    return turn;
  }

  tellOnce(topic: string, message: string): void {
    if (this.#state.told.has(topic)) return;
    this.#state.told.add(topic);
    this.context.notify(new Secrets().hide(message));
  }

  #giveUp({ kind, message, waitMs }: Setback): void {
    const cause = message.replace(/\.$/, '');
    if (kind === 'refused') {
      this.tellOnce(cause, `The ${this.tracker} tracker refused a change: ${cause}. It is kept in .fixbook/issues.`);
      return;
    }
    this.#state.restsUntil = Date.now() + Math.max(REST_MS, waitMs);
    const meanwhile = 'Until it can, issues, comments and closings are kept in .fixbook/issues.';
    this.tellOnce('down', `The ${this.tracker} tracker cannot be used: ${cause}. ${meanwhile}`);
  }
}
