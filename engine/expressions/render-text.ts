import { isMap } from '../data/json.js';
import { type Bound, evaluate } from './evaluate.js';
import { type Expression, spanOf } from './expression.js';
import { Misuse } from './misuse.js';
import { asBoolean, described } from './operators.js';
import type { Scope } from './scope.js';
import type { ForBlock, Text, TextPart } from './text.js';
import { asText } from './text-functions.js';

export function renderText({ parts, isChomped }: Text, scope: Scope): string {
  const text = renderParts(parts, scope, undefined);
  return isChomped ? text.replace(/\r?\n$/, '') : text;
}

function renderParts(parts: readonly TextPart[], scope: Scope, bound: Bound | undefined): string {
  return parts.map((part) => (typeof part === 'string' ? part : renderPart(part, scope, bound))).join('');
}

function renderPart(part: Exclude<TextPart, string>, scope: Scope, bound: Bound | undefined): string {
  if (!('block' in part)) return asText(evaluate(part, scope, bound));
  if (part.block === 'for') return renderLoop(part, scope, bound);
  const chosen = part.branches.find(({ test }) => read(test, scope, bound, asBoolean));
  return renderParts(chosen?.body ?? part.otherwise, scope, bound);
}

function renderLoop({ names, over, body, otherwise }: ForBlock, scope: Scope, outer: Bound | undefined): string {
  const turns = read(over, scope, outer, (whole): Bound[] => {
    if (!Array.isArray(whole) && !isMap(whole))
      throw new Misuse(`Cannot go through ${described(whole)}.`, 'Give it a list or a map.');
    if (names.length === 1) return (isMap(whole) ? Object.keys(whole) : whole).map((value) => ({ value, outer }));
    const entries = isMap(whole) ? Object.entries(whole) : [...whole.entries()];
    return entries.map(([key, value]) => ({ value, outer: { value: key, outer } }));
  });
  if (turns.length === 0) return renderParts(otherwise, scope, outer);
  return turns.map((bound) => renderParts(body, scope, bound)).join('');
}

/** A value of the wrong type is an error at the expression that gave it. */
function read<Read>(
  expression: Expression,
  scope: Scope,
  bound: Bound | undefined,
  as: (value: unknown) => Read,
): Read {
  try {
    return as(evaluate(expression, scope, bound));
  } catch (error) {
    throw error instanceof Misuse ? error.at(spanOf(expression)) : error;
  }
}
