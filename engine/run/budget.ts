import { Pause } from '../actions/pause.js';
import { formatDuration } from '../data/duration.js';

/** What a budget counts, besides time. */
export type Meter = 'usd' | 'agent_calls';

export type Spent = { readonly usd: number; readonly seconds: number; readonly agent_calls: number };

/** The most that a run may spend before it pauses. */
export type Budget = Spent;

/** What a run has spent, counting on from what it had spent before it was resumed. */
export class Spending {
  readonly #began = performance.now();
  readonly #spent: { usd: number; seconds: number; agent_calls: number };

  constructor(
    readonly budget: Budget,
    earlier: Spent,
  ) {
    this.#spent = { ...earlier };
  }

  get spent(): Spent {
    const seconds = this.#spent.seconds + (performance.now() - this.#began) / 1000;
    return { ...this.#spent, usd: Number(this.#spent.usd.toFixed(6)), seconds: Number(seconds.toFixed(3)) };
  }

  add({ usd = 0, agent_calls = 0 }: Partial<Record<Meter, number>>): void {
    this.#spent.usd += usd;
    this.#spent.agent_calls += agent_calls;
  }

  /** Pauses before a step that would draw on something that is used up. Every step draws on time. */
  require(meters: readonly Meter[], runId: string): void {
    const { spent, budget } = this;
    const meter = [...meters, 'seconds' as const].find((one) => spent[one] >= budget[one]);
    if (!meter) return;
    const more = Math.max(1, 2 * Math.ceil(spent[meter]));
    const [what, raised] = {
      usd: [`$${spent.usd.toFixed(2)} of $${budget.usd.toFixed(2)}`, `usd=${more}`],
      agent_calls: [`${spent.agent_calls} of ${budget.agent_calls} agent calls`, `agent_calls=${more}`],
      seconds: [
        `${formatDuration(spent.seconds * 1000)} of ${formatDuration(budget.seconds * 1000)}`,
        `time=${Math.ceil(more / 60)}m`,
      ],
    }[meter];
    const message = `The budget is spent: ${what}.\nTo go on: fixbook resume ${runId} --budget ${raised}`;
    throw new Pause('budget', message, { details: { spent, budget } });
  }
}
