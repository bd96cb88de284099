// Carries out a merge in the source. Each part of it is skipped when it is there already, so a second go finishes it.

import { join } from 'node:path';
import type { StepContext } from '../../../engine/actions/action-context.js';
import { NOTHING } from '../../../engine/actions/ownership.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { BytePath } from '../byte-path.js';
import { pathsOf } from '../byte-path.js';
import type { Git } from '../git-command.js';
import { isAncestor } from '../history/ancestry.js';
import { clearOwnLocks, editIndex, writeRefs } from '../history/locks.js';
import { operationIn } from '../history/operation.js';
import { type History, readHistory } from '../history/read-history.js';
import { stageFrom } from '../history/staged-entries.js';
import { samePlace } from '../owned/own-history.js';
import { Overtaken, putBackUnlessChanged } from '../restore/put-back.js';
import { type Difference, differences, reversed } from '../store/compare.js';
import { sameEntry } from '../store/entries.js';
import { type Repository, uninterruptible } from '../work-tree.js';
import { obstructed } from './merge.js';
import { stagedAt } from './plan-move.js';
import { plannedIn } from './preview.js';
import { bringObjects, objectsOf } from './repository.js';
import { withSides } from './sides.js';
import type { Head, Move, Plan } from './tree-files.js';

const REASON = 'fixbook: merge a private work tree';
const MOST_LISTED = 100;

export type Landed = { landed: boolean; files: string[]; commit: string | null; others: string[] };

export function landTree(context: StepContext, path: string, exact: boolean): Promise<Landed> {
  return withSides(uninterruptible(context), path, async (sides) => {
    const { tree, ours, theirs, base } = sides;
    const { plan } = plannedIn(sides);
    const { repository } = theirs.tree;
    const others = theirs.tree.allShown(changedSince(plan, await differences(theirs, base)).slice(0, MOST_LISTED));
    const overtaken: Landed = { landed: false, files: [], commit: null, others };
    if (exact && others.length > 0 && !context.remembered) {
      context.ownership?.revise(context.root, NOTHING);
      return overtaken;
    }

    const blobs = plan.files.flatMap(({ after }) => after?.blob ?? []);
    await bringObjects(theirs.git, join(ours.gitDirectory, 'objects'), blobs);
    const files = plan.files.map((one) => theirs.tree.shown(one.path));
    const end = plan.move ? { head: plan.move.to, branch: plan.move.branch } : undefined;
    const claim = { paths: files, git: Boolean(plan.move), end };
    context.ownership?.revise(context.root, claim);
    let wrote: readonly Difference[] = [];
    const write = async (): Promise<void> => {
      await putBackUnlessChanged(theirs, base, plan.files.map(reversed), (due) => {
        if (obstructed(theirs.tree.top, due.map(reversed)).length > 0) throw new Overtaken();
        context.remember(true);
      });
      wrote = plan.files;
      context.ownership?.revise(context.root, { ...claim, wrote });
    };
    try {
      if (repository && plan.move) {
        const staged = plan.move.staged.flatMap(({ after }) =>
          after.startsWith('160000') ? [] : (after.split(' ')[1] ?? []),
        );
        await bringObjects(repository.git, objectsOf(tree.top), [plan.move.to, ...staged]);
        await moveHead(repository, plan.head as Head, plan.move, write);
        await carryPushes(sides.git, repository, plan.move.to);
      } else {
        if (repository) await requireSameHead(repository, plan.head as Head);
        await write();
      }
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      context.ownership?.revise(context.root, { paths: files, wrote });
      return overtaken;
    }
    return { ...overtaken, landed: true, files, commit: plan.move?.to ?? plan.head?.head ?? null };
  });
}

/** The files, besides those to be written, that are no longer as the merge saw them. */
function changedSince({ meanwhile, files }: Plan, present: readonly Difference[]): BytePath[] {
  const own = new Set(pathsOf(files));
  const [then, now] = [meanwhile, present].map((list) => new Map(list.map(({ path, after }) => [path, after])));
  const isSame = (path: BytePath): boolean =>
    then?.has(path) === now?.has(path) && sameEntry(then?.get(path), now?.get(path));
  return [...new Set(pathsOf([...meanwhile, ...present]))].filter((path) => !own.has(path) && !isSame(path));
}

async function requireSameHead(repository: Repository, then: Head, move?: Move): Promise<History> {
  const now = await readHistory(repository);
  const tip = move?.branch ? (now.branches[move.branch] ?? null) : now.head;
  const isSame = samePlace(now, then) || (move && samePlace(now, { branch: move.branch, head: move.to }));
  if (!isSame || (await operationIn(repository)) || (move && tip !== move.from && tip !== move.to))
    throw new Overtaken();
  return now;
}

/** All under the index's lock, which keeps the user from committing or switching branch halfway through. */
async function moveHead(repository: Repository, then: Head, move: Move, write: () => Promise<void>): Promise<void> {
  const { branch, from, to } = move;
  const paths = move.staged.map(({ path }) => path);
  clearOwnLocks(repository);
  await editIndex(repository, async (git) => {
    const [now, staged] = await Promise.all([requireSameHead(repository, then, move), stagedAt(git, paths)]);
    const holds = ({ path, before, after }: Move['staged'][number]): boolean =>
      [before, after].includes(staged.get(path)?.versions.join() ?? '');
    if (!move.staged.every(holds)) throw new Overtaken();
    await write();
    const entries = new Map(
      move.staged.filter(({ after }) => after).map(({ path, after }) => [path, { tag: 'H', versions: [after] }]),
    );
    await stageFrom(git, paths, entries, staged);
    await git.attempt(['update-index', '-q', '--unmerged', '--refresh']);

    const ref = branch ? [branch] : ['--no-deref', 'HEAD'];
    if ((branch ? now.branches[branch] : !now.branch && now.head) !== to) {
      await writeRefs(repository, branch ? [branch] : [], ['update-ref', '-m', REASON, ...ref, to, from ?? '']).catch(
        async (error: unknown) => {
          // A commit that was already running its hooks needs no lock on the index.
          if (error instanceof FixbookError) await requireSameHead(repository, then, move);
          throw error;
        },
      );
    }
    if (branch && branch !== now.branch)
      await writeRefs(repository, [], ['symbolic-ref', '-m', REASON, 'HEAD', branch]);
  });
}

/** Tells the source of a push from the private tree, so that `undo` knows the commit to be public. */
export async function carryPushes(own: Git, repository: Repository, commit: string): Promise<void> {
  const format = '--format=%(if)%(symref)%(then)%(else)%(refname)%(end)';
  const listing = await own.text(['for-each-ref', format, '--points-at', commit, 'refs/remotes']);
  for (const name of listing.split('\n').filter(Boolean)) {
    const known = await repository.git.optional(['rev-parse', '--quiet', '--verify', name]);
    if (known !== commit && (await isAncestor(repository.git, known, commit)))
      await writeRefs(repository, [name], ['update-ref', '-m', REASON, name, commit, known ?? '']);
  }
}
