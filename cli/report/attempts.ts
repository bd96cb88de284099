import type { Registry } from '../../engine/actions/registry.js';
import type { History, StepHistory } from '../../engine/journal/history.js';
import { visitOf } from '../../engine/journal/timeline.js';
import { recall } from '../../runtime/runs/past-steps.js';
import type { StoredRun } from '../../runtime/runs/run-store.js';
import { type Write, writesOf } from '../../runtime/runs/writes.js';
import { isChoice } from '../attempts/choices.js';
import { RecipePatches } from '../attempts/recipe-patches.js';
import { ends } from './html.js';
import { type Diff, readDiff } from './read-diff.js';
import { type Stage, type Stages, stageAt } from './stages.js';
import type { Visit } from './visits.js';

const MOST_EDITS = 60;
const MOST_OTHER_WRITES = 30;

export type Fate = 'kept' | 'restored' | 'unchanged' | 'unfinished' | 'elsewhere';

export interface Attempt {
  readonly write: Write;
  readonly action: string;
  /** The name of the recipe that made its change. */
  readonly recipe: string | undefined;
  readonly step: StepHistory;
  readonly visit: Visit;
  readonly stage: Stage | undefined;
  readonly diff: Diff;
  readonly fate: Fate;
  /** From its own visit to the next attempt or stage: where it was judged. */
  readonly aftermath: readonly Visit[];
  readonly restore: Visit | undefined;
  /** The choice or failure that led to the restore, or else the first choice that had something to say. */
  readonly verdict: Visit | undefined;
}

interface Source {
  readonly run: StoredRun;
  readonly history: History;
  readonly registry: Registry;
  readonly visits: readonly Visit[];
  readonly stages: Stages;
}

export async function attemptsOf(source: Source, leftOut: string[]): Promise<Attempt[]> {
  const { run, history, registry, visits, stages } = source;
  const byKey = new Map(visits.map((visit) => [visit.key, visit]));
  const all = writesOf(history, registry).flatMap((write) => {
    const [step, visit] = [history.steps.get(write.key), byKey.get(visitOf(write.key))];
    return step?.intent && visit
      ? [{ write, step, visit, action: step.intent.action, edit: recall(step, registry).attempt }]
      : [];
  });
  const edits = all.filter(({ edit }) => edit);
  const others = all.filter(({ edit, write }) => !edit && write.after);
  const chosen = new Set([...ends(edits, MOST_EDITS), ...ends(others, MOST_OTHER_WRITES)]);
  const skipped = edits.length + others.length - chosen.size;
  if (skipped > 0) leftOut.push(`The diffs of ${skipped} of the writes in the middle of the run.`);

  const patches = RecipePatches.of(history, registry);
  const attempts: Attempt[] = [];
  let unread = 0;
  for (const one of all.filter((candidate) => chosen.has(candidate))) {
    const { write, step, visit, edit } = one;
    // What the edit measured itself still holds when there is no snapshot to look at.
    const diff: Diff = edit?.changedNothing ? { files: [], shown: [] } : await readDiff(run, write);
    if (diff.missing && write.after) unread += 1;
    if (diff.files.length === 0 && !edit) continue;

    const stage = stageAt(stages, visit);
    const next = all.find(
      (later) => later.visit.index > visit.index && (later.edit || later.visit.state === visit.state),
    );
    const end = Math.min(next?.visit.index ?? visits.length, (stage?.visits.at(-1)?.index ?? 0) + 1);
    const aftermath = visits.slice(visit.index, end);
    const restore = byKey.get(visitOf(write.undoneBy ?? ''));
    const verdict = restore
      ? visits
          .slice(visit.index, restore.index)
          .findLast((one) => (isChoice(one.decision) && !onlyRoutes(one, visits[one.index - 1])) || one.decision?.error)
      : aftermath.find((one) => one.decision?.error || (isChoice(one.decision) && one.decision?.said));
    const recipe = edit && step.intent && patches.behind(step.intent);
    attempts.push({ ...one, recipe, stage, diff, aftermath, restore, verdict, fate: fateOf(write, step, diff) });
  }
  if (unread > 0) leftOut.push(`The diffs of ${unread} of the writes, whose snapshots are gone or cannot be read.`);
  return attempts;
}

/** A state that does and stores nothing, right after a choice that stored its findings, has no reason of its own. */
function onlyRoutes({ calls, decision }: Visit, previous: Visit | undefined): boolean {
  return calls.size === 0 && !decision?.set && previous?.decision?.set !== undefined && isChoice(previous.decision);
}

function fateOf({ undoneBy, elsewhere }: Write, { result }: StepHistory, { files, missing }: Diff): Fate {
  if (!result) return 'unfinished';
  if (files.length === 0 && !missing) return 'unchanged';
  if (elsewhere) return 'elsewhere';
  return undoneBy ? 'restored' : 'kept';
}
