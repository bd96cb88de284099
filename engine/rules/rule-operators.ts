import { own } from '../data/json.js';
import type { ExpressionFunction } from '../expressions/functions.js';
import { callerOf, functions } from '../expressions/functions.js';
import { Misuse } from '../expressions/misuse.js';
import { asBoolean, type Comparison, comparisons, contains, described } from '../expressions/operators.js';

// json-rules-engine's own operators answer false, or even true, for a value of the wrong type. These throw.

/** The json-rules-engine name of each CEL comparison. */
export const OPERATOR_NAMES = {
  '==': 'equal',
  '!=': 'notEqual',
  '<': 'lessThan',
  '<=': 'lessThanInclusive',
  '>': 'greaterThan',
  '>=': 'greaterThanInclusive',
  in: 'in',
} as const;

/** Functions that are also operators, so that `x.matches(y)` is a leaf with both of its values on show. */
export const FUNCTION_OPERATORS = ['contains', 'startsWith', 'endsWith', 'matches', 'glob'];

function asOperator(name: string): Comparison {
  const call = callerOf(name, functions.get(name) as ExpressionFunction);
  return (...values) => call(values) === true;
}

const operators: Record<string, Comparison> = {
  ...Object.fromEntries(Object.entries(OPERATOR_NAMES).map(([symbol, name]) => [name, comparisons[symbol as 'in']])),
  ...Object.fromEntries(FUNCTION_OPERATORS.map((name) => [name, asOperator(name)])),
  is: (fact, value) => asBoolean(fact) === asBoolean(value),
  notIn: (item, container) => !contains(container, item),
  doesNotContain: (container, item) => !contains(container, item),
};

function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new Misuse(`This operator needs a list, not ${described(value)}.`, 'Drop the prefix for a single value.');
}

const decorators: Record<string, (next: Comparison) => Comparison> = {
  someFact: (next) => (fact, value) => asList(fact).some((item) => next(item, value)),
  everyFact: (next) => (fact, value) => asList(fact).every((item) => next(item, value)),
  someValue: (next) => (fact, value) => asList(value).some((item) => next(fact, item)),
  everyValue: (next) => (fact, value) => asList(value).every((item) => next(fact, item)),
  swap: (next) => (fact, value) => next(value, fact),
  not: (next) => (fact, value) => !next(fact, value),
};

export const operatorNames: readonly string[] = Object.keys(operators);

/** An operator by name, with any of json-rules-engine's prefixes: `everyFact:lessThan`. */
export function findOperator(name: string): Comparison | undefined {
  const [first = '', ...rest] = name.split(':');
  if (rest.length === 0) return own(operators, first);
  const next = findOperator(rest.join(':'));
  return next && own(decorators, first)?.(next);
}
