import type { ActionContext } from '../../engine/actions/action-context.js';
import type { Meter } from '../../engine/run/budget.js';
import type { WatchOptions } from '../run-event.js';

export type Amounts = Partial<Record<Meter, number>>;

/** One budget that many runs draw on. */
export interface Purse {
  /** Throws a `Pause` when one of the meters is spent. Otherwise, if agent calls are among them, it counts one. */
  draw(meters: readonly Meter[]): void | Promise<void>;
  add(amounts: Amounts): void;
}

export function purseOf({ spending, spend, runId }: ActionContext): Purse {
  return {
    draw(meters) {
      spending.require(meters, runId);
      if (meters.includes('agent_calls')) spend({ agent_calls: 1 });
    },
    add: spend,
  };
}

/**
 * Makes a run spend from a purse. A call is counted as its step begins, or all the runs that begin together would
 * find the last call still there.
 */
export function spendingFrom(purse: Purse): Required<Pick<WatchOptions, 'supervisor' | 'onRecord'>> {
  const paidAhead = new Set<string>();
  return {
    supervisor: {
      async around({ key, action: { spends = [] } }, act) {
        await purse.draw(spends);
        if (spends.includes('agent_calls')) paidAhead.add(key);
        try {
          return await act();
        } finally {
          if (paidAhead.delete(key)) purse.add({ agent_calls: -1 });
        }
      },
    },
    onRecord(record) {
      if (record.type !== 'spend') return;
      const { usd = 0, agent_calls: calls = 0 } = record;
      const agent_calls = calls > 0 && paidAhead.delete(record.key) ? calls - 1 : calls;
      if (usd !== 0 || agent_calls !== 0) purse.add({ usd, agent_calls });
    },
  };
}
