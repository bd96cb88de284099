import type { Workplace } from '../../../engine/actions/action-context.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import { pathsOf, toText } from '../byte-path.js';
import { Git } from '../git-command.js';
import { type Difference, differences, historyAt } from '../store/compare.js';
import { sameEntry } from '../store/entries.js';
import type { Snapshot } from '../store/snapshot.js';
import { type Store, withStore } from '../store/store.js';
import { storeMatching } from './ignored-files.js';
import { movedTo } from './origin.js';
import { withoutHooks } from './repository.js';
import { headOf, noteTree, type PrivateTree, type Result, type Start, wholeTreeAt } from './tree-files.js';

/** A private tree and the one that it was made from. */
export interface Sides {
  readonly tree: PrivateTree & { readonly start: Start };
  /** The private tree's snapshots, which can read the source's contents too. */
  readonly ours: Store;
  readonly theirs: Store;
  /** The source when the private tree was made. */
  readonly base: Snapshot;
  /** The private repository, which can read the source's objects too. */
  readonly git: Git;
}

export function withSides<Value>(
  place: Workplace,
  path: string,
  work: (sides: Sides) => Promise<Value>,
): Promise<Value> {
  const tree = wholeTreeAt(place, path);
  const git = withoutHooks(Git.forUser(place.exec, tree.top));
  return withStore(place, (theirs) =>
    withStore(movedTo(place, tree.path), (ours) =>
      work({ tree, ours, theirs, git, base: theirs.load(tree.start.theirs) }),
    ),
  );
}

/** What the work came to, as it was when this was first asked. New files that match `dropped` are no part of it. */
export async function resultOf({ tree, ours }: Sides, dropped: readonly string[] = []): Promise<Result> {
  if (tree.result) return tree.result;
  const [all, history] = await Promise.all([differences(ours, ours.load(tree.start.ours)), historyAt(ours)]);
  const changes = all.filter(({ path, before }) => before || dropped.length === 0 || !glob(toText(path), [...dropped]));
  const seen = new Set(pathsOf(all));
  const [then, now] = [new Map(tree.start.matched), await storeMatching(ours, tree.start.results)];
  const ignored = [...new Set([...then.keys(), ...now.keys()])]
    .map((path): Difference => ({ path, before: then.get(path), after: now.get(path) }))
    .filter(({ path, before, after }) => !seen.has(path) && !sameEntry(before, after));
  const result = { head: headOf(history), changes, ignored };
  noteTree(ours.place, { ...tree, result });
  return result;
}
