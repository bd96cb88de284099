// Builders of normal forms.
import { Form, NO_FORM } from './form.js';

export { NO_FORM };

export const form = (kind: string, ...parts: Form[]): Form => new Form(kind, parts);
export const name = (text: string): Form => new Form('name', [], text);
export const property = (text: string): Form => new Form('property', [], text);
export const literal = (text: string): Form => new Form('literal', [], text);
export const string = (value: string): Form => literal(`"${value}`);
export const stringIn = ({ kind, text }: Form): string | undefined =>
  kind === 'literal' && text.startsWith('"') ? text.slice(1) : undefined;
export const method = (receiver: Form, called: string, ...args: Form[]): Form =>
  form('call', form('member', receiver, property(called)), ...args);

/** `a.b.c` as a form. */
export function dotted(path: string): Form {
  const [root = '', ...properties] = path.split('.');
  return properties.reduce((object, key) => form('member', object, property(key)), name(root));
}

/** Whatever its base, separators and trailing zeros. */
export function number(text: string): Form {
  const digits = text.replaceAll('_', '').toLowerCase();
  const value = Number(digits.replace(/^0(?=[0-7]+$)/, '0o'));
  return literal(Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : digits);
}

const OPPOSITES = new Map([
  ['==', '!='],
  ['!=', '=='],
  ['in', 'not in'],
  ['not in', 'in'],
]);

const MIRRORED = new Map(Object.entries({ '<': '>', '>': '<', '<=': '>=', '>=': '<=' }));

const COMPLEMENTS = new Map(Object.entries({ '<': '>=', '>': '<=', '<=': '>', '>=': '<' }));

/** `a <= b` implies `!(a > b)`. The reverse does not hold, since NaN is neither. */
export function deniedComplement({ kind, text, parts }: Form): Form[] {
  const complement = kind === 'operation' ? COMPLEMENTS.get(text) : undefined;
  return complement ? [form('assert', operation('!', operation(complement, ...parts)))] : [];
}

/** A literal goes to the right of a comparison, and a negation into an equality. */
export function operation(operator: string, ...operands: Form[]): Form {
  const [left = NO_FORM, right = NO_FORM] = operands;
  const opposite = left.is('operation') ? OPPOSITES.get(left.text) : undefined;
  if (operator === '!' && opposite) return new Form('operation', left.parts, opposite);
  if (operator === '-' && operands.length === 1 && left.is('literal')) return literal(`-${left.text}`);
  if (operator === '+' && operands.length === 2 && operands.some(isText)) return template(operands);
  const mirrored = /^[=!]==?$/.test(operator) ? operator : MIRRORED.get(operator);
  if (mirrored && left.is('literal') && !right.is('literal')) return new Form('operation', [right, left], mirrored);
  return new Form('operation', operands, operator);
}

const isText = (piece: Form): boolean => piece.is('template') || stringIn(piece) !== undefined;

/** A string made of pieces, whether by interpolation, formatting or `+`. */
export function template(pieces: readonly Form[]): Form {
  const joined: Form[] = [];
  for (const piece of pieces.flatMap((one) => (one.is('template') ? one.parts : one))) {
    const [earlier, text] = [stringIn(joined.at(-1) ?? NO_FORM), stringIn(piece)];
    if (earlier !== undefined && text !== undefined) joined[joined.length - 1] = string(earlier + text);
    else if (text !== '') joined.push(piece);
  }
  const [only = string('')] = joined;
  return joined.length <= 1 && isText(only) ? only : new Form('template', joined);
}

/** A value in a template, with how it is to be shown. */
export const shown = (value: Form, how: string): Form => (how === '' ? value : new Form('shown', [value], how));

/** The template that a format string with `{}`, `{0}` and `{name:how}` stands for. */
export function formatted(format: string, args: readonly Form[]): Form {
  let next = 0;
  const pieces = format.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, at) => {
    if (at % 2 === 0) return string(piece);
    if (piece === '{{' || piece === '}}') return string(piece.slice(1));
    const [, key = '', how = ''] = /^\{(\w*)(.*)\}$/s.exec(piece) ?? [];
    const named = args.find((arg) => arg.is('pair') && arg.first.text === key)?.last;
    return shown(named ?? (/^\d*$/.test(key) ? args[key === '' ? next++ : Number(key)] : undefined) ?? name(key), how);
  });
  return template(pieces);
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\' };

/** Enough to make a string equal under other quotes, or raw. Other escapes stay as they are written. */
export const unescaped = (text: string): string =>
  text.replace(/\\([\\'"`ntr\n])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);

/** A function whose last `return` is its result, as the last expression of one that needs no `return`. */
export function lambda(params: readonly Form[], body: Form): Form {
  if (!body.is('block')) return lambda(params, form('block', new Form('exit', [body], 'return', body.line)));
  const { kind, text, parts, line } = body.last;
  const result = parts.length === 0 ? [] : [new Form('result', parts, '', line)];
  const steps = kind === 'exit' && text === 'return' ? [...body.parts.slice(0, -1), ...result] : body.parts;
  return form('function', new Form('params', params), body.with(steps));
}

/** A function's block, for a place where its last value is of no interest. */
export const withoutResult = (body: Form): Form =>
  body.with(body.parts.map((step) => (step.is('result') ? step.first.at(step.line) : step)));

/** The fixed words of a test's title, which stay when a variable in it is renamed. */
export const titleOf = ({ all }: Form): string => all.map((part) => stringIn(part) ?? '').join('');
