// How two texts differ, layout aside.
import { diffArrays } from 'diff';
import { surplus } from './tally.js';

export const LOCK_FILE = /(\.lockb?|-lock\.(json|yaml)|(^|\/)(npm-shrinkwrap\.json|go\.sum))$/;
/** What a formatter adds and takes away. */
const LAYOUT = /[\s,;'"`()]/g;
/** Aligning takes time in the square of the lines that differ. */
export const MOST_ALIGNED = 3000;

export const bare = (line: string): string => line.replace(LAYOUT, '');
/** A bracket on a line of its own was dropped with that line. */
export const unwrapped = (lines: readonly string[]): string => lines.join('').replace(/[[\]{}]/g, '');

export interface BareLine {
  /** From 0. */
  readonly number: number;
  readonly text: string;
}

/** A run of lines that differ. */
export interface Difference {
  readonly removed: BareLine[];
  readonly added: BareLine[];
}

export const textsOf = (lines: readonly BareLine[]): string[] => lines.map(({ text }) => text);

/** Lines that are only wrapped in another way are no difference. Texts too unlike to align have one, of all that differs. */
export function differences(before: readonly BareLine[], after: readonly BareLine[]): Difference[] {
  const parts = diffArrays(textsOf(before), textsOf(after), { maxEditLength: MOST_ALIGNED });
  if (!parts) return [{ removed: beyond(before, after), added: beyond(after, before) }];
  const found: Difference[] = [{ removed: [], added: [] }];
  let [old, fresh] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (removed) found.at(-1)?.removed.push(...before.slice(old, old + count));
    else if (added) found.at(-1)?.added.push(...after.slice(fresh, fresh + count));
    else found.push({ removed: [], added: [] });
    if (!added) old += count;
    if (!removed) fresh += count;
  }
  return found.filter(({ removed, added }) => unwrapped(textsOf(removed)) !== unwrapped(textsOf(added)));
}

const beyond = (lines: readonly BareLine[], others: readonly BareLine[]): BareLine[] =>
  surplus(textsOf(lines), textsOf(others)).flatMap((at) => lines[at] ?? []);
