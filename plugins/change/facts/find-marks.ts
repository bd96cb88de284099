import { matching, nodes, type Span } from '../../../sdk/index.js';
import { capturedBy } from '../queries.js';
import type { Marker } from '../terms-schema.js';
import { hasWord, type SourceText, squeeze, wordsOf } from '../text/source-text.js';
import { Tally } from '../text/tally.js';

const { ancestorsOf } = nodes;

/** One occurrence of a marker: a suppression, a cast, a skip or a shortcut. */
export interface Mark {
  readonly name: string;
  readonly source: SourceText;
  readonly line: number;
  /** The rules that it names. With none, it silences all. */
  readonly rules: readonly string[];
  /** The code that it applies to, without the marker itself. */
  readonly target: string;
  /** The last landmark above the target, which is the same for a line that was edited where it stands. */
  readonly landmark: string;
  /** The words on either side of each of its ends, which are the same wherever a formatter breaks the lines. */
  readonly neighbours: readonly [start: string, end: string];
  /** The first words of the statement that the target is in, if it is near the top of one. */
  readonly statement: string;
  /** The word in front of it on its line, which for a cast is what is cast. */
  readonly subject: string;
  /** For a marker that covers a stretch: how many landmarks and how many lines of code are in it. */
  readonly stretch?: { readonly landmarks: number; readonly size: number };
  readonly coversFile: boolean;
}

/** So much of a line on either side of a marker tells it apart. The whole of a minified one would be too slow. */
const CONTEXT = 200;
const NEIGHBOURS = 4;
/** Further into a statement than this, such as a long table, one line has nothing to do with another. */
const STATEMENT_LINES = 8;
const STATEMENT_WORDS = 20;
const HOLDS_STATEMENTS = /^(?:module|program|source_file|statement_list|declaration_list)$|(?:block|body|case)$/;

export const squeezedLines = ({ liveLines }: SourceText): string[] => liveLines.map(squeeze);

/** A landmark is a line of code that occurs once before the edit and once after it. */
export function landmarkTest(before: SourceText, after: SourceText): (line: string) => boolean {
  const tallies = [before, after].map((source) => new Tally(squeezedLines(source)));
  return (line) => hasWord(line) && tallies.every((tally) => tally.count(line) === 1);
}

/** Where a marker matched. */
export interface Match extends Span {
  readonly name: string;
  readonly rules: readonly string[];
  /** For a marker that covers a stretch: where that ends. It is infinite for the rest of the file. */
  readonly reach?: number;
}

export function findMatches(source: SourceText, name: string, marker: Marker): Match[] {
  const { comment, code, query, except, until } = marker;
  const view = comment === undefined ? source.possibleCode : source.unquoted;
  const found = [
    ...Array.from(matching.all(view, comment ?? code), ({ 0: text, index, indices }) => {
      const listed = indices?.slice(1).find(Boolean);
      const rules = (listed && source.text.slice(...listed).match(/[^\s,"'{}[\]]+/g)) ?? [];
      return { name, start: index, end: index + text.length, rules };
    }),
    ...capturedBy(query, source.tree).map((node) => ({ name, start: node.startIndex, end: node.endIndex, rules: [] })),
  ].sort((one, other) => one.start - other.start);
  if (found.length === 0) return [];

  // What the parser made of a broken statement is a guess, which excuses nothing.
  const excused = capturedBy(except?.join('\n'), source.tree).filter(
    (node) => !(ancestorsOf(node).at(-2) ?? node).hasError,
  );
  const counted = found.filter(({ end }) => !excused.some((node) => node.startIndex < end && end <= node.endIndex));
  if (until === undefined) return counted;
  const ends = Array.from(matching.all(view, until), ({ index }) => index).reverse();
  return counted.map((match) => {
    while ((ends.at(-1) ?? Number.POSITIVE_INFINITY) <= match.start) ends.pop();
    return { ...match, reach: ends.at(-1) ?? Number.POSITIVE_INFINITY };
  });
}

/** Matches, with what tells each from the others. */
export function marksAt(source: SourceText, matches: readonly Match[], isLandmark: (line: string) => boolean): Mark[] {
  const places = placesIn(source, isLandmark);
  const placeAt = (line: number): Place => places[Math.min(line, places.length - 1)] as Place;
  return matches.map(({ name, start, end, rules, reach }): Mark => {
    const line = source.lineAt(start);
    const own = around(source, line, start, end);
    const targetLine = hasWord(own) ? line : placeAt(source.lineAt(end) + 1).nextCode;
    const [from, to] = [placeAt(line), placeAt(Number.isFinite(reach) ? source.lineAt(reach ?? 0) : places.length)];
    return {
      name,
      source,
      line,
      rules,
      target: targetLine === line ? own : placeAt(targetLine).text,
      landmark: placeAt(targetLine).landmark,
      neighbours: [neighboursOf(source, start), neighboursOf(source, end)],
      statement: statementAt(source, targetLine),
      subject: wordsOf(source.live.slice(Math.max(source.startOf(line), start - CONTEXT), start)).at(-1) ?? '',
      coversFile: from.size === 0 && reach === Number.POSITIVE_INFINITY,
      ...(reach !== undefined && { stretch: { landmarks: to.landmarks - from.landmarks, size: to.size - from.size } }),
    };
  });
}

function neighboursOf({ live }: SourceText, at: number): string {
  const before = wordsOf(live.slice(Math.max(0, at - 2 * CONTEXT), at)).slice(-NEIGHBOURS);
  return `${before}|${wordsOf(live.slice(at, at + 2 * CONTEXT)).slice(0, NEIGHBOURS)}`;
}

function statementAt(source: SourceText, line: number): string {
  const column = source.liveLines[line]?.search(/\S/) ?? -1;
  let node = column === -1 ? undefined : source.tree?.descendantForIndex(source.startOf(line) + column);
  while (node?.parent && !HOLDS_STATEMENTS.test(node.parent.type)) node = node.parent;
  if (!node?.parent || line - node.startPosition.row > STATEMENT_LINES) return '';
  const text = source.live.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + 10 * CONTEXT));
  return wordsOf(text).slice(0, STATEMENT_WORDS).join(' ');
}

function around(source: SourceText, line: number, start: number, end: number): string {
  const [live, offset] = [source.liveLines[line] ?? '', source.startOf(line)];
  const [from, to] = [start - offset, end - offset];
  return squeeze(live.slice(Math.max(0, from - CONTEXT), from) + live.slice(to, to + CONTEXT));
}

/** A line, with running totals of what is above it. */
interface Place {
  readonly text: string;
  readonly landmark: string;
  readonly landmarks: number;
  readonly size: number;
  nextCode: number;
}

function placesIn(source: SourceText, isLandmark: (line: string) => boolean): Place[] {
  let [landmark, landmarks, size] = ['', 0, 0];
  const places = [...squeezedLines(source), ''].map((text, line): Place => {
    const place = { text, landmark, landmarks, size, nextCode: line };
    if (text) size++;
    if (isLandmark(text)) [landmark, landmarks] = [text, landmarks + 1];
    return place;
  });
  places.reduceRight((below, place) => {
    if (!place.text) place.nextCode = below.nextCode;
    return place;
  });
  return places;
}
