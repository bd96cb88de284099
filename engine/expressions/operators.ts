import { preview } from '../data/cut-text.js';
import { isMap, typeName } from '../data/json.js';
import { Misuse } from './misuse.js';
import { standardOperator } from './standard-cel.js';
import { isTime } from './text-functions.js';

export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type Comparison = (left: unknown, right: unknown) => boolean;

export function described(value: unknown): string {
  return typeof value === 'object' ? typeName(value) : `${typeName(value)} (${preview(value, 30)})`;
}

export function sameValue(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => sameValue(item, right[index]));
  }
  if (isTime(left) && isTime(right)) return standardOperator('==', left, right) === true;
  if (!isMap(left) || !isMap(right)) return false;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && sameValue(left[key], right[key]))
  );
}

function incomparable(left: unknown, right: unknown): Misuse {
  const hint = 'Compare values of one type. int(), double() and string() convert, and != null tests for a value.';
  return new Misuse(`Cannot compare ${described(left)} with ${described(right)}.`, hint);
}

/** Anything may be compared with null. Any other mix of types is a mistake, and must not pass for "false". */
function equal(left: unknown, right: unknown): boolean {
  if (typeof left === typeof right && typeof left !== 'object') return left === right;
  if (left !== null && right !== null && typeName(left) !== typeName(right)) throw incomparable(left, right);
  return sameValue(left, right);
}

/** Orders numbers, text, times, and lists item by item, so that `[a, b] < [c, d]` ranks by two keys. */
export function order(left: unknown, right: unknown): number {
  if (typeof left === typeof right && typeof left !== 'object') {
    return left === right ? 0 : (left as number) < (right as number) ? -1 : 1;
  }
  if (isTime(left) && isTime(right)) return sameValue(left, right) ? 0 : standardOperator('<', left, right) ? -1 : 1;
  if (!Array.isArray(left) || !Array.isArray(right)) throw incomparable(left, right);
  for (let index = 0; index < Math.min(left.length, right.length); index += 1) {
    const difference = order(left[index], right[index]);
    if (difference !== 0) return difference;
  }
  return left.length - right.length;
}

// Values never change once made, so `list.filter(x, x in other)` can index `other` once and stay linear.
const indexes = new WeakMap<unknown[], Set<unknown>>();

export function contains(container: unknown, item: unknown): boolean {
  if (Array.isArray(container)) {
    if (typeof item === 'object' || container.length < 16) return container.some((other) => sameValue(other, item));
    const index = indexes.get(container) ?? new Set(container);
    indexes.set(container, index);
    return index.has(item);
  }
  if (isMap(container) && typeof item !== 'object') return Object.hasOwn(container, String(item));
  if (typeof container === 'string' && typeof item === 'string') return container.includes(item);
  throw new Misuse(`Cannot look for ${described(item)} in ${described(container)}.`, 'Look in a list, a map or text.');
}

export function asBoolean(value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw new Misuse(`Expected true or false, not ${described(value)}.`, 'Write the comparison out, as in size(x) > 0.');
}

export const comparisons = {
  '==': equal,
  '!=': (left, right) => !equal(left, right),
  '<': (left, right) => order(left, right) < 0,
  '<=': (left, right) => order(left, right) <= 0,
  '>': (left, right) => order(left, right) > 0,
  '>=': (left, right) => order(left, right) >= 0,
  in: (item, container) => contains(container, item),
} satisfies Record<string, Comparison>;

const ARITHMETIC: Record<Arithmetic, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

export function calculate(operator: Arithmetic, left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') {
    const result = ARITHMETIC[operator](left, right);
    if (Number.isFinite(result)) return result;
    throw new Misuse(`${left} ${operator} ${right} is not a number.`, 'Test for 0 before dividing.', 'arithmetic');
  }
  if (operator === '+' && typeof left === 'string' && typeof right === 'string') return left + right;
  if (operator === '+' && Array.isArray(left) && Array.isArray(right)) return [...left, ...right];
  if (isTime(left) && isTime(right)) return standardOperator(operator, left, right);
  const hint = 'Convert one side with string(), int() or double().';
  throw new Misuse(`Cannot apply ${operator} to ${described(left)} and ${described(right)}.`, hint);
}
