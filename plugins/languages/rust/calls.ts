import { Form, forms } from '../../../sdk/index.js';
import { negated } from './patterns.js';

const { form, formatted, literal, method, NO_FORM, name, operation, property, string, stringIn, template } = forms;

/** Methods that only borrow, copy or convert. */
const SAME_VALUE =
  /^(?:clone|cloned|copied|to_(?:owned|string|vec|path_buf)|into(?:_iter|_owned)?|as_(?:str|ref|deref|slice|path)|iter)$/;
const FORMATS = /^(?:format|e?print(?:ln)?|write(?:ln)?|format_args)$/;
const NUMERIC = /^(?:[iuf]\d+|[iu]size)$/;
const ZERO = literal('0');

export function compared(operator: string, left: Form, right: Form): Form {
  const made = operation(operator, left, right);
  const [{ first }, { text }] = [made, made.last];
  const holds = (condition: Form, isSo: boolean): Form => (isSo ? condition : negated(condition));
  if (/^[=!]=$/.test(operator) && /^(?:true|false)$/.test(text))
    return holds(first, (operator === '==') === (text === 'true'));
  if (/^[=!]=$/.test(operator) && text === 'None' && CHAINS.has(`${methodOf(first)} is_some`))
    return holds(call(member(first, 'is_some'), []), operator === '!=');
  return /^(?:> 0|>= 1)$/.test(`${made.text} ${text}`) && first.path.endsWith('.len')
    ? operation('!=', first, ZERO)
    : made;
}

/** `::std::fs::read` is `fs::read`. */
export const member = (owner: Form, word: string): Form =>
  owner.is('nothing') || /^(?:std|core)$/.test(owner.text) ? name(word) : form('member', owner, property(word));

/** Two methods in a row, and the one that takes the arguments of both. */
const CHAINS = new Map(
  Object.entries({
    'filter next': 'find',
    'filter_map next': 'find_map',
    'map flatten': 'flat_map',
    'skip next': 'nth',
    'rev next': 'next_back',
    'err unwrap': 'unwrap_err',
    'ok unwrap': 'unwrap',
    'find is_some': 'any',
    'position is_some': 'any',
    'get is_some': 'contains_key',
    'trim split_whitespace': 'split_whitespace',
  }),
);
const SYNONYMS = new Map(
  Object.entries({
    sort_unstable: 'sort',
    push_str: 'push',
    trim_left: 'trim_start',
    trim_right: 'trim_end',
    trim_left_matches: 'trim_start_matches',
    trim_right_matches: 'trim_end_matches',
  }),
);

const methodOf = (value: Form): string => (value.is('call') && value.first.is('member') ? value.first.last.text : '');

/** `|a| a.clone()`, or the path of such a method. */
function keepsValue(mapper: Form): boolean {
  if (mapper.is('member')) return SAME_VALUE.test(mapper.last.text) || mapper.path === 'String.from';
  return (
    mapper.is('function') &&
    mapper.key === form('function', form('params', mapper.first.first), form('block', mapper.first.first)).key
  );
}

export const isNone = (value: Form): Form => compared('==', value, name('None'));
const isDefault = ({ key }: Form): boolean =>
  [ZERO, string(''), literal('false'), form('list')].some((value) => value.key === key);

/** The calls that clippy has one write in place of a longer expression, as that expression. */
function spelledOut(callee: Form, args: Form[]): Form | undefined {
  const [{ first: receiver, path }, [a = NO_FORM, b = NO_FORM]] = [callee, args];
  const called = callee.is('member') ? callee.last.text : '';
  if (called === 'clone_from' && args.length === 1) return form('assign', receiver, a);
  if (called === 'is_multiple_of') return compared('==', operation('%', receiver, a), ZERO);
  if (called === 'truncate' && a.key === ZERO.key) return method(receiver, 'clear');
  if (/^(?:Arc|Rc)\.clone$/.test(path) && args.length === 1) return a;
  if (called === 'count_zeros' && /^u(?:\d+|size)\.MIN$/.test(receiver.path)) return member(receiver.first, 'BITS');
  if (called === 'wake_by_ref') return method(receiver, 'wake');
  if (path === 'mem.replace' && (isDefault(b) || b.path === 'Default.default')) return method(receiver, 'take', a);
  if (called === 'contains' && receiver.is('range_expression') && receiver.parts.length === 2) {
    const below = compared(receiver.text === '..=' ? '<=' : '<', a, receiver.last);
    return operation('&&', compared('>=', a, receiver.first), below);
  }
  if (called === 'is_none_or') return method(receiver, 'map_or', literal('true'), a);
  if (called === 'map' && receiver.is('call') && receiver.first.key === name('Some').key && a.is('name', 'member'))
    return receiver.with([receiver.first, call(a, [receiver.last])]);
  if (/(?:^|\.)repeat_n$/.test(path)) return method(form('call', name('repeat'), a), 'take', b);
  if (path === 'iter.repeat') return form('call', name('repeat'), ...args);
  if (/(?:^|\.)Error\.new$/.test(path) && a.path.endsWith('ErrorKind.Other')) return method(receiver, 'other', b);
  return path === 'PathBuf.from' ? method(name('Path'), 'new', ...args) : undefined;
}

