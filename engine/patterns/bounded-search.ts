import { type Context, createContext, Script } from 'node:vm';
import { preview } from '../data/cut-text.js';
import { Secrets } from '../data/secrets.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { safeLength } from './backtracking.js';

const SLOW_PATTERN = 'slow-pattern';

/** How much time one pattern may overspend, on one text or on many in a row. */
const LIMIT_MS = 3000;
/** What a search may take without overspending. */
const allowanceMs = (length: number): number => 5 + length / 500;
/** A worker or an MCP server lives through many runs. */
const FORGOTTEN_AFTER_MS = 60_000;

const safeLengths = new WeakMap<RegExp, number>();
const overspent = new Map<string, { ms: number; at: number }>();
let caller: { script: Script; context: Context } | undefined;

/**
 * Runs a search of `text` by a pattern that a user wrote. A time limit costs a thread, far more than most searches do,
 * so it is set only where the pattern's shape allows a slow one. `search` must not leave work for later.
 */
export function boundedSearch<Result>(pattern: RegExp, text: string, search: () => Result): Result {
  return isSafe(pattern, text.length) ? search() : timedSearch(pattern.source, text, search);
}

function isSafe(pattern: RegExp, length: number): boolean {
  if (!safeLengths.has(pattern)) safeLengths.set(pattern, safeLength(pattern));
  return length <= (safeLengths.get(pattern) as number);
}

export const boundedTest = (pattern: RegExp, text: string): boolean =>
  boundedSearch(pattern, text, () => text.search(pattern) !== -1);

/** Runs any search under the time limit of the pattern that is written as `source`. */
export function timedSearch<Result>(source: string, text: string, search: () => Result): Result {
  const earlier = overspent.get(source);
  const debt = earlier && Date.now() - earlier.at < FORGOTTEN_AFTER_MS ? earlier.ms : 0;
  const allowance = allowanceMs(text.length);
  const timeout = Math.ceil(Math.max(0, LIMIT_MS - debt) + allowance);
  const began = process.cpuUsage();
  const usedMs = (): number => process.cpuUsage(began).user / 1000;
  for (;;) {
    try {
      const result = runFor(timeout, search);
      const ms = debt + usedMs() - allowance;
      if (ms > 0) overspent.set(source, { ms, at: Date.now() });
      else overspent.delete(source);
      return result;
    } catch (error) {
      // It is an error of the other context, for which `instanceof Error` is false.
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // Otherwise the time went to other processes, or the machine slept.
      if (usedMs() >= timeout / 2) break;
    }
  }
  overspent.delete(source);
  const message = `The pattern /${source}/ takes too long on this text: ${preview(new Secrets().hide(text), 80)}`;
  throw new FixbookError(SLOW_PATTERN, message, {
    hint: 'Rewrite it so that no repeated part can match the same text in several ways, as (\\w+\\s*)+ and .*.* can.',
  });
}

/** Says where a pattern that turns out to be slow was written. */
export function placed<Result>(place: string, search: () => Result): Result {
  try {
    return search();
  } catch (error) {
    if (!(error instanceof FixbookError && error.code === SLOW_PATTERN)) throw error;
    throw new FixbookError(SLOW_PATTERN, `In ${place}: ${error.message}`, { hint: error.hint });
  }
}

/** Only `vm` can stop a match that is under way. */
function runFor<Result>(timeout: number, search: () => Result): Result {
  caller ??= { script: new Script('search()'), context: createContext({}) };
  caller.context.search = search;
  return caller.script.runInContext(caller.context, { timeout });
}

/** For ajv's `code.regExp`. Schemas often have patterns such as `[\w-.]`, which only the `u` flag forbids. */
export function schemaPattern(source: string, flags: string): { test(text: string): boolean; toString(): string } {
  const pattern = unlessItFails(() => new RegExp(source, flags)) ?? new RegExp(source);
  return { test: (text) => boundedTest(pattern, text), toString: () => String(pattern) };
}
schemaPattern.code = 'schemaPattern';
