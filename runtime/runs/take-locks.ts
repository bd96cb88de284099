import { setTimeout as sleep } from 'node:timers/promises';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { endMarked, MARKS_VARIABLE } from '../../host/descendants.js';
import type { StoredRun } from './run-store.js';

const POLL_MS = 100;

export interface Waiting {
  readonly signal?: AbortSignal;
  notify(message: string): void;
}

/** Runs `work` as the only process on this run and, if it `writes`, as the only writer in the work tree. */
export async function withLocks<Result>(
  run: StoredRun,
  writes: boolean,
  waiting: Waiting,
  work: () => Promise<Result>,
): Promise<Result> {
  const owner = run.lock.liveOwner;
  if (owner) throw stillRunning(run, owner.pid);
  run.store.prepare();
  const releaseTree = writes ? await takeWorkTree(run, waiting) : undefined;
  try {
    const held = run.lock.take(run.claim);
    if ('heldBy' in held) throw stillRunning(run, held.heldBy.pid);
    try {
      if (held.takenFrom) await endLeftovers(held.takenFrom, waiting);
      return await work();
    } finally {
      held.release();
    }
  } finally {
    releaseTree?.();
  }
}

function stillRunning({ id }: StoredRun, pid: number): FixbookError {
  return new FixbookError('still-running', `Run ${id} is still going, in process ${pid}.`, {
    hint: 'Wait for it, or stop it with Ctrl-C.',
  });
}

async function endLeftovers({ run, mark }: { run: string; mark: string }, waiting: Waiting): Promise<void> {
  const ended = await endMarked(mark);
  if (ended > 0) waiting.notify(`Ended ${ended} process${ended === 1 ? '' : 'es'} that run ${run} had left behind.`);
}

/** Waits until no other run is changing the work tree, and gives the function that lets the next one in. */
export async function takeWorkTree(run: StoredRun, waiting: Waiting): Promise<() => void> {
  let announced: string | undefined;
  for (;;) {
    const held = run.store.writerLock.take(run.claim);
    if (!('heldBy' in held)) {
      if (held.takenFrom) await endLeftovers(held.takenFrom, waiting);
      return held.release;
    }
    const { run: id, playbook, pid, mark } = held.heldBy;
    if (process.env[MARKS_VARIABLE]?.includes(mark)) {
      const message = `This was started by run ${id} (${playbook}), which is itself changing this work tree.`;
      throw new FixbookError('nested-run', message, {
        hint: 'Waiting for it would never end. Use "call" to run one playbook from another.',
      });
    }
    if (announced !== id)
      waiting.notify(`Waiting for run ${id} (${playbook}, process ${pid}), which is changing this work tree.`);
    announced = id;
    await sleep(POLL_MS);
    if (waiting.signal?.aborted)
      throw new FixbookError('interrupted', `Interrupted while waiting for run ${id}. Nothing was done.`);
  }
}