export function call(callee: Form, args: Form[]): Form {
  const called = callee.is('member') ? callee.last.text : '';
  const { first: receiver } = callee;
  const longer = spelledOut(callee, args);
  if (longer) return longer;
  const earlier = methodOf(receiver);
  const joined = CHAINS.get(`${earlier} ${called}`);
  if (joined) return call(member(receiver.first.first, joined), [...receiver.parts.slice(1), ...args]);
  if (called === 'is_err') return negated(method(receiver, 'is_ok'));
  if (called === 'expect' && args.length === 1) return call(member(receiver, 'unwrap'), []);
  if (called === 'expect_err') return method(receiver, 'unwrap_err');
  if (earlier === 'map' && called === 'unwrap_or')
    return call(member(receiver.first.first, 'map_or'), [...args, receiver.last]);
  if (called === 'unwrap_or' && args.every(isDefault)) return method(receiver, 'unwrap_or_default');
  if (called === 'map_or' && args[0]?.text !== 'false' && isDefault(args[0] ?? NO_FORM))
    return method(method(receiver, 'map', ...args.slice(1)), 'unwrap_or_default');
  if (called === 'map_or' && args[0]?.text === 'false') return method(receiver, 'is_some_and', ...args.slice(1));
  if (called === 'map' && args.length === 1 && args.every(keepsValue)) return receiver;
  const synonym = SYNONYMS.get(called);
  if (synonym) return method(receiver, synonym, ...args);
  if (SAME_VALUE.test(called) && args.length === 0) return callee.first;
  if (called === 'unwrap') return form('awaited', callee.first);
  if (called === 'is_empty') return operation('==', method(callee.first, 'len'), ZERO);
  if (called === 'is_none' || called === 'is_some')
    return compared(called === 'is_none' ? '==' : '!=', callee.first, name('None'));
  if (called === 'as_bytes' && callee.first.is('literal')) return callee.first;
  if (/^m(?:ax|in)_value$/.test(called) && NUMERIC.test(callee.first.text))
    return member(callee.first, called.slice(0, 3).toUpperCase());
  if (called === 'count' && args.length === 0) return method(callee.first, 'len');
  if (called === 'nth' && args[0]?.text === '0') return method(callee.first, 'next');
  const [{ last: lazy } = NO_FORM] = args;
  if (/^(?:unwrap|ok)_or_else$/.test(called) && lazy.is('block') && lazy.parts.length === 1) {
    if (lazy.first.is('fail')) return form('awaited', callee.first);
    const value = new Form(lazy.first.kind, lazy.first.parts, lazy.first.text);
    return call(member(receiver, called.replace('_else', '')), [value]);
  }
  if (called === 'from' && NUMERIC.test(callee.first.text)) return cast(args[0] ?? NO_FORM, callee.first);
  if (called === 'get' && args[0]?.text === '0') return method(callee.first, 'first');
  if (callee.path === 'String.from' || callee.path === 'String.new') return args[0] ?? string('');
  return callee.path === 'Vec.new' ? form('list') : form('call', callee, ...args);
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
  const handsOn = only.is('call') && only.first.is('name') && params.key === form('params', ...only.parts.slice(1)).key;
  return handsOn && body.parts.length === 1 && names.length > 0 ? only.first : form('function', params, body);
}
