// Regular expressions and globs that a user wrote. None can hang a run: a slow one is an error.
import { boundedSearch } from '../engine/patterns/bounded-search.js';

export { glob } from '../engine/expressions/text-functions.js';
export {
  boundedTest as test,
  placed,
  schemaPattern as forSchema,
  timedSearch as timed,
} from '../engine/patterns/bounded-search.js';
export { withContents } from '../workspace/files/globs.js';

const compiled = new Map<string, RegExp>();

/** Flags may stand in front, as in a playbook's expressions: `(?i)`. */
function compile(pattern: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const expression =
    compiled.get(pattern) ?? new RegExp(pattern.slice(prefix.length), [...new Set(`dgm${flags}`)].join(''));
  compiled.set(pattern, expression);
  return expression;
}

export function all(text: string, pattern: string | undefined): Iterable<RegExpExecArray> {
  const expression = pattern === undefined ? undefined : compile(pattern);
  if (!expression) return [];
  expression.lastIndex = 0;
  return boundedSearch(expression, text, () => [...text.matchAll(expression)]);
}

export function first(text: string, pattern: string | undefined): RegExpExecArray | null {
  if (pattern === undefined) return null;
  const expression = compile(pattern);
  return boundedSearch(expression, text, () => {
    expression.lastIndex = 0;
    return expression.exec(text);
  });
}

/** A match that begins where the text does. */
export function atStart(text: string, pattern: string | undefined): RegExpExecArray | null {
  const match = first(text, pattern);
  return match?.index === 0 ? match : null;
}

/** The first group that took part, so that each alternative of a pattern can have its own. */
export const captured = (match: RegExpExecArray): string => match.slice(1).find((group) => group !== undefined) ?? '';
