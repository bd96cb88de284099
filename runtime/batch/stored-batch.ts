// What sets a batch and its items apart from other stored runs.
import { existsSync } from 'node:fs';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Amendment } from '../runs/amendment.js';
import type { StoredRun } from '../runs/run-store.js';
import { BatchFiles } from './batch-files.js';

export const BATCH_PLAYBOOK = 'fanout';

export const isBatch = ({ place }: StoredRun): boolean => existsSync(new BatchFiles(place).directory);

export function refuseToUndoBatch(run: StoredRun): void {
  if (!isBatch(run) && !run.header.batch) return;
  const batch = run.header.batch?.run ?? run.id;
  throw new FixbookError('bad-usage', `Batch ${batch} changed no file in this work tree.`, {
    hint: `Its work is on the branches under fixbook/${batch}/. Delete them with \`git branch -D\`. What it pushed or opened on the remote stays there.`,
  });
}

/** An item goes on only with its batch, and a batch only as it began. */
export function refuseToResumeAlone(run: StoredRun, { policy = {}, assignments = [], finish }: Amendment): void {
  const { id, header } = run;
  const isAmended = finish || assignments.length > 0 || Object.keys(policy).length > 0;
  const isRefused = header.batch || (isAmended && header.playbook === BATCH_PLAYBOOK);
  if (!isRefused || ['finished', 'undone'].includes(run.state().status)) return;
  throw header.batch
    ? new FixbookError('bad-usage', `Run ${id} is one item of a batch.`, {
        hint: `Go on with \`fixbook resume ${header.batch.run}\`.`,
      })
    : new FixbookError('bad-usage', `Run ${id} is a batch, which cannot be resumed with --set or --finish.`, {
        hint: 'What has landed stays on its branch. Resume it as it is, or start a new batch for the items that are left.',
      });
}
