import type { Finding } from '../facts-schema.js';
import { type Edit, originOf } from '../read-edits.js';
import type { Marker } from '../terms-schema.js';
import { hasWord } from '../text/source-text.js';
import { Tally } from '../text/tally.js';
import { findMatches, landmarkTest, type Mark, type Match, marksAt, squeezedLines } from './find-marks.js';

interface Placed extends Mark {
  /** The file's name before the edit. */
  readonly home: string;
  /** The other side of the edit has the target as a whole line, with no cast in it, besides those that this side has too. */
  readonly targetIsOnOtherSide: boolean;
}

/** Ways in which a mark may be an old one, surest first. Two marks can be the same when they give the same key. */
const SAMENESS: readonly ((mark: Placed) => unknown[] | false)[] = [
  // It is between the same words, wherever the lines now break.
  ({ stretch, home, neighbours }) => !stretch && [home, neighbours[1]],
  ({ stretch, home, neighbours }) => !stretch && [home, neighbours[0]],
  // It stayed on its line.
  ({ stretch, home, landmark, target }) => (stretch ? [home] : [home, landmark, target]),
  // It moved with its code, perhaps to another file.
  ({ stretch, target }) => [target, stretch?.size],
  // It is on another line of its statement, since checkers change their minds about where an error is.
  ({ stretch, home, statement }) => !stretch && statement !== '' && [home, statement],
  // Its line was edited. Were the old line still there, or the new one there already, it would have been swapped.
  ({ stretch, home, landmark, targetIsOnOtherSide }) => !stretch && !targetIsOnOtherSide && [home, landmark],
  // The code around it was rewritten, and it is still on the same thing.
  ({ stretch, home, subject, targetIsOnOtherSide }) =>
    !stretch && !targetIsOnOtherSide && subject !== '' && [home, subject],
];

/** Trying more of a run of identical lines than this would take quadratic time. */
const CANDIDATES = 50;

/** The marks after the edits that no mark before them accounts for. Each old one accounts for one at most. */
export function marksAdded(edits: readonly Edit[], markers: Readonly<Record<string, Marker>>): Finding[] {
  const sides = edits.filter(({ renamedTo }) => !renamedTo).map((edit) => marksOf(edit, markers));
  const old = new Set(sides.flatMap(({ before }) => before));
  let fresh = sides.flatMap(({ after }) => after);
  for (const sameness of SAMENESS) {
    const keyOf = (mark: Placed, name = mark.name): string => JSON.stringify([name, sameness(mark)]);
    const waiting = new Map<string, Placed[]>();
    for (const mark of [...old].filter(sameness).reverse()) {
      const key = keyOf(mark);
      waiting
        .set(key, waiting.get(key) ?? [])
        .get(key)
        ?.push(mark);
    }
    const succeeds = (mark: Placed, name: string): boolean => {
      const candidates = waiting.get(keyOf(mark, name)) ?? [];
      const match = candidates.slice(-CANDIDATES).findLast((candidate) => covers(candidate, mark));
      if (!match) return false;
      candidates.splice(candidates.lastIndexOf(match), 1);
      return old.delete(match);
    };
    fresh = fresh
      .filter((mark) => !succeeds(mark, mark.name))
      .filter((mark) => !markers[mark.name]?.replaces?.some((name) => succeeds(mark, name)));
  }
  // What was silenced in a whole file may be silenced line by line.
  const blankets = [...old].filter(({ coversFile }) => coversFile);
  const wasCovered = (mark: Placed): boolean =>
    blankets.some(
      (one) => one.home === mark.home && markers[mark.name]?.replaces?.includes(one.name) && covers(one, mark),
    );
  return fresh.filter((mark) => !wasCovered(mark)).map(({ source, line, name }) => source.finding(line, name));
}

/** Rules move from one plugin to another. */
const withoutPlugin = (rule: string): string => rule.replace(/^.*(?:\/|::)/, '');

function covers(old: Placed, fresh: Placed): boolean {
  const reachesFurther = old.home === fresh.home && (fresh.stretch?.landmarks ?? 0) > (old.stretch?.landmarks ?? 0);
  if (reachesFurther) return false;
  const [before, now] = [old.rules.map(withoutPlugin), fresh.rules.map(withoutPlugin)];
  return before.length === 0 || (now.length > 0 && now.every((rule) => before.includes(rule)));
}

function marksOf(edit: Edit, markers: Readonly<Record<string, Marker>>): Record<'before' | 'after', Placed[]> {
  const [before, after] = [originOf(edit), edit.after];
  const own = Object.entries(markers).filter(([, { language }]) => language === edit.language);
  const matchesIn = (source: typeof before): Match[] =>
    own.flatMap(([name, marker]) => findMatches(source, name, marker));
  const [old, fresh] = [matchesIn(before), matchesIn(after)];
  if (old.length + fresh.length === 0) return { before: [], after: [] };
  const isLandmark = landmarkTest(before, after);
  const place = (source: typeof before, matches: Match[], other: typeof before): Placed[] => {
    const lines = squeezedLines(source);
    const [here, there] = [new Tally(lines), new Tally(squeezedLines(other))];
    const isOnOtherSide = ({ target, line }: Mark): boolean => {
      // A cast's line is not its target, which has the cast taken out.
      const isCounted = lines[line] === target || !hasWord(lines[line] ?? '');
      return there.count(target) > Math.max(0, here.count(target) - Number(isCounted));
    };
    return marksAt(source, matches, isLandmark)
      .sort((one, another) => one.line - another.line)
      .map((mark) => ({ ...mark, home: before.path, targetIsOnOtherSide: isOnOtherSide(mark) }));
  };
  return { before: place(before, old, after), after: place(after, fresh, before) };
}
