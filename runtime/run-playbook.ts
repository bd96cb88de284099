import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMap, type JsonMap } from '../engine/data/json.js';
import { History } from '../engine/journal/history.js';
import { JOURNAL_FORMAT, type JournalRecord, type StartEntry } from '../engine/journal/records.js';
import { inputsFor } from '../engine/playbook/build-inputs.js';
import type { PolicyChanges } from '../engine/playbook/outside-policy.js';
import { isBatch } from './batch/stored-batch.js';
import type { LoadedPlaybook } from './load-playbook.js';
import { refuseIfLocked } from './project/layers/locks.js';
import { policyForRun } from './project/policy-overrides.js';
import type { Project, ProjectOptions } from './project/project.js';
import { listenerOf, type WatchOptions, waitingFor } from './run-event.js';
import { failureResult, type RunResult } from './run-result.js';
import { forBase } from './runs/base-option.js';
import { type BudgetLimits, budgetOf, refuseLockedLimits, withLimits } from './runs/budget-limits.js';
import { drive } from './runs/drive.js';
import { requireReady } from './runs/require-ready.js';
import { RunStore, type StoredRun } from './runs/run-store.js';
import { type Waiting, withLocks } from './runs/take-locks.js';
import { forWorktree } from './runs/worktree-option.js';
import { locksAtStart, startsRuns } from './runs/writer.js';

export interface RunOptions extends ProjectOptions, WatchOptions {
  readonly inputs?: JsonMap;
  /** As `--set`. */
  readonly policy?: PolicyChanges;
  /** In place of the config's default: a kind of agent, or a name under `agents`. */
  readonly agent?: string;
  readonly budget?: BudgetLimits;
  readonly dryRun?: boolean;
  /** As `--worktree`: work in a private work tree, and merge the result at the end. By default, as the config says. */
  readonly worktree?: boolean;
  /** The caller will put the run's questions to someone at once. Playbooks read it as `run.attended`. */
  readonly attended?: boolean;
  /** A step that would write fails instead. So the run waits for no other, and is not kept among the runs. */
  readonly readOnly?: boolean;
  /** @internal It is not kept among the runs, so it can be neither resumed nor undone. */
  readonly unlisted?: boolean;
}

const isUnlisted = ({ readOnly, unlisted }: RunOptions): boolean => Boolean(readOnly || unlisted);

/** @internal */
export async function runLoaded(asNamed: LoadedPlaybook, options: RunOptions): Promise<RunResult> {
  try {
    // An item of a batch runs the playbook that the batch was given.
    const loaded = options.supervisor ? asNamed : await forBase(asNamed, options.inputs ?? {});
    if (isUnlisted(options) && !options.dryRun) return await runUnlisted(loaded, options);
    const ready = forWorktree(loaded, options);
    if (options.dryRun) return await rehearse(ready, options);
    return await start(ready, new RunStore(loaded.project.root), options);
  } catch (error) {
    return failureResult(error, null, asNamed.name);
  }
}

/** It shares the project's stored values with other runs, but there is nothing in it to resume or undo. */
async function runUnlisted(loaded: LoadedPlaybook, options: RunOptions): Promise<RunResult> {
  const store = new RunStore(loaded.project.root);
  const run = store.draft(loaded.name, loaded.project.root);
  try {
    const result = await start(loaded, store, options, run);
    return { ...result, run: null, message: result.message.replace(/\nTo go on: fixbook resume .*/, '') };
  } finally {
    if (!options.readOnly) await (await import('./runs/drop-runs.js')).dropRuns(store, [run]);
    rmSync(run.directory, { recursive: true, force: true });
  }
}

