// The part of an item that is the same on this machine and on a worker.

import { join } from 'node:path';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Budget } from '../../engine/run/budget.js';
import { saysDiskIsFull } from '../../engine/run/full-disk.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { resumeStored } from '../resume-run.js';
import type { WatchOptions } from '../run-event.js';
import { runLoaded } from '../run-playbook.js';
import type { RunResult } from '../run-result.js';
import { type PackedRun, pack } from '../runs/archive.js';
import { RunStore, type StoredRun } from '../runs/run-store.js';
import { type Purse, spendingFrom } from './purse.js';
import type { RunInput } from './schemas.js';
import { type Committed, commitResult, NOTHING_COMMITTED, type Workspace } from './workspace/commit-result.js';

export interface Supervision {
  readonly budget: Budget;
  readonly purse: Purse;
  readonly signal: AbortSignal;
  /** Told of each step as it begins. */
  show(doing: string): void;
}

export interface Assignment extends Supervision {
  readonly playbook: LoadedPlaybook;
  readonly inputs: JsonMap;
  readonly agent: string | null;
  readonly answer?: RunInput['answer'];
}

export type Ending = Pick<RunResult, 'outcome' | 'exit' | 'message' | 'outputs'>;

/** All that is kept of an item's run once its work tree is gone. */
export interface Finished extends Ending, Committed {
  readonly run: PackedRun | null;
}

export function supervised(supervision: Supervision): Required<Omit<WatchOptions, 'onEvent'>> & { budget: JsonMap } {
  const { budget, purse, signal, show } = supervision;
  const { supervisor, onRecord } = spendingFrom(purse);
  return {
    // The purse runs out first. This only keeps the run's default budget out of the way.
    budget: { usd: budget.usd, agent_calls: budget.agent_calls, time: budget.seconds },
    signal,
    supervisor,
    onRecord(record) {
      onRecord(record);
      if (record.type === 'intent' && record.doing) show(record.doing);
    },
  };
}

/** The item's own run is the first in its work tree. A hook or an agent may have started others. */
export function runIn({ top, folder }: Workspace): StoredRun | undefined {
  return new RunStore(join(top, folder)).list().at(-1);
}

/** Starts the item's run, or goes on with the one that its work tree has. */
export async function runOrResume(workspace: Workspace, assignment: Assignment): Promise<RunResult> {
  const { playbook, inputs, agent, answer } = assignment;
  const options = supervised(assignment);
  const run = runIn(workspace);
  if (!run) return runLoaded(playbook, { ...options, inputs, agent: agent ?? undefined });
  // After a crash, the same answer comes again, and the run may by then have asked something else.
  const current = answer && answer.question === run.history().openQuestion?.key ? answer : undefined;
  const result = await resumeStored(run, async () => playbook.project, {
    ...options,
    approve: current?.approved,
    answer: current?.text,
    confirm: async () => true,
  });
  return { ...result, message: result.message.replace(/^Run \w+ had already ended\.\n?/, '') };
}

export function endingOf({ outcome, exit, message, outputs, error }: RunResult): Ending {
  return { outcome, exit, message: [message, error?.hint].filter(Boolean).join('\n'), outputs };
}

/** For a pause that only a person in the item's work tree could end. */
export function leftUndone(reason: string, message = ''): Ending {
  return { outcome: 'paused', exit: 3, message, outputs: { reason } };
}

export async function finish(
  workspace: Workspace,
  { project }: LoadedPlaybook,
  subject: string,
  ending: Ending,
): Promise<Finished> {
  const run = runIn(workspace);
  const packed = run ? await pack(run, project.registry) : null;
  try {
    return { ...ending, ...(await commitResult(workspace, `${subject}\n\n${ending.message}`)), run: packed };
  } catch (error) {
    if (!(error instanceof FixbookError) || !packed || saysDiskIsFull(error)) throw error;
    // The work tree is about to go, and the packed run is then the only copy of the work.
    const message = `Its work could not be committed. \`fixbook diff ${packed.id}\` has it.\n${error.message}`;
    return { outcome: 'error', exit: 2, message, outputs: {}, ...NOTHING_COMMITTED, run: packed };
  }
}
