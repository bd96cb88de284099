import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ActionContext, StepContext } from '../../engine/actions/action-context.js';
import { interruption } from '../../engine/actions/pause.js';
import { Lock } from '../../host/lock.js';
import { movedTo } from '../../workspace/git/private-tree/origin.js';
import { uninterruptible } from '../../workspace/git/work-tree.js';
import { Files } from './files.js';
import { Git } from './git.js';
import { Snapshots } from './snapshots.js';

const POLL_MS = 50;

/** What an action reaches the project through. Each is tied to the step's root, so move with `at`, and not by a copy. */
export interface Services {
  readonly files: Files;
  readonly git: Git;
  readonly snapshots: Snapshots;
  /** The same step, working in another folder, which may be another repository. */
  at(folder: string): ActionContext;
  /** The same step, in which Ctrl-C stops no program: for putting things back. */
  uninterruptible(): ActionContext;
  /** Does some work while no other step, of any run, holds the lock at this path. A killed run's lock is taken over. */
  locked<Result>(path: string, work: () => Promise<Result>): Promise<Result>;
}

declare module '../../engine/actions/action-context.js' {
  interface ActionContext extends Services {}
}

export function servicesFor(step: StepContext, equip: (step: StepContext) => ActionContext): Services {
  return {
    files: new Files(step.root),
    git: new Git(step),
    snapshots: new Snapshots(step),
    at: (folder) => equip(movedTo(step, resolve(step.root, folder))),
    uninterruptible: () => equip(uninterruptible(step)),
    async locked(path, work) {
      const lock = new Lock(resolve(step.root, path));
      for (;;) {
        const held = lock.take({ run: step.runId, playbook: '', mark: step.stepKey });
        if ('release' in held) return work().finally(held.release);
        await sleep(POLL_MS);
        if (step.signal.aborted) throw interruption();
      }
    },
  };
}
