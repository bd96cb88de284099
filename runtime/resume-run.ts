import { rmSync, statSync } from 'node:fs';
import type { Json } from '../engine/data/json.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { History, reasonToWait } from '../engine/journal/history.js';
import type { Journal } from '../engine/journal/journal.js';
import type { EndEntry, JournalRecord } from '../engine/journal/records.js';
import { Timeline } from '../engine/journal/timeline.js';
import type { Playbook } from '../engine/playbook/playbook.js';
import type { Spent } from '../engine/run/budget.js';
import { refuseLockedChanges } from './project/policy-overrides.js';
import type { Project, ProjectOptions } from './project/project.js';
import { listenerOf, type WatchOptions, waitingFor } from './run-event.js';
import { failureResult, type RunResult } from './run-result.js';
import { type Amendment, amendEntryOf } from './runs/amendment.js';
import { type BudgetLimits, refuseLockedLimits, withLimits } from './runs/budget-limits.js';
import {
  changedSinceStop,
  driftAmong,
  hasUnrecordedWrites,
  listPaths,
  overwriteDrift,
  recordOnResume,
} from './runs/drift.js';
import { drive } from './runs/drive.js';
import { resultOfEnded } from './runs/ended-run.js';
import { predatesLedgers } from './runs/ledger.js';
import { contextOutsideSteps } from './runs/outside-steps.js';
import { stepsWith } from './runs/past-steps.js';
import { recordedPlaybook } from './runs/recording.js';
import { setReplyApart } from './runs/reply-file.js';
import { requireReady } from './runs/require-ready.js';
import type { StoredRun } from './runs/run-store.js';
import { withLocks } from './runs/take-locks.js';
import { locksAtStart } from './runs/writer.js';

export interface ResumeOptions extends ProjectOptions, WatchOptions, Amendment {
  /** Answers the run's question. When it has none, true overwrites what changed since it stopped, and false keeps that. */
  readonly approve?: boolean;
  /** Answers the question of an `ask` state. */
  readonly answer?: string;
  /** The reply that a `manual` agent step asked for. */
  readonly reply?: Json;
  /** @internal The file that it was read from, which is no part of the edit. */
  readonly replyFile?: string;
  readonly budget?: BudgetLimits;
  /** Asked, when `approve` has not said, whether paths that changed since the run stopped may be overwritten. */
  readonly confirm?: (question: string) => Promise<boolean>;
}

/** @internal `open` gives the project to go on in. It is not asked for a run that has ended. */
export function resumeStored(run: StoredRun, open: () => Promise<Project>, options: ResumeOptions): Promise<RunResult> {
  return resume(run, open, options).catch((error: unknown) => failureResult(error, run.id, run.header.playbook));
}

