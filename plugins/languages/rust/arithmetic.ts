// One spelling for the sums and constants that clippy and rustc exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { dotted, form, literal, method, name, operation } = forms;

/** By operator, the operand that changes nothing. */
const NEUTRAL = new Map(
  Object.entries({ '+': '0', '-': '0', '|': '0', '^': '0', '<<': '0', '>>': '0', '*': '1', '/': '1' }),
);
const COMMUTES = /^[+|^*]$/;

const is = (value: Form, operator: string): boolean =>
  value.is('operation') && value.text === operator && value.parts.length === 2;

export function plainArithmetic(whole: Form): Form {
  const { first: left, text: operator, last: right } = whole;
  const neutral = NEUTRAL.get(operator);
  if (neutral === undefined || !is(whole, operator)) return whole;
  // With a variable, the operator may be what is tested.
  const isConstant = whole.all.every((part) => part.is('literal', 'operation'));
  if (isConstant && right.key === literal(neutral).key) return left;
  if (isConstant && left.key === literal(neutral).key && COMMUTES.test(operator)) return right;
  const roundsUp = operator === '/' && is(left, '-') && left.last.key === literal('1').key && is(left.first, '+');
  return roundsUp && left.first.last.key === right.key ? method(left.first.first, 'div_ceil', right) : whole;
}

/** `if a > b { a - b } else { b - a }` is `a.abs_diff(b)`. */
export function distance(condition: Form, then: Form, otherwise: Form): Form | undefined {
  if (!condition.is('operation') || !/^[<>]=?$/.test(condition.text)) return undefined;
  const { first: a, last: b, text } = condition;
  const [larger, smaller] = text.startsWith('>') ? [a, b] : [b, a];
  const gives = (block: Form, ...operands: Form[]): boolean =>
    block.key === form('block', operation('-', ...operands)).key;
  return gives(then, larger, smaller) && gives(otherwise, smaller, larger) ? method(a, 'abs_diff', b) : undefined;
}

/** Deprecated constants, and the calls that took their place. */
const INITIAL_VALUES = new Map(
  Object.entries({
    ATOMIC_BOOL_INIT: form('call', dotted('AtomicBool.new'), literal('false')),
    ATOMIC_ISIZE_INIT: form('call', dotted('AtomicIsize.new'), literal('0')),
    ATOMIC_USIZE_INIT: form('call', dotted('AtomicUsize.new'), literal('0')),
    ONCE_INIT: form('call', dotted('Once.new')),
  }),
);

export const named = (word: string): Form => INITIAL_VALUES.get(word) ?? name(word);
