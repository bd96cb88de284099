// Which of a recipe's sites are nearest to something that went wrong after it.
import { diffArrays } from 'diff';
import { groupBy } from '../../sdk/index.js';
import type { CodeBase } from './rewrite/code-base.js';
import type { SiteFacts } from './schemas.js';
import { outwards, partAt, textOf } from './syntax/parts.js';
import { lineAt, spanOfLine } from './syntax/places.js';
import type { Source } from './syntax/source.js';

export interface Trouble {
  readonly file: string;
  /** In the changed file, or 0 for all of it. */
  readonly line: number;
  readonly text?: string;
}

export interface Blame {
  nearness: 'line' | 'name' | 'block' | 'file' | 'none';
  sites: string[];
}

type Lines = readonly [first: number, last: number];

export async function blame(
  troubles: readonly Trouble[],
  sites: readonly SiteFacts[],
  before: CodeBase,
  after: CodeBase,
): Promise<Blame[]> {
  const places = sites.flatMap(({ fingerprint, places }) => places.map((place) => ({ ...place, fingerprint })));
  const [byFile, declarations] = [
    groupBy(places, ({ file }) => file),
    places.filter(({ declares }) => declares.length > 0),
  ];
  const files = troubles.map(({ file }) => file);
  await before.load(files);
  await after.load(files);
  const origins = new Map<string, Lines[]>();
  const blames: Blame[] = [];
  for (const { file, line, text = '' } of troubles) {
    const [was, is, here] = [await before.source(file), await after.source(file), byFile.get(file) ?? []];
    if (was && is && !origins.has(file)) origins.set(file, originsOf(was, is));
    const origin = origins.get(file)?.[line - 1];
    const on = (lines?: Lines): typeof here =>
      lines ? here.filter((place) => place.line <= lines[1] && lines[0] <= place.end_line) : [];
    const words = new Set(`${text} ${is && origin ? textOf(is, spanOfLine(is, line)) : ''}`.match(/[\w$]+/g));
    const blocks = was && origin ? blocksAround(was, origin[0]) : [];
    const nearest = [
      ['line', on(origin)],
      ['name', declarations.filter(({ declares }) => declares.some((name) => words.has(name)))],
      ['block', on(blocks.find((lines) => on(lines).length > 0))],
      ['file', here],
    ] as const;
    const [nearness = 'none', found = []] = nearest.find(([, some]) => some.length > 0) ?? [];
    blames.push({ nearness, sites: [...new Set(found.map(({ fingerprint }) => fingerprint))] });
  }
  return blames;
}

/** The innermost first, and without the file itself. */
const blocksAround = (source: Source, line: number): Lines[] =>
  outwards(partAt(source, spanOfLine(source, line).start))
    .slice(0, -1)
    .map(({ start, end }) => [lineAt(source, start), lineAt(source, end - 1)]);

/** For each line of the changed file, the lines that it was. */
function originsOf(before: Source, after: Source): Lines[] {
  const linesOf = ({ text }: Source): string[] => text.split('\n').map((line) => line.trim());
  const origins: Lines[] = [];
  let [next, replaced] = [1, 0];
  for (const { added, removed, count } of diffArrays(linesOf(before), linesOf(after))) {
    for (let at = 0; at < count && !removed; at += 1) {
      const one = added ? next - replaced + at : next + at;
      // A line that is only inserted goes with the one below it.
      origins.push(!added || replaced === count ? [one, one] : [next - replaced, replaced > 0 ? next - 1 : next]);
    }
    replaced = removed ? count : 0;
    if (!added) next += count;
  }
  return origins;
}
