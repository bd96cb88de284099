// Which matchers say the same, and which say more.
import { type Form, forms } from '../../../sdk/index.js';

const { form, literal, method, NO_FORM, operation, property } = forms;

/** Matchers, each with the laxer one that takes the same arguments. */
const STRICTER = new Map(
  Object.entries({
    toStrictEqual: 'toEqual',
    toBe: 'toStrictEqual',
    toEqualTypeOf: 'toExtend',
    strictEqual: 'equal',
    deepStrictEqual: 'deepEqual',
    toHaveBeenCalledExactlyOnceWith: 'toHaveBeenCalledWith',
  }),
);

const OPERATORS = new Map(
  Object.entries({
    toBeGreaterThan: '>',
    toBeGreaterThanOrEqual: '>=',
    toBeLessThan: '<',
    toBeLessThanOrEqual: '<=',
    toBeInstanceOf: 'instanceof',
  }),
);

/** The condition that a matcher stands for. */
function asked(called: string, subject: Form, expected: Form): Form | undefined {
  const operator = OPERATORS.get(called);
  if (operator) return operation(operator, subject, expected);
  return called === 'toContain' ? method(subject, 'includes', expected) : undefined;
}

/** To equal a literal is to be it. */
export function matcher(callee: Form, args: Form[]): Form | undefined {
  const isEqual = /^expect\.(?:.*\.)?to(?:Strict)?Equal$/.test(callee.path) && args[0]?.is('literal');
  return isEqual ? method(callee.first, 'toBe', ...args) : undefined;
}

export function impliedBy({ kind, first: callee, parts }: Form): Form[] {
  if (kind === 'awaited') return [settled(callee) ?? []].flat();
  if (!callee.is('member') || !/^(?:expect|expectTypeOf|assert)\.(?!.*\bnot\b)/.test(callee.path)) return [];
  const [called, args] = [callee.last.text, parts.slice(1)];
  const using = (other: string, ...values: Form[]): Form[] => [
    form('call', callee.with([callee.first, property(other)]), ...values),
  ];
  const [value = NO_FORM] = args;
  if (called === 'toBe' && value.is('literal') && /^(?:true|false)$/.test(value.text))
    return using(value.text === 'true' ? 'toBeTruthy' : 'toBeFalsy');
  const { first: receiver } = callee;
  const condition = receiver.path === 'expect' ? asked(called, receiver.last, value) : undefined;
  if (condition) return [method(receiver.with([receiver.first, condition]), 'toBe', literal('true'))];
  if (called === 'toThrow' && args.length > 0) return using(called);
  if (called === 'toHaveBeenCalledWith' || (called === 'toHaveBeenCalledTimes' && /^[1-9]/.test(value.text)))
    return using('toHaveBeenCalled');
  if (called === 'toBeInTheDocument') return [...using('toBeDefined'), ...using('toBeTruthy')];
  const laxer = STRICTER.get(called);
  return laxer ? using(laxer, ...args) : [];
}

/** `await expect(p).resolves.toBe(1)` is `expect(await p).toBe(1)`. */
function settled(link: Form): Form | undefined {
  if (!link.is('call', 'member')) return undefined;
  const { first: inner } = link;
  if (link.is('member') && link.path === 'expect.resolves' && inner.parts.length === 2)
    return inner.with([inner.first, form('awaited', inner.last)]);
  const rest = settled(inner);
  return rest && link.with([rest, ...link.parts.slice(1)]);
}
