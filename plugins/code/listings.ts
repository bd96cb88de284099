import { groupBy, type SourceLines, wording } from '../../sdk/index.js';
import type { Listing, ListingLimits, Place } from './schemas.js';
import type { Extent } from './scope-text.js';

/** A place with its text, and the extent of its scope there. */
export interface Located {
  readonly place: Place;
  readonly text: SourceLines;
  readonly extent: Extent;
}

/** The lines chosen from one file or cell, by number, as they are shown. */
type Rows = Map<number, string>;

/** What a row takes beside its code: the mark, the number, the bar and the line end. */
const MARGIN = 10;

/** One listing for each text. The places are served in order, and one whose lines no longer fit is left out. */
export function listingsOf(located: readonly Located[], limits: ListingLimits): Listing[] {
  const listable = located.filter(
    ({ place: { line }, text }) => line >= 1 && line <= text.lines.length && !text.whole.includes('\0'),
  );
  const chosen = new Map<SourceLines, Rows>();
  let room = limits.budget;
  for (const one of listable) {
    const rows = chosen.get(one.text) ?? new Map();
    const added = rowsAround(one, limits).filter(([number]) => !rows.has(number));
    const cost = added.reduce((sum, [, code]) => sum + code.length + MARGIN, 0);
    if (cost > room) continue;
    room -= cost;
    for (const [number, code] of added) rows.set(number, code);
    chosen.set(one.text, rows);
  }
  return [...groupBy(listable, ({ text }) => text)].flatMap(([text, inText]) => {
    const [rows, places] = [chosen.get(text), inText.map(({ place }) => place)];
    if (!rows || !places[0]) return [];
    const { path, cell = null } = places[0];
    return { path, cell, text: numbered(rows, new Set(places.map(({ line }) => line))) };
  });
}

function rowsAround({ place, text, extent }: Located, { reach, longest_line }: ListingLimits): [number, string][] {
  const first = Math.max(extent.start_line, place.line - reach);
  const last = Math.min(extent.end_line, place.line + reach);
  return text.lines.slice(first - 1, last).map((code, index) => {
    const number = first + index;
    return [number, cut(code, longest_line, number === place.line ? place.column : undefined)];
  });
}

/** Of a long line, such as a minified file's, the part around the column. */
function cut(code: string, longest: number, column = 0): string {
  const start = column - Math.floor(longest / 2);
  const isFarIn = code.length > longest && start > 0 && column <= code.length;
  return wording.truncate(isFarIn ? `…${wording.endOf(code, code.length - start)}` : code, longest);
}

function numbered(rows: Rows, marked: ReadonlySet<number>): string {
  const numbers = [...rows.keys()].sort((one, other) => one - other);
  const width = String(numbers.at(-1)).length;
  return numbers
    .flatMap((number, index) => [
      ...(index > 0 && !rows.has(number - 1) ? ['  …'] : []),
      `${marked.has(number) ? '>' : ' '} ${String(number).padStart(width)} | ${rows.get(number)}`.trimEnd(),
    ])
    .join('\n');
}
