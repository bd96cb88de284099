import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ActionContext } from '../../engine/actions/action-context.js';
import { Pause } from '../../engine/actions/pause.js';
import type { JsonMap } from '../../engine/data/json.js';
import { pathInside } from '../../workspace/files/path-guard.js';
import type { RunResult } from '../run-result.js';
import { Batch } from './batch.js';
import { hasWorktree } from './clear-worktrees.js';
import { runOnQueue } from './queue/run-on-queue.js';
import { Round } from './round.js';
import type { Attempt, RunInput } from './schemas.js';
import { endingOf, type Finished, finish, leftUndone, runIn, runOrResume } from './work-on-item.js';

export async function runItem(input: RunInput, context: ActionContext): Promise<Attempt> {
  const batch = await Batch.of(context);
  const round = await Round.of(batch, input);
  try {
    const attempt = round.record.attempt ?? (await work(round, input));
    if (attempt.question === null) await round.tidy();
    return attempt;
  } catch (error) {
    if (!(error instanceof Pause) && !round.record.ready) await round.tidy();
    throw error;
  } finally {
    batch.show(input.item, null);
  }
}

async function work(round: Round, input: RunInput): Promise<Attempt> {
  const { queue } = round.batch.plan;
  if (!queue) return runHere(round, input);
  return runOnQueue(queue, round, input.subject, (finished, worker) => keep(round, finished, worker));
}

async function runHere(round: Round, { item, subject, answer }: RunInput): Promise<Attempt> {
  const { batch, repository, top } = round;
  const { base } = round.record;
  if (!round.record.ready || !hasWorktree(top)) {
    batch.show(item, 'making its work tree');
    round.note({ ready: false });
    await repository.addWorktree(top, base, round.branch);
    await repository.furnish(top, base);
    round.note({ ready: true });
  }
  const workspace = repository.workspaceAt(top, base);
  const playbook = batch.playbookIn(top, repository, 'playbook');
  const { agent } = batch.plan;
  const inputs = item.inputs as JsonMap;
  const result = await runOrResume(workspace, { ...batch.supervisionOf(item), playbook, inputs, agent, answer });

  const reason = result.outcome === 'paused' ? result.outputs.reason : null;
  if (reason === 'approval' || reason === 'question') {
    const question = runIn(workspace)?.history().openQuestion?.key ?? null;
    const ending = leftUndone(reason, String(result.outputs.question));
    return { ...ending, run: result.run, question, branch: null, refusal: null, left_out: [], saved: [], worker: null };
  }
  if (reason !== null && reason !== 'manual') throw asPauseOfBatch(result, batch.id);
  batch.show(item, 'committing');
  const ending = reason === 'manual' ? leftUndone(reason) : endingOf(result);
  return keep(round, await finish(workspace, playbook, subject, ending), null);
}

/** A spent budget, a logged-out agent or Ctrl-C would stop the other items too. */
export function asPauseOfBatch({ run, message, outputs: { reason, ...details } }: RunResult, batch: string): Pause {
  return new Pause(String(reason), message.replaceAll(`fixbook resume ${run}`, `fixbook resume ${batch}`), { details });
}

/** Stores the commits, the journal and the ignored results, all before the round counts as finished. */
async function keep(round: Round, finished: Finished, worker: string | null): Promise<Attempt> {
  const { batch, repository, item, branch } = round;
  const { outcome, exit, message, outputs, commit, refusal, left_out, run, ignored } = finished;
  if (commit) await repository.setBranch(branch, commit);
  if (run) batch.archive(run, 'playbook', item, repository);
  const saved = Object.entries(ignored).map(([path, content]) => {
    const folder = join(batch.files.directory, 'results', round.key);
    mkdirSync(folder, { recursive: true });
    const file = pathInside(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, 'base64');
    return file;
  });
  const kept = { run: run?.id ?? null, question: null, branch: commit && branch, refusal, left_out, saved, worker };
  const attempt = { outcome, exit, message, outputs, ...kept };
  round.note({ attempt, commit });
  return attempt;
}
