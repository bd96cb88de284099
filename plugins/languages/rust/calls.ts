import { type Form, forms } from '../../../sdk/index.js';
import { negated } from './patterns.js';

const { form, formatted, NO_FORM, name, operation, property, string, stringIn, template } = forms;

/** Methods that only borrow, copy or convert. */
const SAME_VALUE =
  /^(?:clone|cloned|copied|to_(?:owned|string|vec|path_buf)|into(?:_iter|_owned)?|as_(?:str|ref|deref|slice|path)|iter)$/;
const FORMATS = /^(?:format|e?print(?:ln)?|write(?:ln)?|format_args)$/;
const NUMERIC = /^(?:[iuf]\d+|[iu]size)$/;
/** By operator, the operand that changes nothing. */
const NEUTRAL = /^(?:[-+|^] 0|(?:<<|>>) 0|[*/] 1)$/;

export function compared(operator: string, left: Form, right: Form): Form {
  const made = operation(operator, left, right);
  const [{ first }, { text }] = [made, made.last];
  if (/^[=!]=$/.test(operator) && /^(?:true|false)$/.test(text))
    return (operator === '==') === (text === 'true') ? first : negated(first);
  // With a variable, the operator may be what is tested.
  if (!made.all.every((part) => part.is('literal', 'operation'))) return made;
  if (NEUTRAL.test(`${operator} ${right.text}`)) return left;
  return /^[+|^*]$/.test(operator) && NEUTRAL.test(`${operator} ${left.text}`) ? right : made;
}

/** `::std::fs::read` is `fs::read`. */
export const member = (owner: Form, word: string): Form =>
  owner.is('nothing') || /^(?:std|core)$/.test(owner.text) ? name(word) : form('member', owner, property(word));

export function call(callee: Form, args: Form[]): Form {
  const [{ first: receiver }, [only = NO_FORM]] = [callee, args];
  const called = callee.is('member') ? callee.last.text : '';
  const keepsValue = only.is('member') && (SAME_VALUE.test(only.last.text) || only.path === 'String.from');
  if (args.length === 0 ? SAME_VALUE.test(called) : called === 'map' && keepsValue) return receiver;
  if (called === 'unwrap') return form('awaited', receiver);
  if (called === 'as_bytes' && receiver.is('literal')) return receiver;
  return called === 'from' && NUMERIC.test(receiver.text) ? cast(only, receiver) : form('call', callee, ...args);
}

/** Every numeric type holds a small number as it is. */
export const cast = (value: Form, type: Form): Form =>
  value.is('literal') && /^\d+$/.test(value.text) && Number(value.text) < 128 && NUMERIC.test(type.text)
    ? value
    : form('type_cast_expression', value, type);

export function macro(called: string, args: Form[]): Form {
  const [a = NO_FORM, b = NO_FORM] = args;
  if (called === 'assert') return a.text === 'false' ? form('fail') : form('assert', a);
  if (called === 'assert_eq' || called === 'assert_ne')
    return form('assert', compared(called === 'assert_eq' ? '==' : '!=', a, b));
  if (called === 'panic' || called === 'unreachable') return form('fail');
  if (called === 'vec') return form('list', ...args);
  const at = FORMATS.test(called) ? args.findIndex((arg) => stringIn(arg) !== undefined) : -1;
  if (at === -1) return form('call', name(called), ...args);
  const text = formatted(stringIn(args[at] ?? NO_FORM) ?? '', args.slice(at + 1));
  // `format!("{}", a)` is `a.to_string()`.
  if (called === 'format') return text.parts.length === 1 && !text.first.is('shown') ? text.first : text;
  const line = called.endsWith('ln') ? template([text, string('\n')]) : text;
  return form('call', name(called.replace(/ln$/, '')), ...args.slice(0, at), line);
}

/** `|a| f(a)` is `f`. */
export function closure(names: Form[], body: Form): Form {
  const [params, { first: only }] = [form('params', ...names), body];
  const handsOn =
    only.is('call') &&
    !only.first.all.some((part) => part.is('call') || names.some(({ key }) => key === part.key)) &&
    params.key === form('params', ...only.parts.slice(1)).key;
  return handsOn && body.parts.length === 1 ? only.first : form('function', params, body);
}
