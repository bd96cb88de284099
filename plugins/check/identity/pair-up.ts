import type { Diagnostic } from '../../../sdk/index.js';

export type Key = (diagnostic: Diagnostic) => string;

const byPlace = (one: Diagnostic, other: Diagnostic): number => one.line - other.line || one.column - other.column;

/** Far enough apart that a column only breaks ties between lines. */
const LINE_WEIGHT = 1000;
const distance = (one: Diagnostic, other: Diagnostic): number =>
  Math.abs(one.line - other.line) * LINE_WEIGHT + Math.abs(one.column - other.column);

/** Pairs two lists of look-alikes in file order. The longer one's surplus is those that lie farthest from a partner. */
export function pairUp(left: readonly Diagnostic[], right: readonly Diagnostic[]): [Diagnostic, Diagnostic][] {
  if (left.length > right.length) return pairUp(right, left).map(([one, other]) => [other, one]);
  const few = left.toSorted(byPlace);
  const many = right.toSorted(byPlace);
  const pairs: [Diagnostic, Diagnostic][] = [];
  for (const [index, candidate] of many.entries()) {
    const seeker = few[pairs.length];
    if (!seeker) break;
    const next = many[index + 1];
    const canSpare = many.length - index > few.length - pairs.length;
    const nextIsNearer = next && distance(seeker, next) < distance(seeker, candidate);
    // Along an earlier line, distance grows with the column though the seeker is still ahead.
    const nextIsNotPast = next && byPlace(next, seeker) <= 0 && byPlace(candidate, seeker) < 0;
    if (!(canSpare && (nextIsNearer || nextIsNotPast))) pairs.push([seeker, candidate]);
  }
  return pairs;
}
