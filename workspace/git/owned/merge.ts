// Three-way merges in which the other side wins. Git's own would also give up on lines that are merely adjacent.
import { diffArrays } from 'diff';
import { contentOf, type Entry, SYMLINK, sameEntry, storeContent } from '../store/entries.js';
import type { Store } from '../store/store.js';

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
}

type Version = Entry | undefined;

export async function mergeFiles(
  store: Store,
  base: Version,
  ours: Version,
  theirs: Version,
): Promise<Merged<Version>> {
  if (sameEntry(base, theirs) || sameEntry(ours, theirs)) return { value: ours, overlaps: false };
  if (sameEntry(base, ours)) return { value: theirs, overlaps: false };
  if (!base || !ours || !theirs || [base, ours, theirs].some(({ mode }) => mode === SYMLINK))
    return { value: theirs, overlaps: true };

  const textOf = async (entry: Entry): Promise<string> => (await contentOf(store, entry)).toString('latin1');
  const { value, overlaps } = mergeTexts(...(await Promise.all([textOf(base), textOf(ours), textOf(theirs)])));
  const { mode, permissions } = theirs.permissions === base.permissions ? ours : theirs;
  return { value: { blob: await storeContent(store, Buffer.from(value, 'latin1')), mode, permissions }, overlaps };
}

export function mergeTexts(base: string, ours: string, theirs: string): Merged<string> {
  if (base === theirs || base === ours) return { value: base === theirs ? ours : theirs, overlaps: false };
  const isBinary = [base, ours, theirs].some((text) => text.includes('\0'));
  const lines = linesOf(base);
  const [mine, all] = isBinary ? [] : [ours, theirs].map((text) => replacements(lines, linesOf(text)));
  if (!mine || !all) return { value: theirs, overlaps: true };
  // A check that formats the run's lines has not made them anyone else's.
  const onlyFormats = ({ start, end, lines: changed }: Replacement): boolean =>
    bare(changed) === bare(lines.slice(start, end));
  const others = all.filter((other) => !(mine.some((one) => collide(one, other)) && onlyFormats(other)));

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
  return { value: ended.join(''), overlaps: fitting.length < open.length };
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const bare = (lines: readonly string[]): string => lines.join('').replace(/[ \t\r\n;,'"]/g, '');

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
