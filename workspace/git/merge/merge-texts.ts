// A three-way merge in which the other side wins. Git's own has no result where lines are merely adjacent.
import { diffArrays } from 'diff';

/** Comparing costs the square of this many changed lines. */
const MOST_EDITS = 10_000;

/** Lines that take the place of those from `start` up to `end`. */
interface Replacement {
  readonly start: number;
  end: number;
  lines: string[];
}

export interface Merged<Value> {
  readonly value: Value;
  /** Some of our change had to give way. */
  readonly overlaps: boolean;
  /** The changes overlap or are adjacent, which git would call a conflict. */
  readonly meets: boolean;
}

export const clean = <Value>(value: Value): Merged<Value> => ({ value, overlaps: false, meets: false });
export const givenWay = <Value>(value: Value): Merged<Value> => ({ value, overlaps: true, meets: true });

export function mergeTexts(base: string, ours: string, theirs: string): Merged<string> {
  if (base === theirs || base === ours) return clean(base === theirs ? ours : theirs);
  const isBinary = [base, ours, theirs].some((text) => text.includes('\0'));
  const lines = linesOf(base);
  const [mine, others] = isBinary ? [] : [ours, theirs].map((text) => replacements(lines, linesOf(text)));
  if (!mine || !others) return givenWay(theirs);

  const open = mine.filter((one) => !others.some((other) => isSame(one, other)));
  const fitting = open.filter((one) => !others.some((other) => collide(one, other)));
  const parts: string[][] = [];
  let next = 0;
  for (const one of [...fitting, ...others].sort((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(lines.slice(next, one.start), one.lines);
    next = one.end;
  }
  // A last line that has no end gets one if it is no longer the last.
  const merged = [...parts, lines.slice(next)].flat();
  const ended = merged.map((line, at) => (at < merged.length - 1 && !line.endsWith('\n') ? `${line}\n` : line));
  const meets = open.some((one) => others.some((other) => one.start <= other.end && other.start <= one.end));
  return { value: ended.join(''), overlaps: fitting.length < open.length, meets };
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const isSame = (one: Replacement, other: Replacement): boolean =>
  one.start === other.start && one.end === other.end && one.lines.join('') === other.lines.join('');

const collide = (one: Replacement, other: Replacement): boolean => one.start < other.end && other.start < one.end;

function replacements(base: string[], changed: string[]): Replacement[] | undefined {
  const parts = diffArrays(base, changed, { maxEditLength: MOST_EDITS });
  if (!parts) return undefined;
  const found: Replacement[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && found.at(-1)?.end !== at) found.push({ start: at, end: at, lines: [] });
    if (!added) at += value.length;
    const latest = found.at(-1);
    if (latest && added) latest.lines = value;
    if (latest && removed) latest.end = at;
  }
  return found.flatMap(lineByLine);
}

/** Lines that were each changed in place are changes of their own, so that one which overlaps costs no other. */
function lineByLine(whole: Replacement): Replacement[] {
  const { start, end, lines } = whole;
  if (lines.length !== end - start) return [whole];
  return lines.map((line, at) => ({ start: start + at, end: start + at + 1, lines: [line] }));
}
