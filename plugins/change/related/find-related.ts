import { structuredPatch } from 'diff';
import { type ActionContext, documents, groupBy, isAmong, wording } from '../../../sdk/index.js';
import { type Edit, originOf, readEdits } from '../read-edits.js';
import { LOCK_FILE, MOST_ALIGNED } from '../text/line-changes.js';
import { SourceReader } from '../text/source-reader.js';
import { wordsOf } from '../text/source-text.js';
import { importedBy, modulesIn } from './imported-files.js';
import type { Related, RelatedHunk, Search } from './schemas.js';

const MOST_HUNKS = 300;
const CONTEXT = 2;

/** Lines of a unified diff, and where they start on each side. */
interface Piece {
  readonly oldStart: number;
  readonly newStart: number;
  readonly lines: readonly string[];
}

export async function findRelated(search: Search, { snapshots }: ActionContext): Promise<Related> {
  const { since, until, names = [], always = [], never = [], most_lines = 40, longest_line = 200 } = search;
  const changes = (await snapshots.diff({ since, until })).filter(
    ({ path, binary, before, after }) =>
      !binary && !(after ?? before)?.isLink && !LOCK_FILE.test(path) && !isAmong(path, never),
  );
  const places = groupBy(search.places, ({ file }) => file);
  const failing = (await snapshots.files(until ?? (await snapshots.take()))).filter(({ path }) => places.has(path));
  const contents = await snapshots.contents(failing);
  // Patterns are enough to find imports, and a branch may have more files than are worth parsing.
  const reader = new SourceReader(search.languages, []);
  const sources = await Promise.all(
    failing.map(({ path, hash }) => reader.read(path, documents.decodeText(contents.get(hash) ?? Buffer.alloc(0)))),
  );
  const isImported = importedBy(sources);

  const edits = await readEdits(snapshots, changes, new SourceReader({}, []));
  const hunks = edits
    .filter(({ renamedTo }) => !renamedTo)
    .flatMap((edit) => {
      const was = edit.renamedFrom?.path ?? '';
      const is_imported = isImported(edit.path) || (was !== '' && isImported(was));
      const isWanted = is_imported || places.has(edit.path) || isAmong(edit.path, always);
      if (!isWanted && !names.some((name) => edit.after.text.includes(name) || originOf(edit).text.includes(name)))
        return [];
      return piecesOf(edit, most_lines)
        .map(
          (piece): RelatedHunk => ({
            file: edit.path,
            was,
            status: was ? 'renamed' : edit.status,
            line: piece.newStart,
            text: textOf(piece, longest_line),
            distance: distanceOf(piece, places.get(edit.path) ?? []),
            is_imported,
            ...namesIn(piece, names),
          }),
        )
        .filter((hunk) => isWanted || hunk.names.length > 0);
    });
  const ties = ({ distance, is_imported, names, changed_names }: RelatedHunk): number =>
    [distance >= 0, distance === 0, is_imported, names.length > 0, changed_names.length > 0].filter(Boolean).length;
  const kept = new Set(hunks.toSorted((one, other) => ties(other) - ties(one)).slice(0, MOST_HUNKS));
  return { imports: [...new Set(sources.flatMap(modulesIn))], hunks: hunks.filter((hunk) => kept.has(hunk)) };
}

const without = (sign: '+' | '-', lines: readonly string[]): number => lines.filter((line) => line[0] !== sign).length;

function piecesOf(edit: Edit, most: number): Piece[] {
  const [before, after] = [originOf(edit).text, edit.after.text];
  if (before === after) return edit.renamedFrom ? [{ oldStart: 1, newStart: 1, lines: [] }] : [];
  const signed = (sign: string, text: string): string[] =>
    (text.match(/.*\n|.+/g) ?? []).map((line) => sign + line.trimEnd());
  const aligned =
    before && after
      ? structuredPatch('', '', before, after, '', '', { context: CONTEXT, maxEditLength: MOST_ALIGNED })
      : undefined;
  const hunks = aligned?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...signed('-', before), ...signed('+', after)] },
  ];
  const pieces: Piece[] = [];
  for (const hunk of hunks) {
    const all = hunk.lines.filter((line) => line[0] !== '\\');
    let { oldStart, newStart } = hunk;
    for (let at = 0; at < all.length; at += most) {
      const lines = all.slice(at, at + most);
      if (lines.some((line) => line[0] !== ' ')) pieces.push({ oldStart, newStart, lines });
      oldStart += without('+', lines);
      newStart += without('-', lines);
    }
  }
  return pieces;
}

function textOf({ oldStart, newStart, lines }: Piece, longest: number): string {
  if (lines.length === 0) return '';
  const range = `@@ -${oldStart},${without('+', lines)} +${newStart},${without('-', lines)} @@`;
  return [range, ...lines.map((line) => wording.truncate(line, longest))].join('\n');
}

function distanceOf({ newStart, lines }: Piece, places: readonly { line: number }[]): number {
  const end = newStart + Math.max(without('-', lines), 1) - 1;
  const distances = places.map(({ line }) => Math.max(newStart - line, line - end, 0));
  return distances.length === 0 ? -1 : distances.reduce((least, one) => Math.min(least, one));
}

function namesIn({ lines }: Piece, names: readonly string[]): Pick<RelatedHunk, 'names' | 'changed_names'> {
  const wordsOn = (sign: string): Set<string> => new Set(wordsOf(lines.filter((line) => line[0] === sign).join('\n')));
  const [removed, added] = [wordsOn('-'), wordsOn('+')];
  return {
    names: names.filter((name) => removed.has(name) || added.has(name)),
    changed_names: names.filter((name) => removed.has(name) !== added.has(name)),
  };
}
