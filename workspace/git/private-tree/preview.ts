import { relative } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { toText } from '../byte-path.js';
import { putBack } from '../restore/put-back.js';
import { differences, reversed } from '../store/compare.js';
import { sameEntry, statFiles, storeFiles } from '../store/entries.js';
import { take } from '../store/take.js';
import { linkDependencies, manifestsIn } from './link-dependencies.js';
import { clearLocks } from './repository.js';
import { type Sides, withSides } from './sides.js';
import { noteTree, type Plan, type Result } from './tree-files.js';

export function plannedIn({ tree: { path, plan, result } }: Sides): { plan: Plan; result: Result } {
  if (plan && result) return { plan, result };
  throw new FixbookError('not-merged', `No merge that fits has been worked out for ${path}.`, {
    hint: 'Do git.worktree_merge first, and go on only if it finds no conflict and no obstacle.',
  });
}

/** Makes the private tree what its source would be after the merge or, with `alone`, what the work left. */
export function previewTree(place: Workplace, path: string, alone: boolean): Promise<void> {
  return withSides(place, path, async (sides) => {
    const { tree, ours, theirs, base, git } = sides;
    const { plan, result } = plannedIn(sides);
    const own = ours.load(result.snapshot ?? (await take(ours)));
    noteTree(place, { ...tree, result: { ...result, snapshot: own.id } });
    await putBack(ours, own, await differences(ours, own));
    if (!alone) {
      const changes = [...plan.meanwhile, ...plan.files];
      const wanted = new Map(changes.map(({ path, after }) => [path, after]));
      const current = await storeFiles(ours, statFiles(ours, wanted.keys()));
      const due = [...wanted]
        .map(([path, after]) => ({ path, before: current.get(path), after }))
        .filter(({ before, after }) => !sameEntry(before, after));
      await putBack(ours, own, due.map(reversed));
    }
    const head = alone ? result.head?.head : (plan.move?.to ?? plan.head?.head);
    if (head && base.history) {
      clearLocks(tree.top);
      await git.run(['update-ref', '--no-deref', 'HEAD', head]);
      await git.run(['read-tree', '--reset', head]);
    }
    if (!tree.start.isLinked) return;
    // The user may have installed more meanwhile.
    const manifests = await manifestsIn(theirs.git.withIndex(base.filesIndex));
    const added = plan.meanwhile.map(({ path }) => toText(path));
    linkDependencies(tree.source, tree.top, relative(tree.top, tree.path), [...manifests, ...added]);
  });
}
