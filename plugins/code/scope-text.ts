import { type Language, languageOf } from './languages.js';
import { type Definition, type Outline, outlineOf } from './outline.js';
import { pythonExcerpt } from './python-excerpt.js';
import type { Place, Reach, Scope } from './schemas.js';
import { withoutMagics } from './source-lines.js';

/** A scope before its source is cut out. */
export type Extent = Omit<Scope, 'source'>;

/** Finds the extent of places that are all in one text, a file or a cell. It is parsed once, and only if need be. */
export async function extentsIn(lines: readonly string[], places: readonly Place[], reach: Reach): Promise<Extent[]> {
  const path = places[0]?.path ?? '';
  const language = places.some(({ parses }) => parses === false) ? undefined : languageOf(path, lines[0] ?? '');
  const needsTree = places.some(({ depth, parses }) => depth === 'function' || typeof parses !== 'boolean');
  const outline =
    language && needsTree
      ? await outlineFor(places, path.endsWith('.ipynb') ? withoutMagics(lines) : lines, language)
      : null;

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

/** Where the syntax is known to be right, the parser need only see the statements that are asked about. */
async function outlineFor(
  places: readonly Place[],
  lines: readonly string[],
  language: Language,
): Promise<Outline | null> {
  const wanted = places.filter(({ depth }) => depth === 'function').map(({ line }) => lineWithin(lines, line));
  const isSound = language.grammar === 'python' && places.every(({ parses }) => parses);
  const excerpt = isSound ? pythonExcerpt(lines, wanted) : null;
  return (excerpt && (await outlineOf(excerpt, language, wanted))) ?? outlineOf(lines, language, wanted);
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
