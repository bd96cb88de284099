import { preview } from '../data/cut-text.js';
import type { Json } from '../data/json.js';
import { settle } from '../expressions/render.js';
import { truncate } from '../expressions/text-functions.js';
import { isLarge } from '../journal/value-parts.js';
import { OPERATOR_NAMES } from './rule-operators.js';

/** A condition in json-rules-engine's form, as it was evaluated. A part without `result` was not reached. */
export type Trace = { readonly name?: string; readonly result?: boolean } & (
  | { readonly all: readonly Trace[] }
  | { readonly any: readonly Trace[] }
  | { readonly not: Trace }
  | LeafTrace
);

export interface LeafTrace {
  readonly fact: string;
  readonly operator: string;
  /** As written: a literal, or `{ fact }`. */
  readonly value: null | boolean | number | string | { readonly fact: string };
  readonly result?: boolean;
  readonly fact_value?: Json;
  readonly compared_to?: Json;
}

/** `negated` when it stands under a `not`, so that its answer counts the other way. */
export type ReachedLeaf = LeafTrace & { readonly negated?: boolean };

export interface Verdict {
  readonly rule: string;
  readonly holds: boolean;
  readonly when?: Trace;
}

const LONGEST_TRACED_VALUE = 300;

/** A long value is cut, so that the journal grows with the steps and not with steps times data. */
export function brief(value: unknown): Json {
  if (typeof value === 'string') return truncate(value, LONGEST_TRACED_VALUE);
  const json = settle(value);
  if (typeof json !== 'object' || json === null) return json;
  if (!isLarge(json) && JSON.stringify(json).length <= LONGEST_TRACED_VALUE) return json;
  return Array.isArray(json)
    ? `‹a list of ${json.length}›`
    : `‹a map of ${truncate(Object.keys(json).join(', '), 60)}›`;
}

/** A traced value on one line. What stands for a long list or map is shown without quotes. */
export function showTraced(value: Json | undefined, width = 70): string {
  return typeof value === 'string' && /^‹a (list|map) of .*›$/.test(value) ? value : preview(value, width);
}

/** The leaves that were reached, in order. */
export function leavesOf(trace: Trace | undefined, negated = false): ReachedLeaf[] {
  if (trace?.result === undefined) return [];
  if ('fact' in trace) return [negated ? { ...trace, negated } : trace];
  if ('not' in trace) return leavesOf(trace.not, !negated);
  return ('all' in trace ? trace.all : trace.any).flatMap((part) => leavesOf(part, negated));
}

const SYMBOLS = new Map<string, string>(Object.entries(OPERATOR_NAMES).map(([symbol, name]) => [name, symbol]));

/** `vars.attempt (3) >= policy.max_attempts (3) is true` */
export function describeLeaf({ fact, operator, value, result, fact_value, compared_to, negated }: ReachedLeaf): string {
  const shown = (source: string, actual: Json | undefined): string => {
    const text = showTraced(actual);
    return text.replaceAll('"', "'").replaceAll(' ', '') === source.replaceAll('"', "'").replaceAll(' ', '')
      ? source
      : `${source} (${text})`;
  };
  if (operator === 'is' && value === true) return negated ? `!${fact} is ${!result}` : `${fact} is ${result}`;
  const other = typeof value === 'object' && value ? shown(value.fact, compared_to) : JSON.stringify(value);
  const comparison = `${shown(fact, fact_value)} ${SYMBOLS.get(operator) ?? operator} ${other}`;
  return negated ? `!(${comparison}) is ${!result}` : `${comparison} is ${result}`;
}
