import { setTimeout as sleep } from 'node:timers/promises';
import { interruption, Setback } from '../../../sdk/index.js';

const RETRY_PAUSES_MS = [500, 1500];

/** Does `work`, which must be safe to repeat, again after an unsure answer or a rate limit that is short enough. */
export async function persist<Result>(
  work: () => Promise<Result>,
  maxWaitMs: number,
  signal: AbortSignal,
): Promise<Result> {
  const pauses = [...RETRY_PAUSES_MS];
  let patience = maxWaitMs;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      let pause: number | undefined;
      if (error.kind === 'flaky') pause = pauses.shift();
      if (error.kind === 'limited' && error.waitMs <= patience) {
        pause = error.waitMs;
        patience -= pause;
      }
      if (pause === undefined) throw error;
      await sleep(pause, undefined, { signal }).catch(() => Promise.reject(interruption()));
    }
  }
}
