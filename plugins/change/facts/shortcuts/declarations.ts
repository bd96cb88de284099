import type { Declaration } from '../../../languages/syntax.js';
import type { Finding } from '../../facts-schema.js';
import { Tally } from '../../text/tally.js';
import type { Program, Revision } from './program.js';

/** Names that are declared to exist, and were not before. A function's overloads declare one name. */
export function declarationsAdded(revisions: readonly Revision[]): Finding[] {
  const declared = ({ syntax, root, source }: Program, isNew: boolean): Declaration[] => {
    const all = syntax.declarationsIn?.(root, { path: source.path, isNew }) ?? [];
    return [...new Map(all.toReversed().map((one) => [one.name, one])).values()].reverse();
  };
  // Every old name counts, even one of a module's own, since it may have moved to a new file.
  const sides = revisions.map(({ before, after, isNew }) => ({
    after,
    old: declared(before, true).map(({ name }) => name),
    kept: new Set(declared(after, true).map(({ name }) => name)),
    fresh: declared(after, isNew),
  }));
  const removed = new Tally(sides.flatMap(({ old, kept }) => old.filter((name) => !kept.has(name))));
  return sides.flatMap(({ after, old, fresh }) =>
    fresh
      .filter(({ name }) => !old.includes(name) && !removed.take(name))
      .map(({ node }) => after.finding(node, 'ambient_declaration')),
  );
}
