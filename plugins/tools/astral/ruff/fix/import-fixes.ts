import { groupBy, jsonIn, mapsIn, type repairs, valueAt } from '../../../../../sdk/index.js';
import type { NeededImports } from './needed-imports.js';
import type { Import } from './python-imports.js';

const isTwin = (a: Import, b: Import): boolean => a.target === b.target && a.name === b.name;

/** Why each import that is in `before` and not in `after` should have stayed, for those that should. */
export function wronglyRemoved(file: string, before: string, after: string, needed: NeededImports): string[] {
  const [all, left] = [needed.importsIn(codeOf(file, before)), needed.importsIn(codeOf(file, after))];
  const stays = (one: Import): boolean => left.some((other) => isTwin(one, other) && mayServe(other, one));
  const gone = all.filter((one) => !stays(one));
  return [...needed.among(file, all, gone)].map(([one, reason]) => keptBecause(file, one, reason));
}

/** Fixes for findings whose own fix removes an import. Those that are needed stay, and `skipped` says why. */
export function importFixes(
  draft: repairs.Draft,
  findings: readonly repairs.Finding[],
  needed: NeededImports,
  skipped: string[],
): repairs.Fix[] {
  const { file, text } = draft;
  const all = needed.importsIn(text);
  const placed = findings.flatMap((finding) => {
    const one = all.find(({ start, end }) => start <= finding.start && finding.start < end);
    return one ? { finding, one } : [];
  });
  const isRepeat = (one: Import): boolean =>
    all.some((other) => other.start < one.start && isTwin(one, other) && other.block === -1);
  const unused = [...new Set(placed.map(({ one }) => one))].filter((one) => !isRepeat(one));
  const kept = needed.among(file, all, unused);
  for (const [one, reason] of kept) skipped.push(keptBecause(file, one, reason));

  const going = placed.filter(({ one }) => !kept.has(one));
  return [...groupBy(going, ({ one }) => String(one.statement.start)).values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const { statement } = first.one;
    const names = all.filter((one) => one.statement.start === statement.start);
    // Ruff's fix for a statement removes every name that its rule found there, needed or not.
    const own = group.filter(({ finding }) => finding.code === first.finding.code);
    const removed = new Set(own.map(({ one }) => one));
    const edits = removed.size === names.length ? (first.finding.edits ?? []) : withoutNames(text, names, removed);
    return { name: first.finding.code, findings: own.map(({ finding }) => finding), edits, claims: statement };
  });
}

function mayServe(other: Import, one: Import): boolean {
  return other.isGlobal === one.isGlobal && other.runs === one.runs;
}

function keptBecause(file: string, { name, target, meaning }: Import, reason: string): string {
  return `${file}: the import of ${meaning === target ? name : target} was kept, as ${reason}.`;
}

/** Takes some names, but not all, out of a statement. A name that has a line to itself takes the line along. */
function withoutNames(text: string, names: readonly Import[], removed: ReadonlySet<Import>): repairs.Edit[] {
  const lastKept = names.findLastIndex((one) => !removed.has(one));
  const isBracketed = text.slice(names[0]?.statement.start, names[0]?.start).includes('(');
  return names.flatMap((one, index) => {
    if (!removed.has(one)) return [];
    const lineStart = text.lastIndexOf('\n', one.start) + 1;
    const rest = text.slice(one.end, text.indexOf('\n', one.end) + 1 || undefined);
    if (isBracketed && text.slice(lineStart, one.start).trim() === '' && /^\s*,?\s*(#.*)?\s*$/.test(rest))
      return { start: lineStart, end: one.end + rest.length, text: '' };
    const previous = names[index - 1];
    if (index > lastKept && previous && (!isBracketed || !text.slice(previous.end, one.start).includes('\n')))
      return { start: previous.end, end: one.end, text: '' };
    return { start: one.start, end: one.end + (/^[ \t]*,[ \t]*/.exec(rest)?.[0].length ?? 0), text: '' };
  });
}

/** A file's Python: for a notebook, its code cells without their magics. */
function codeOf(file: string, text: string): string {
  if (!file.endsWith('.ipynb')) return text;
  const cells = mapsIn(valueAt(jsonIn(text), 'cells')).filter(({ cell_type }) => cell_type === 'code');
  return cells
    .map(({ source }) => [source].flat().join(''))
    .join('\n')
    .replace(/^[ \t]*[%!].*/gm, '');
}
