// One spelling for the expressions that ruff and pylint exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { form, literal, name } = forms;

const isCallOf = (value: Form, callee: RegExp): boolean =>
  value.is('call') && value.first.is('name') && callee.test(value.path) && value.parts.length === 2;
const isList = ({ kind, text }: Form): boolean => kind === 'list' && text === '';

/** To go through a mapping is to go through its keys. */
export const withoutKeys = (source: Form): Form =>
  source.is('call') && source.path.endsWith('.keys') && source.parts.length === 1 ? source.first.first : source;

export function plainCall(call: Form): Form {
  const [callee = call, first = call, ...rest] = call.parts;
  if (isCallOf(call, /^next$/) && isCallOf(first, /^iter$/))
    return form('member', form('call', name('list'), withoutKeys(first.last)), form('index', literal('0')));
  if (callee.is('name') && /^(?:sorted|set|list|tuple)$/.test(callee.text) && first !== call) {
    const source = isCallOf(first, /^(?:list|tuple)$/) ? first.last : first;
    return call.with([callee, withoutKeys(source), ...rest]);
  }
  return call;
}

/** `a + [b]` is `[*a, b]`. */
export function plainSum(sum: Form): Form {
  if (!sum.is('operation') || sum.text !== '+' || !sum.parts.some(isList)) return sum;
  const spread = (part: Form): readonly Form[] => {
    if (isList(part)) return part.parts;
    if (part.is('operation') && part.text === '+' && part.parts.length === 2) return part.parts.flatMap(spread);
    return [form('splat', isCallOf(part, /^list$/) ? part.last : part)];
  };
  return form('list', ...sum.parts.flatMap(spread));
}
