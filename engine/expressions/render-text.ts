import { isMap } from '../data/json.js';
import { type Bound, evaluate } from './evaluate.js';
import { type Expression, spanOf } from './expression.js';
import { Misuse } from './misuse.js';
import { asBoolean, described } from './operators.js';
import type { Scope } from './scope.js';
import type { ForBlock, Text, TextPart } from './text.js';
import { asText } from './text-functions.js';

interface Written {
  text: string;
  /** Where the last value ends. A value's own line breaks are data, and are never chomped. */
  endOfValues: number;
}

export function renderText({ parts, isChomped }: Text, scope: Scope): string {
  const written = { text: '', endOfValues: 0 };
  write(parts, scope, undefined, written);
  const { text, endOfValues } = written;
  let end = text.length;
  while (isChomped && end > endOfValues && '\r\n'.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

function write(parts: readonly TextPart[], scope: Scope, bound: Bound | undefined, written: Written): void {
  for (const part of parts) {
    if (typeof part === 'string') written.text += part;
    else if (!('block' in part)) {
      const value = asText(evaluate(part, scope, bound));
      written.text += value;
      if (value !== '') written.endOfValues = written.text.length;
    } else if (part.block === 'for') writeLoop(part, scope, bound, written);
    else {
      const chosen = part.branches.find(({ test }) => read(test, scope, bound, asBoolean));
      write(chosen?.body ?? part.otherwise, scope, bound, written);
    }
  }
}

function writeLoop(
  { names, over, body, otherwise }: ForBlock,
  scope: Scope,
  outer: Bound | undefined,
  written: Written,
): void {
  const turns = read(over, scope, outer, (whole): Bound[] => {
    if (!Array.isArray(whole) && !isMap(whole))
      throw new Misuse(`Cannot go through ${described(whole)}.`, 'Give it a list or a map.');
    if (names.length === 1) return (isMap(whole) ? Object.keys(whole) : whole).map((value) => ({ value, outer }));
    const entries = isMap(whole) ? Object.entries(whole) : [...whole.entries()];
    return entries.map(([key, value]) => ({ value, outer: { value: key, outer } }));
  });
  if (turns.length === 0) write(otherwise, scope, outer, written);
  for (const bound of turns) write(body, scope, bound, written);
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
