import type { Declaration } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { Tally } from '../../text/tally.js';
import { mentionsOf } from '../tests/declarations.js';
import type { Program, Revision } from './program.js';

/** Names that are declared to exist, and were not before. A function's overloads declare one name. */
export function declarationsAdded(revisions: readonly Revision[]): Finding[] {
  const declared = ({ syntax, root, source }: Program, isNew: boolean): Declaration[] => {
    const all = syntax.declarationsIn?.(root, { path: source.path, isNew }) ?? [];
    return [...new Map(all.toReversed().map((one) => [one.name, one])).values()].reverse();
  };
  // Every old name counts, even one of a module's own, since it may have moved to a new file.
  const sides = revisions.map(({ before, after, isNew, isTest }) => {
    const old = declared(before, true);
    const kept = new Set(declared(after, true).map(({ name }) => name));
    // A test declares a value to ask about its type. Only a name that it used before can have been unknown.
    const isSpecimen = ({ name, isPrivate }: Declaration): boolean =>
      isTest && isPrivate === true && mentionsOf(name, before.source).length === 0;
    const isRetargeted = ({ augmentation }: Declaration): boolean =>
      augmentation !== undefined && old.some((one) => one.augmentation === augmentation && !kept.has(one.name));
    const fresh = declared(after, isNew).filter((one) => !isSpecimen(one) && !isRetargeted(one));
    return { after, old: old.map(({ name }) => name), kept, fresh };
  });
  const removed = new Tally(sides.flatMap(({ old, kept }) => old.filter((name) => !kept.has(name))));
  return sides.flatMap(({ after, old, fresh }) =>
    fresh
      .filter(({ name }) => !old.includes(name) && !removed.take(name))
      .map(({ node }) => after.finding(node, 'ambient_declaration')),
  );
}
