import { rmSync } from 'node:fs';
import type { Json } from '../engine/data/json.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import type { History } from '../engine/journal/history.js';
import { Journal } from '../engine/journal/journal.js';
import type { EndEntry } from '../engine/journal/records.js';
import type { Spent } from '../engine/machine/world.js';
import type { Playbook } from '../engine/playbook/playbook.js';
import { originAt } from '../plugins/git/private-tree/origin.js';
import { takeSnapshot } from '../plugins/git/snapshots.js';
import { openProject, type Project, type ProjectOptions, rootOf } from './project/project.js';
import { listenerOf } from './run-event.js';
import { type WatchOptions, waitingFor } from './run-playbook.js';
import { failureResult, type RunResult } from './run-result.js';
import { type Amendment, amendEntryOf } from './runs/amendment.js';
import { type BudgetLimits, withLimits } from './runs/budget-limits.js';
import { driftOf, hasUnrecordedWrites, listPaths, overwriteDrift } from './runs/drift.js';
import { drive } from './runs/drive.js';
import { resultOfEnded } from './runs/ended-run.js';
import { recordedPlaybook } from './runs/recording.js';
import { RunStore, type StoredRun } from './runs/run-store.js';
import { withLocks } from './runs/take-locks.js';
import { locksAtStart } from './runs/writer.js';

export interface ResumeOptions extends ProjectOptions, WatchOptions, Amendment {
  /** Answers the run's question. When it has none, true consents to overwriting what changed since it stopped. */
  readonly approve?: boolean;
  /** The reply that a `manual` agent step asked for. */
  readonly reply?: Json;
  readonly budget?: BudgetLimits;
  /** Asked, when `approve` has not said, whether paths that changed since the run stopped may be overwritten. */
  readonly confirm?: (question: string) => Promise<boolean>;
  /** @internal In place of the config and plugins in the run's folder. */
  readonly project?: Project;
}

/** Goes on with a paused or interrupted run, with the playbook as it was. Like `runPlaybook`, it does not throw. */
export async function resumeRun(reference: string, options: ResumeOptions = {}): Promise<RunResult> {
  let run: StoredRun | undefined;
  try {
    const root = rootOf(options);
    // Whoever was handed a step in a private work tree may resume from there.
    run = new RunStore(originAt(root)?.folder ?? root).find(reference);
    return await resume(run, options);
  } catch (error) {
    return failureResult(error, run?.id ?? null, run?.header.playbook ?? null);
  }
}

async function resume(run: StoredRun, options: ResumeOptions): Promise<RunResult> {
  const before = run.history();
  const open = async (): Promise<Project> => options.project ?? openProject({ ...options, cwd: run.root });
  const end = endOf(run, before);
  if (end) return resultOfEnded(run, end, open);
  if (run.header.batch) {
    throw new FixbookError('bad-usage', `Run ${run.id} is one item of a batch.`, {
      hint: `Go on with \`fixbook resume ${run.header.batch.run}\`.`,
    });
  }
  const project = await open();
  const playbook = recordedPlaybook(run, before, project);
  const hasLock = locksAtStart(playbook, project, before.snapshots.length > 0, before.start.worktree);
  return withLocks(run, hasLock, waitingFor(options), async () => {
    const journal = new Journal(run.journalFile, listenerOf(options));
    try {
      const stopped = await prepare(run, playbook, journal, project, options);
      const history = run.history({ reveal: true });
      return (
        stopped ??
        (await drive({
          run,
          playbook,
          project,
          journal,
          history,
          hasLock,
          signal: options.signal,
          reply: options.reply,
          supervisor: options.supervisor,
        }))
      );
    } finally {
      journal.close();
    }
  });
}

function endOf({ id, header: { playbook } }: StoredRun, { stop }: History): EndEntry | undefined {
  if (stop?.type === 'undo') {
    throw new FixbookError('bad-usage', `Run ${id} was undone.`, {
      hint: `Start a new one with \`fixbook run ${playbook}\`.`,
    });
  }
  return stop?.type === 'end' ? stop : undefined;
}

