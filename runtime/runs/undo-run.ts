import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import { abandonTrees } from '../../workspace/git/private-tree/discard.js';
import * as snapshots from '../../workspace/git/snapshots.js';
import { broughtIn } from './brought-in.js';
import { changedSinceStop, listPaths } from './drift.js';
import { withLedgerUpToNow } from './ledger.js';
import type { StoredRun } from './run-store.js';
import { type Waiting, withLocks } from './take-locks.js';
import { registryFor, undoEffects } from './undo-effects.js';

export interface Undone {
  readonly run: string;
  /** False when consent was needed and not given. Nothing has changed then. */
  readonly undone: boolean;
  readonly files: readonly string[];
  /** Those of `files` that were changed again after the run. */
  readonly conflicts: readonly string[];
  readonly commits: snapshots.UndoCommits;
  readonly saved: string | null;
  readonly message: string;
}

interface Plan extends snapshots.UndoPlan {
  /** Changed after a killed run died, and perhaps by its last step before that. */
  readonly left?: readonly string[];
  carryOut(): Promise<snapshots.Restored>;
}

const ABOUT_COMMITS = {
  none: '',
  take_back: 'Its commits were taken off the branch.',
  keep: 'Its commits stay, since they have been pushed or built on: commit the files to complete the undo.',
};

/** Takes back what a run did to the files. `consent` is asked before later edits of the same files are overwritten. */
export function undoRun(
  run: StoredRun,
  waiting: Waiting,
  consent: (question: string) => Promise<boolean>,
): Promise<Undone> {
  return withLocks(run, true, waiting, async () => {
    const history = run.history({ reveal: true });
    if (history.stop?.type === 'undo')
      throw new FixbookError('bad-usage', `Run ${run.id} has already been undone.`, { hint: 'Nothing was changed.' });
    const { files, conflicts, commits, left = [], carryOut } = await planFor(run, history);
    const facts = { run: run.id, files, conflicts, commits };
    const listing = `These have changed again since run ${run.id}:\n${listPaths(conflicts)}\nUndoing it overwrites them, after saving a copy.`;
    if (conflicts.length > 0 && !(await consent(listing))) {
      return {
        ...facts,
        undone: false,
        saved: null,
        message: `${listing}\nTo do that: fixbook undo ${run.id} --approve`,
      };
    }

    const { saved, recover } = await carryOut();
    const effects = await undoEffects(run, history, files);
    const unmerged = (await abandonTrees(run.place)).map((patch) => `What was in its private work tree is in ${patch}`);
    // A run that ended with nothing to take back keeps its outcome.
    if (history.stop?.type !== 'end' || commits !== 'none' || [...files, ...effects, ...unmerged].length > 0) {
      const journal = run.openJournal();
      journal.append({ type: 'undo', files });
      journal.close();
    }
    const summary =
      files.length > 0
        ? `Put back what run ${run.id} changed:\n${listPaths(files)}`
        : `Run ${run.id} has left no change in the files.`;
    const leftAlone =
      left.length > 0 &&
      `Changed after the run was killed, and left alone with whatever its last step did to them:\n${listPaths(left)}`;
    return {
      ...facts,
      undone: true,
      saved,
      message: [summary, ABOUT_COMMITS[commits], leftAlone, ...effects, recover, ...unmerged]
        .filter(Boolean)
        .join('\n'),
    };
  });
}

async function planFor(run: StoredRun, history: History): Promise<Plan> {
  const [first, known] = [history.snapshots[0], history.snapshots.at(-1)];
  if (!first || !known)
    return {
      files: [],
      conflicts: [],
      commits: 'none',
      carryOut: async () => ({ files: [], saved: null, recover: null }),
    };
  const place = await withLedgerUpToNow(run.place, history);
  const { spared, shared } = await broughtIn(place, history, await registryFor(run, history));
  const between = async (last: string): Promise<Plan> => {
    const plan = await snapshots.planUndo(place, first, last, spared);
    const conflicts = [...new Set([...plan.conflicts, ...plan.files.filter((path) => shared.includes(path))])];
    return { ...plan, conflicts, carryOut: () => snapshots.undo(place, first, last, spared) };
  };
  if (history.stop) return between(known);

  // A killed run recorded no last snapshot, and the step that it died in may have changed files too.
  const later = new Set(await changedSinceStop(run, history));
  if (later.size === 0) return between(await snapshots.takeSnapshot(place));
  const recorded = await between(known);
  const changed = await snapshots.changedPaths(place, { since: first, whose: 'own' });
  const covered = new Set([...recorded.files, ...spared]);
  const rest = changed.filter((path) => !covered.has(path));
  const unrecorded = rest.filter((path) => !later.has(path) || run.timeOfDeath === undefined);
  const files = [...recorded.files, ...unrecorded].sort();
  return {
    files,
    conflicts: files.filter((path) => later.has(path)),
    left: run.timeOfDeath === undefined ? [] : rest.filter((path) => later.has(path)),
    commits: recorded.commits,
    async carryOut() {
      const parts = [await recorded.carryOut(), await snapshots.restoreSnapshot(place, known, { paths: unrecorded })];
      const recover = parts.flatMap((part) => part.recover ?? []).join('\n') || null;
      return { files, saved: parts.find((part) => part.saved)?.saved ?? null, recover };
    },
  };
}
