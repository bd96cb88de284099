// One spelling for the expressions that linters exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { dotted, form, literal, method, operation, property } = forms;

const isMethod = (call: Form, called: string): boolean =>
  call.is('call') && call.first.is('member') && call.first.last.text === called;

/** `Object.hasOwn(a, b)` for the older ways to ask, and `a[a.length - 1]` for `a.at(-1)`. */
export function plainCall(call: Form): Form {
  const [{ first: receiver }, args] = [call.first, call.parts.slice(1)];
  if (call.path === 'Object.prototype.hasOwnProperty.call') return form('call', dotted('Object.hasOwn'), ...args);
  if (isMethod(call, 'hasOwnProperty') && !call.all.some(({ text }) => text === '?'))
    return form('call', dotted('Object.hasOwn'), receiver, ...args);
  if (!isMethod(call, 'at') || args.length !== 1 || !/^-\d+$/.test(call.last.text)) return call;
  const length = form('member', receiver, property('length'));
  return call.first.with([receiver, operation('-', length, literal(call.last.text.slice(1)))]);
}

/** `a.includes(b)` for a comparison of `a.indexOf(b)`. */
export function plainComparison(comparison: Form): Form {
  const { first: search, text: operator, last: bound } = comparison;
  if (!isMethod(search, 'indexOf') || search.all.some(({ text }) => text === '?')) return comparison;
  const includes = method(search.first.first, 'includes', ...search.parts.slice(1));
  if (/^(?:(?:!==?|>)-1|>=0)$/.test(operator + bound.text)) return includes;
  return /^(?:===?-1|<0)$/.test(operator + bound.text) ? operation('!', includes) : comparison;
}
