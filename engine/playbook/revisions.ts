import type { Problems } from '../errors/problem.js';
import { entriesOf, type Located } from '../source/located.js';

/** A playbook's overrides as a series of changes, so that it can be loaded again with only some of them. */
export interface Revisions<Loaded> {
  /** The overrides as written, each after what it extends or calls. */
  readonly overrides: readonly Located[];
  without(changes: ReadonlySet<Located>, problems: Problems): Loaded | undefined;
}

/** Each value that an override sets or removes, in the order written. */
export function changesOf(override: Located): Located[] {
  const leaves = (node: Located): Located[] =>
    entriesOf(node).size > 0 ? [...entriesOf(node).values()].flatMap(leaves) : [node];
  return [...entriesOf(override)].flatMap(([key, node]) => (key === 'extends' ? [] : leaves(node)));
}

export function withoutChanges(node: Located, changes: ReadonlySet<Located>): Located | undefined {
  if (changes.has(node)) return undefined;
  if (changes.size === 0 || entriesOf(node).size === 0) return node;
  const kept = [...entriesOf(node)].flatMap(([key, entry]): [string, Located][] => {
    const rest = withoutChanges(entry, changes);
    return rest ? [[key, rest]] : [];
  });
  return kept.length > 0 ? { ...node, value: new Map(kept) } : undefined;
}
