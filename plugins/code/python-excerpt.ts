import { type Statement, statementsIn } from './python-statements.js';

const LATER_CLAUSE = /^\s*(?:elif|else|except|finally)(?![\p{ID_Continue}])/u;

/**
 * Valid Python, line for line, with only the statements that hold a `wanted` line (from 1). Parsing is most of what a
 * scope costs, and most statements have no finding. Every block that is left still ends on its own line. Null when the
 * statements cannot be told apart.
 */
export function pythonExcerpt(lines: readonly string[], wanted: readonly number[]): string[] | null {
  const statements = statementsIn(lines);
  if (!statements) return null;
  const excerpt = new Array<string>(lines.length).fill('');
  const ahead = wanted.toSorted((one, other) => other - one);
  const at = (position: number): Statement => statements[position] as Statement;
  const textAt = (position: number): string => lines[at(position).first] as string;

  /** The position after a statement and what is indented beneath it. */
  const afterBody = (position: number): number => {
    const { indent } = at(position);
    let next = position + 1;
    while (next < statements.length && at(next).indent > indent) next++;
    return next;
  };

  /** The same, where decorators and later clauses, which cannot stand alone, count as one with it. */
  const afterCompound = (position: number, end: number): number => {
    let part = position;
    let next = afterBody(part);
    while (next < end && (textAt(part)[at(part).indent] === '@' || LATER_CLAUSE.test(textAt(next)))) {
      part = next;
      next = afterBody(part);
    }
    return next;
  };

  const keepHeaders = (start: number, end: number): void => {
    for (let position = start; position < end; ) {
      const { first, last, indent } = at(position);
      for (let line = first; line <= last; line++) excerpt[line] = lines[line] as string;
      const next = afterBody(position);
      // The body of `match` can hold nothing but cases.
      (textAt(position).startsWith('match', indent) ? keepHeaders : thinOut)(position + 1, next);
      position = next;
    }
  };

  const thinOut = (start: number, end: number): void => {
    for (let position = start; position < end; ) {
      const next = afterCompound(position, end);
      const { first, indent } = at(position);
      const { last } = at(next - 1);
      while ((ahead.at(-1) ?? Infinity) <= first) ahead.pop();
      if ((ahead.at(-1) ?? Infinity) <= last + 1) keepHeaders(position, next);
      else if (next === end) excerpt[last] = `${textAt(position).slice(0, indent)}pass`;
      position = next;
    }
  };

  thinOut(0, statements.length);
  return excerpt;
}