/** A dry run keeps its journal and snapshots in a temporary folder, so that not even `.git` changes. */
async function rehearse(loaded: LoadedPlaybook, options: RunOptions): Promise<RunResult> {
  const scratch = mkdtempSync(join(tmpdir(), 'fixbook-dry-run-'));
  const would: string[] = [];
  const onRecord = (record: JournalRecord): void => {
    if (record.type === 'intent' && record.would !== undefined) would.push(record.would);
    options.onRecord?.(record);
  };
  try {
    const result = await start(loaded, new RunStore(loaded.project.root, scratch), { ...options, onRecord });
    const wasCompleted = result.outcome !== 'error' && result.outcome !== 'paused';
    const preface = `Dry run: nothing was changed. If every skipped step went as assumed, it would end in "${result.outcome}"`;
    const message = wasCompleted
      ? `${preface}${result.message ? `:\n${result.message}` : '.'}`
      : result.message.replace(/\nTo go on: .*/, '');
    return { ...result, run: null, message, dry_run: true, would };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function start(
  { playbook, project, reference, shelf, isolated, isOfBase }: LoadedPlaybook,
  store: RunStore,
  options: RunOptions,
  run = store.draft(playbook.name, project.root, isOfBase),
): Promise<RunResult> {
  const agent = agentOf(project, options.agent);
  // An item of a batch is given the batch's budget.
  if (!options.supervisor) refuseLockedLimits(project, options.budget);
  const entry: StartEntry = {
    type: 'start',
    format: JOURNAL_FORMAT,
    run: run.id,
    playbook: playbook.name,
    reference,
    inputs: inputsFor(playbook, options.inputs ?? {}),
    policy: policyForRun(project, playbook, options.policy),
    set: options.policy ?? {},
    agent,
    budget: withLimits(budgetOf(project), options.budget),
    dry_run: options.dryRun ?? false,
    attended: isAttended(agent, options),
    ...(isolated && !options.dryRun && { worktree: true }),
  };
  if (options.dryRun || !options.readOnly) await requireReady(playbook, project, entry);
  const waiting = waitingFor(options);
  const writes = !options.dryRun && !options.readOnly && locksAtStart(playbook, project, false, isolated);
  return withLocks(run, writes, waiting, async () => {
    if (writes || startsRuns(playbook, project)) pointOutUnfinished(store.list(), waiting);
    const journal = run.openJournal(listenerOf(options));
    try {
      const at = new Date().toISOString();
      journal.append(entry, at);
      if (!isUnlisted(options)) store.publish(run, shelf.record);
      const { readOnly, signal, supervisor } = options;
      const history = new History([{ ...entry, at }]);
      return await drive({ run, playbook, project, journal, history, hasLock: writes, readOnly, signal, supervisor });
    } catch (error) {
      return failureResult(error, run.id, playbook.name);
    } finally {
      journal.close();
    }
  });
}

/** Nobody is asked in a dry run, and nobody takes up a step that is handed over inside a batch. */
function isAttended(agent: string | null, { attended = false, dryRun, supervisor }: RunOptions): boolean {
  return !supervisor && (agent === 'manual' || (attended && !dryRun));
}

/** @internal */
export function agentOf({ config, registry, provided, locks }: Project, asked: string | undefined): string | null {
  const { key = '', runAgent } = registry.settings.find((section) => section.runAgent) ?? {};
  if (!runAgent) return null;
  const choose = (name?: string) => runAgent.choose(isMap(config[key]) ? config[key] : {}, name, provided, config);
  const agent = choose(asked);
  // With no agent a step is handed over, so `manual` is then no change.
  if (locks.length > 0 && agent !== choose() && agent !== (choose() ?? 'manual'))
    for (const path of runAgent.replaces) refuseIfLocked(locks, path, '--agent');
  return agent;
}

function pointOutUnfinished(runs: readonly StoredRun[], waiting: Waiting): void {
  const recent = runs.filter(({ header }) => !header.batch).slice(0, 5);
  const unfinished = recent.find((run) => ['interrupted', 'paused'].includes(run.state().status));
  if (!unfinished) return;
  const { id, header } = unfinished;
  const how = unfinished.state().status === 'paused' ? 'is paused' : 'was interrupted';
  waiting.notify(
    isBatch(unfinished)
      ? `Batch ${id} ${how}. See \`fixbook resume ${id}\`.`
      : `Run ${id} (${header.playbook}) ${how}, and its edits may still be in the files. See \`fixbook resume ${id}\` and \`fixbook undo ${id}\`.`,
  );
}
