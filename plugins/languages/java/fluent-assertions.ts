// What an assertion of AssertJ or Truth says, in the words of the plainer ones that linters turn into it.
import { type Form, forms } from '../../../sdk/index.js';

const { form, literal, method, NO_FORM, name, operation } = forms;

const sizeOf = (value: Form): Form => method(value, 'size');

const CONDITIONS = new Map<string, (subject: Form, argument: Form) => Form>(
  Object.entries({
    isEqualTo: (a: Form, b: Form) => operation('==', b, a),
    isTrue: (a: Form) => a,
    isFalse: (a: Form) => operation('!', a),
    isNull: (a: Form) => operation('==', a, literal('null')),
    isNotNull: (a: Form) => operation('!=', a, literal('null')),
    isZero: (a: Form) => operation('==', a, literal('0')),
    isEmpty: (a: Form) => operation('==', sizeOf(a), literal('0')),
    isNotEmpty: (a: Form) => operation('!=', sizeOf(a), literal('0')),
    hasSize: (a: Form, b: Form) => operation('==', b, sizeOf(a)),
    isGreaterThan: (a: Form, b: Form) => operation('>', a, b),
    isLessThan: (a: Form, b: Form) => operation('<', a, b),
    isPresent: (a: Form) => method(a, 'isPresent'),
    contains: (a: Form, b: Form) => method(a, 'contains', b),
    containsKey: (a: Form, b: Form) => method(a, 'containsKey', b),
    doesNotContain: (a: Form, b: Form) => operation('!', method(a, 'contains', b)),
    startsWith: (a: Form, b: Form) => method(a, 'startsWith', b),
    endsWith: (a: Form, b: Form) => method(a, 'endsWith', b),
  }),
);

export const isSubject = ({ kind, path }: Form): boolean => kind === 'call' && path === 'assertThat';

export function impliedBy({ first: matcher, parts }: Form): Form[] {
  if (!isSubject(matcher.first) || matcher.first.parts.length !== 2 || parts.length > 2) return [];
  const condition = CONDITIONS.get(matcher.last.text)?.(matcher.first.last, parts[1] ?? NO_FORM);
  if (!condition) return [];
  const that = (subject: Form): Form => form('call', name('assertThat'), subject);
  const { first, last, text } = condition;
  // The other spellings lead to these two, so these must not lead back.
  if (/^is(?:True|EqualTo)$/.test(matcher.last.text)) return [form('assert', condition)];
  return [
    form('assert', condition),
    method(that(condition), 'isTrue'),
    ...(text === '!' && matcher.last.text !== 'isFalse' ? [method(that(first), 'isFalse')] : []),
    ...(text === '==' ? [method(that(first), 'isEqualTo', last), method(that(last), 'isEqualTo', first)] : []),
  ];
}