/** A killed run worked on after its last record, for as long as a hanging agent kept it. */
function spentBy({ timeOfDeath }: StoredRun, { spent, stop, records }: History): Spent {
  if (stop || timeOfDeath === undefined) return spent;
  const unrecorded = Math.max(
    0,
    Math.round(timeOfDeath - Date.parse(records.findLast(({ type }) => type !== 'amend')?.at ?? '')),
  );
  return { ...spent, seconds: spent.seconds + unrecorded / 1000 };
}

/** Takes the answers, and makes the files what the journal knows. Gives a result when the run cannot go on. */
async function prepare(
  run: StoredRun,
  playbook: Playbook,
  journal: Journal,
  project: Project,
  options: ResumeOptions,
): Promise<RunResult | undefined> {
  const { approve, reply, budget, confirm, finish } = options;
  const history = run.history();
  // Another process may have finished it while this one waited for the lock.
  const end = endOf(run, history);
  if (end) return resultOfEnded(run, end, async () => project);
  const { openQuestion, progress } = history;
  const stop = history.stop?.type === 'pause' ? history.stop : undefined;
  const identity = { run: run.id, playbook: run.header.playbook };
  const refuse = (message: string, hint: string): FixbookError =>
    new FixbookError('bad-usage', `Run ${run.id} ${message}.`, { hint });
  if (approve === false && !openQuestion)
    throw refuse('has no question to reject', `To abandon it, run \`fixbook undo ${run.id}\`.`);
  if (reply !== undefined && openQuestion && stop?.reason === 'approval')
    throw refuse('wants no reply', 'Answer with --approve or --reject.');
  const raised = withLimits(history.budget, budget);
  const amendment = amendEntryOf(options, playbook, history);

  if (amendment) journal.append(amendment);
  const answered = finish ? history.openQuestions : openQuestion && approve !== undefined ? [openQuestion] : [];
  for (const { key } of answered)
    journal.append({ type: 'answer', key, approved: approve === true && key === openQuestion?.key });
  if (openQuestion && answered.length === 0 && stop?.reason === 'approval')
    return {
      ...identity,
      outcome: 'paused',
      exit: 3,
      message: stop.message,
      outputs: { reason: stop.reason, ...stop.details },
    };

  const drift = stop?.expects_edits ? [] : await driftOf(run, history);
  const keepsDrift = drift.length > 0 && hasUnrecordedWrites(history, project.registry);
  if (drift.length > 0) {
    const consequence = keepsDrift
      ? "Going on takes them for the run's own, since its last writes were not recorded."
      : 'Going on overwrites those changes, after saving a copy.';
    const listing = `These have changed since run ${run.id} stopped:\n${listPaths(drift)}\n${consequence}`;
    // An approval that answered the run's question is no consent to this.
    if (!((approve && !openQuestion) || (await confirm?.(listing)))) {
      const refusal = confirm
        ? 'Your changes were left as they are.'
        : `${listing}\nTo do that: fixbook resume ${run.id} --approve`;
      const message = `${refusal}\nTo keep them, start a new run instead.`;
      return { ...identity, outcome: 'paused', exit: 3, message, outputs: { reason: 'changed-files', paths: drift } };
    }
  }
  const recover = drift.length > 0 && !keepsDrift ? await overwriteDrift(run, history, drift) : null;
  if ((stop?.expects_edits || keepsDrift) && history.snapshots.length > 0)
    journal.append({ type: 'tree', snapshot: await takeSnapshot(run.place) });
  journal.append({ type: 'resume', ...identity, budget: raised, spent: spentBy(run, history), progress });
  if (recover) journal.append({ type: 'notice', message: recover });
  rmSync(run.deathFile, { force: true });
  return undefined;
}
