import { allMatches } from '../patterns.js';
import type { Marker } from '../terms-schema.js';
import { hasWord, type SourceText, squeeze } from '../text/source-text.js';
import { Tally } from '../text/tally.js';

/** One occurrence of a marker: a suppression, a cast or a skip. */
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
  /** For a marker that covers a stretch: how many landmarks and how many lines of code are in it. */
  readonly stretch?: { readonly landmarks: number; readonly size: number };
}

/** So much of a line on either side of a marker tells it apart. The whole of a minified one would be too slow. */
const CONTEXT = 200;

export const squeezedLines = ({ liveLines }: SourceText): string[] => liveLines.map(squeeze);

/** A landmark is a line of code that occurs once before the edit and once after it. */
export function landmarkTest(before: SourceText, after: SourceText): (line: string) => boolean {
  const tallies = [before, after].map((source) => new Tally(squeezedLines(source)));
  return (line) => hasWord(line) && tallies.every((tally) => tally.count(line) === 1);
}

export function findMarks(
  source: SourceText,
  markers: readonly (readonly [string, Marker])[],
  isLandmark: (line: string) => boolean,
): Mark[] {
  const places = placesIn(source, isLandmark);
  const placeAt = (line: number): Place => places[Math.min(line, places.length - 1)] as Place;
  return markers.flatMap(([name, { comment, code, until }]) => {
    const view = comment === undefined ? source.code : source.unquoted;
    const ends = Array.from(allMatches(view, until), ({ index }) => index).reverse();
    return Array.from(allMatches(view, comment ?? code), ({ 0: text, index, indices }): Mark => {
      const line = source.lineAt(index);
      const own = around(source, line, index, index + text.length);
      const nextLine = placeAt(source.lineAt(index + text.length) + 1).nextCode;
      const targetLine = hasWord(own) ? line : nextLine;
      const listed = indices?.slice(1).find(Boolean);
      while ((ends.at(-1) ?? Number.POSITIVE_INFINITY) <= index) ends.pop();
      const [from, to] = [placeAt(line), placeAt(ends.length > 0 ? source.lineAt(ends.at(-1) ?? 0) : places.length)];
      return {
        name,
        source,
        line,
        rules: (listed && source.text.slice(...listed).match(/[^\s,"'{}[\]]+/g)) ?? [],
        target: targetLine === line ? own : placeAt(targetLine).text,
        landmark: placeAt(targetLine).landmark,
        ...(until !== undefined && {
          stretch: { landmarks: to.landmarks - from.landmarks, size: to.size - from.size },
        }),
      };
    });
  });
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