async function resume(run: StoredRun, open: () => Promise<Project>, options: ResumeOptions): Promise<RunResult> {
  const read = readerOf(run);
  const before = read();
  // Read again, so that its secrets stay hidden.
  const repeatResult = (): Promise<RunResult> => resultOfEnded(run, run.history().stop as EndEntry, open);
  if (hasEnded(run, before)) return repeatResult();
  const project = await open();
  const playbook = recordedPlaybook(run, before, project);
  const isFinishing = options.finish || before.records.some((record) => record.type === 'amend' && record.finish);
  const amendment = amendEntryOf(options, playbook, before);
  if (amendment) refuseLockedChanges(project, playbook, amendment.set);
  if (!options.supervisor) refuseLockedLimits(project, options.budget);
  const { policy } = amendment ?? new Timeline(before.records).latest;
  if (!isFinishing) await requireReady(playbook, project, { ...before.start, policy });
  const hasLock = locksAtStart(playbook, project, before.snapshots.length > 0, before.start.worktree);
  return withLocks(run, hasLock, waitingFor(options), async () => {
    const history = read();
    // Another process may have finished it while this one waited for the lock.
    if (hasEnded(run, history)) return repeatResult();
    if (history.lacking.length > 0) throw lackingSecrets(run, history);
    for (const plugin of project.registry.plugins.values())
      await plugin.requireResumable?.(stepsWith(plugin.name, history), contextOutsideSteps(run, history, project));
    const listener = listenerOf(options);
    let added: JournalRecord[] | undefined = [];
    const journal = run.openJournal((record) => {
      added?.push(record);
      listener(record);
    });
    try {
      const stopped = await prepare(run, history, playbook, journal, project, options);
      const records = [...history.records, ...added];
      added = undefined;
      return (
        stopped ??
        (await drive({
          run,
          playbook,
          project,
          journal,
          history: new History(records),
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

/** A journal can be large, so it is read again only if it has been written since. */
function readerOf(run: StoredRun): () => History {
  let last: { stamp: string; history: History } | undefined;
  return () => {
    const stats = statSync(run.journalFile, { throwIfNoEntry: false });
    const stamp = `${stats?.size} ${stats?.mtimeMs}`;
    if (last?.stamp !== stamp) last = { stamp, history: run.history({ reveal: true }) };
    return last.history;
  };
}

function hasEnded({ id, header: { playbook } }: StoredRun, { stop }: History): boolean {
  if (stop?.type === 'undo') {
    throw new FixbookError('bad-usage', `Run ${id} was undone.`, {
      hint: `Start a new one with \`fixbook run ${playbook}\`.`,
    });
  }
  return stop?.type === 'end';
}

/** A marker in place of a secret could be part of a path or a command, and the run would then do something else. */
function lackingSecrets({ id }: StoredRun, { lacking }: History): FixbookError {
  const names = lacking.flatMap((name) => (name === null ? [] : `$${name}`)).join(', ');
  const otherwise = `start a new run, after \`fixbook undo ${id}\` if its edits should go.`;
  return lacking.includes(null)
    ? new FixbookError('missing-secret', `Run ${id} saw a secret that its journal hides, and its key is not here.`, {
        hint: `Resume it as the user and with the HOME and XDG_DATA_HOME that began it. Or ${otherwise}`,
      })
    : new FixbookError('missing-secret', `Run ${id} saw the value of ${names}, which its journal hides.`, {
        hint: `Set ${names} as when the run began, and resume it. Or ${otherwise}`,
      });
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
  history: History,
  playbook: Playbook,
  journal: Journal,
  project: Project,
  options: ResumeOptions,
): Promise<RunResult | undefined> {
  const { approve, answer, reply, budget, confirm, finish } = options;
  const { openQuestion, progress } = history;
  const stop = history.stop?.type === 'pause' ? history.stop : undefined;
  const identity = { run: run.id, playbook: run.header.playbook };
  const refuse = (message: string, hint: string): FixbookError =>
    new FixbookError('bad-usage', `Run ${run.id} ${message}.`, { hint });
  const changed = stop?.expects_edits ? [] : await changedSinceStop(run, history);
  const drift = await driftAmong(changed, run, history, project.registry);
  // With no ledger, a later restore would take the changes for the run's.
  const canGoOnBeside = drift.length > 0 && !predatesLedgers(history);
  const staysTheirs = approve === false && !openQuestion;
  if (staysTheirs && !canGoOnBeside)
    throw refuse('has no question to reject', `To abandon it, run \`fixbook undo ${run.id}\`.`);
  const isWaiting = openQuestion !== undefined && stop?.reason === reasonToWait(openQuestion);
  const howToAnswer = `Answer with ${openQuestion?.in_words ? "--answer '...'" : '--approve or --reject'}.`;
  if (reply !== undefined && isWaiting) throw refuse('wants no reply', howToAnswer);
  if (approve !== undefined && openQuestion?.in_words) throw refuse('wants an answer in words', howToAnswer);
  if (answer !== undefined && !openQuestion?.in_words) {
    throw openQuestion
      ? refuse('wants a yes or a no', howToAnswer)
      : refuse('has no question to answer', 'Resume it without --answer.');
  }
  const raised = withLimits(history.budget, budget);
  const amendment = amendEntryOf(options, playbook, history);

  if (amendment) journal.append(amendment);
  const answered = finish
    ? history.openQuestions
    : openQuestion && (approve ?? answer) !== undefined
      ? [openQuestion]
      : [];
  for (const { key, in_words } of answered) {
    const isShown = key === openQuestion?.key;
    const given = in_words ? { answer: (isShown && answer) || '' } : { approved: isShown && approve === true };
    journal.append({ type: 'answer', key, ...given });
  }
  if (isWaiting && answered.length === 0)
    return {
      ...identity,
      outcome: 'paused',
      exit: 3,
      message: stop.message,
      outputs: { reason: stop.reason, ...stop.details },
    };

  const isAsked = drift.length > 0 && !staysTheirs;
  const keepsDrift = isAsked && hasUnrecordedWrites(history, project.registry);
  if (isAsked) {
    const consequence = keepsDrift
      ? "Going on takes them for the run's own, since its last writes were not recorded."
      : 'Going on overwrites those changes, after saving a copy.';
    const listing = `These have changed since run ${run.id} stopped:\n${listPaths(drift)}\n${consequence}`;
    // An approval that answered the run's question is no consent to this.
    if (!((approve && !openQuestion) || (await confirm?.(listing)))) {
      const refusal = confirm
        ? 'Your changes were left as they are.'
        : `${listing}\nTo do that: fixbook resume ${run.id} --approve`;
      const keeping = canGoOnBeside
        ? `To keep them as yours and go on: fixbook resume ${run.id} --reject`
        : 'To keep them, start a new run instead.';
      const message = `${refusal}\n${keeping}`;
      return { ...identity, outcome: 'paused', exit: 3, message, outputs: { reason: 'changed-files', paths: drift } };
    }
  }
  const recover = isAsked && !keepsDrift ? await overwriteDrift(run, history, drift) : null;
  const theirs = keepsDrift ? changed.filter((path) => !drift.includes(path)) : changed;
  await recordOnResume(run, history, journal, theirs, await setReplyApart(options.replyFile, run.place, journal));
  journal.append({ type: 'resume', ...identity, budget: raised, spent: spentBy(run, history), progress });
  if (recover) journal.append({ type: 'notice', message: recover });
  rmSync(run.deathFile, { force: true });
  return undefined;
}
