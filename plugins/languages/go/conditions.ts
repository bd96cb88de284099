// One spelling for a condition, whether it is written out or left to testify.
import { type Form, forms } from '../../../sdk/index.js';

const { dotted, form, literal, method, NO_FORM, name, operation, stringIn } = forms;

const [NIL, ZERO] = [literal('nil'), literal('0')];
export const TESTING = /(?:^|\.)(?:[tbfT]|t[tb\d])$/;
const lengthOf = (value: Form): Form => form('call', name('len'), value);
const by =
  (operator: string) =>
  (a: Form, b: Form): Form =>
    compared(operator, a, b);

/** Two values that are equal in some respect, so that their order makes no difference. */
const alike =
  (respect: string) =>
  (a: Form, b: Form): Form =>
    operation(`== ${respect}`, a, b);

/** What each of testify's assertions says of its operands. What follows them is a message. */
const CONDITIONS = new Map<string, (a: Form, b: Form) => Form>(
  Object.entries({
    Equal: by('=='),
    IsType: alike('type'),
    EqualValues: alike('value'),
    ElementsMatch: alike('elements'),
    JSONEq: alike('json'),
    YAMLEq: alike('yaml'),
    Greater: by('>'),
    GreaterOrEqual: by('>='),
    Less: by('<'),
    LessOrEqual: by('<='),
    True: (a: Form) => a,
    False: negated,
    Nil: (a: Form) => compared('==', a, NIL),
    Error: (a: Form) => compared('!=', a, NIL),
    Zero: (a: Form) => compared('==', a, ZERO),
    Positive: (a: Form) => compared('>', a, ZERO),
    Negative: (a: Form) => compared('<', a, ZERO),
    Empty: (a: Form) => compared('==', lengthOf(a), ZERO),
    Len: (a: Form, b: Form) => compared('==', lengthOf(a), b),
    Contains: (a: Form, b: Form) => method(name('strings'), 'Contains', a, b),
    ErrorIs: (a: Form, b: Form) => method(name('errors'), 'Is', a, b),
    ErrorAs: (a: Form, b: Form) => method(name('errors'), 'As', a, b),
    EqualError: (a: Form, b: Form) => compared('==', method(a, 'Error'), b),
    ErrorContains: (a: Form, b: Form) => method(name('strings'), 'Contains', method(a, 'Error'), b),
  }),
);

/** What a comparison with the result of a search asks. */
const SEARCHES = new Map(
  Object.entries({
    'Index != -1': 'Contains',
    'Index >= 0': 'Contains',
    'Index == -1': '!Contains',
    'Index < 0': '!Contains',
    'Compare == 0': 'Equal',
    'Compare != 0': '!Equal',
  }),
);

export function compared(operator: string, a: Form, b: Form): Form {
  const made = operation(operator, a, b);
  const { first, last, text } = made;
  if (!last.is('literal')) return made;
  if (/^[=!]=$/.test(text) && /^(?:true|false)$/.test(last.text))
    return (text === '==') === (last.text === 'true') ? first : negated(first);
  if (/^[=!]=$/.test(text) && stringIn(last) === '') return operation(text, lengthOf(first), ZERO);
  const search = /^(?:strings|bytes)\.(?:Index|Compare)$/.test(first.path)
    ? SEARCHES.get(`${first.first.last.text} ${text} ${last.text}`)
    : undefined;
  if (search) {
    const asked = method(first.root, search.replace('!', ''), ...first.parts.slice(1));
    return search.startsWith('!') ? negated(asked) : asked;
  }
  const hasSome = first.is('call') && first.path === 'len' && /^(?:> 0|>= 1)$/.test(`${text} ${last.text}`);
  return hasSome ? operation('!=', first, ZERO) : made;
}

/** With the negation as far inside as it goes. */
export function negated(condition: Form): Form {
  if (!condition.is('operation')) return operation('!', condition);
  if (condition.text === '!') return condition.first;
  const dual = condition.text === '&&' ? '||' : condition.text === '||' ? '&&' : undefined;
  return dual ? operation(dual, ...condition.parts.map(negated)) : operation('!', condition);
}

/** What holds of two values that testify finds equal. */
export function laxerEqualities({ first: condition }: Form): Form[] {
  const { kind, text, first: a, last: b } = condition;
  if (kind !== 'operation' || text !== '==') return [];
  const calls = ['reflect.DeepEqual', 'bytes.Equal'].flatMap((equal) => [
    form('call', dotted(equal), a, b),
    form('call', dotted(equal), b, a),
  ]);
  return [...calls, alike('value')(a, b)].map((laxer) => form('assert', laxer));
}

export const isSucceeded = (step: Form, error: Form): boolean =>
  step.key === form('assert', compared('==', error, NIL)).key;

const makesAssertions = ({ kind, path, last }: Form): boolean =>
  kind === 'call' && /^(?:assert|require)\.New$/.test(path) && TESTING.test(last.path);

/** After `r := require.New(t)`, `r.Nil(a)` is `require.Nil(t, a)`, unless `r` is ever anything else. */
export function withoutAssertionObjects(code: Form): Form {
  const bindings = code.all.filter((part) => part.is('define', 'assign', 'params', 'loop'));
  const makers = bindings.filter(({ first, last }) => first.is('name') && makesAssertions(last));
  const objects = new Set(makers.map(({ first }) => first.key));
  if (objects.size === 0) return code;
  for (const other of bindings.filter((binding) => !makers.includes(binding)))
    for (const { key } of (other.is('params') ? other : other.first).all) objects.delete(key);
  const rewritten = (part: Form): Form => {
    const kept = part.parts.filter((one) => !(makers.includes(one) && objects.has(one.first.key)));
    const made = part.with(kept.map(rewritten));
    if (!made.is('call') || !made.first.is('member') || !objects.has(made.first.first.key)) return made;
    const asserted = testifyAssertion(dotted(`require.${made.first.last.text}`), [name('t'), ...made.parts.slice(1)]);
    return asserted?.at(part.line) ?? made;
  };
  return rewritten(code);
}

/** `require` only stops sooner than `assert`, and a suite's methods only leave `t` out. */
export function testifyAssertion({ path }: Form, args: readonly Form[]): Form | undefined {
  const [, library, called = ''] =
    /^(?:(assert|require)|(?:s|suite)\.(?:Require|Assert)|suite)\.([A-Z]\w*?)f?$/.exec(path) ?? [];
  // What `assert.New(t)` makes has the library's name, and takes no `t`.
  if (library && !TESTING.test(args[0]?.path ?? '')) return undefined;
  const operands = library ? args.slice(1) : args;
  const [a = NO_FORM, b = NO_FORM] = operands;
  const [, negation, positive = called] = /^(Not?)([A-Z]\w*)$/.exec(called) ?? [];
  const condition = CONDITIONS.get(positive);
  if (condition && operands.length < condition.length) return undefined;
  if (condition) return form('assert', negation ? negated(condition(a, b)) : condition(a, b));
  const isKnown = called !== '' && called !== 'New' && !/^suite\.\w+$/.test(path);
  return isKnown ? form('call', dotted(`assert.${called}`), ...operands) : undefined;
}
