import { grammarOf, type Language } from '../../sdk/index.js';
import { type Definition, type Outline, outlineOf } from './outline.js';
import type { Place, Reach, Scope } from './schemas.js';

/** A scope before its source is cut out. */
export type Extent = Omit<Scope, 'source'>;

/** Finds the extent of places that are all in one text, a file or a cell. It is parsed once, and only if need be. */
export async function extentsIn(
  lines: readonly string[],
  places: readonly Place[],
  reach: Reach,
  languages: readonly Language[],
): Promise<Extent[]> {
  const path = places[0]?.path ?? '';
  const isBroken = places.some(({ parses }) => parses === false);
  const language = isBroken ? undefined : languages.findLast((one) => grammarOf(one, path, lines[0]));
  const grammar = language && grammarOf(language, path, lines[0]);
  const needsTree = places.some(({ depth, parses }) => depth === 'function' || typeof parses !== 'boolean');
  const wanted = places.filter(({ depth }) => depth === 'function').map(({ line }) => lineWithin(lines, line));
  const code = path.endsWith('.ipynb') ? withoutMagics(lines) : lines;
  const outline = grammar && needsTree ? await outlineOf(code, grammar, language.scopes, wanted) : null;

  return places.map((place): Extent => {
    const first = lineWithin(lines, place.line);
    const last = Math.min(Math.max(place.end_line ?? first, first), lines.length);
    const around = (degraded: boolean, name: string | null = null): Extent => ({
      kind: 'line',
      name,
      start_line: Math.max(1, first - reach.context_lines),
      end_line: Math.min(lines.length, last + reach.context_lines),
      degraded,
    });
    if (!outline && !(language && place.parses && place.depth !== 'function')) return around(true);
    if (place.depth === 'module')
      return { kind: 'module', name: null, start_line: 1, end_line: lines.length, degraded: false };
    if (place.depth === 'line' || !outline) return around(false);

    const holders = holdersOf(outline, first, last, unitsBefore(lines[first - 1] ?? '', place.column));
    const holder = holders.findLast(({ kind }) => kind === 'function') ?? holders.at(-1);
    if (!holder || (holder.kind === 'class' && !reach.classes)) return around(false, holder?.name);
    const { kind, name, startLine, endLine } = holder;
    return { kind, name, start_line: startLine, end_line: endLine, degraded: false };
  });
}

const lineWithin = (lines: readonly string[], line: number): number => Math.min(Math.max(line, 1), lines.length);

function holdersOf(outline: Outline, first: number, last: number, column: number): Definition[] {
  return (outline.get(first) ?? []).filter(({ startLine, endLine, columns }) => {
    if (endLine < last) return false;
    return !columns || ((startLine < first || columns[0] <= column) && (endLine > first || column < columns[1]));
  });
}

/** Without a column, a line stands for its first character. */
function unitsBefore(line: string, column = 0): number {
  if (column === 0) return Math.max(0, line.search(/\S/));
  return /[\ud800-\udbff]/.test(line) ? [...line].slice(0, column - 1).join('').length : column - 1;
}

/** `%time`, `!ls`, `files = !ls` and `len?`, which IPython reads and Python does not. */
const IPYTHON_LINE = /^(\s*)(?:(?:[\w, ]+=\s*)?(?:%{1,2}[A-Za-z_]|!(?!=)|\?).*|[\w.]+\?{1,2}\s*)$/;

/** A notebook cell as plain Python, line for line. */
function withoutMagics(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(IPYTHON_LINE, '$1_'));
}
