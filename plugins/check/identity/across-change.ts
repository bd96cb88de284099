// Which diagnostics of a base are still there after a whole branch, which renames, moves and rewords.
import type { Diagnostic } from '../../../sdk/index.js';
import { gist, type Likeness, pairBy, STRICT } from './compare.js';
import { hasText, isTopLevel, scopePart, textPart } from './fingerprint.js';
import type { LineTrail } from './line-trail.js';
import { type Rename, withoutRenamedPaths } from './renamed-paths.js';

export interface Change {
  readonly renames: readonly Rename[];
  readonly isLenient: boolean;
  /** By each file's present path, where they are known. */
  readonly trails: ReadonlyMap<string, LineTrail>;
}

/** For each of `after` that was there before, the one that it was. */
export function pairAcross(
  before: readonly Diagnostic[],
  after: readonly Diagnostic[],
  { renames, isLenient, trails }: Change,
): Map<Diagnostic, Diagnostic> {
  const newPaths = new Map(renames.map(({ from, to }) => [from, to]));
  const reword = renames.length > 0 ? withoutRenamedPaths(renames) : (message: string) => message;
  const deleted = new Set<Diagnostic>();
  const comparable = (one: Diagnostic, file = one.file): Diagnostic => ({
    ...one,
    file,
    message: reword(one.message, file),
    // A script may have been renamed, and of two checks with one compiler either may report its error.
    source: isLenient && one.file !== '' && one.tool !== 'command' ? one.tool.replace(/-.*/, '') : one.source,
  });
  const followed = (one: Diagnostic): Diagnostic => {
    const now = comparable(one, newPaths.get(one.file));
    const place = one.cell ? undefined : trails.get(now.file)?.follow(one.line);
    if (place) now.line = place.line;
    if (place?.isDeleted) deleted.add(now);
    return now;
  };
  const olds = new Map(before.map((one) => [followed(one), one]));
  const news = new Map(after.map((one) => [comparable(one), one]));

  const earlier = new Map<Diagnostic, Diagnostic>();
  for (const [is, was] of pairBy(isLenient ? lenient(trails, deleted) : STRICT, [...olds.keys()], [...news.keys()])) {
    const hasWorsened = isLenient && is.severity === 'error' && was.severity !== 'error';
    if (!hasWorsened) earlier.set(news.get(is) as Diagnostic, olds.get(was) as Diagnostic);
  }
  return earlier;
}

/** Strongest first. Unlike the strict ones, none goes by the statement alone: a branch may fix one and write its like. */
function lenient(trails: Change['trails'], deleted: ReadonlySet<Diagnostic>): Likeness[] {
  const anywhere = (one: Diagnostic): string => gist({ ...one, file: '' });
  const inAnyWords = (one: Diagnostic): string => gist({ ...one, message: '' });
  const lineAndScope = (one: Diagnostic): string => textPart(one) + scopePart(one);
  const lineNumber: Likeness = (one) => (trails.has(one.file) && !deleted.has(one) ? `${one.line}` : undefined);
  // The top level is no scope to go by, when it is known which edit replaced which lines.
  const scopeOrEdit: Likeness = (one) => {
    const trail = trails.get(one.file);
    if (!trail || one.cell || !isTopLevel(one)) return scopePart(one);
    return deleted.has(one) ? undefined : trail.editAt(one.line)?.toString().padStart(8);
  };
  // A test is known by its name, and unreadable output by its check.
  const isInCode = (one: Diagnostic): boolean => (one.kind === 'finding' || one.kind === 'syntax') && hasText(one);
  const inCode =
    (says: Likeness, stands: Likeness): Likeness =>
    (one) => {
      const where = isInCode(one) ? stands(one) : undefined;
      return where === undefined ? undefined : `${says(one)}\0${where}`;
    };
  return [
    (one) => `${gist(one)}\0${lineAndScope(one)}`,
    inCode(inAnyWords, lineAndScope),
    inCode(anywhere, lineAndScope),
    inCode(gist, textPart),
    inCode(gist, scopeOrEdit),
    inCode(anywhere, textPart),
    inCode(gist, lineNumber),
    (one) => (isInCode(one) ? undefined : gist(one)),
  ];
}
