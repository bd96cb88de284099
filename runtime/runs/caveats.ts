import { changedPaths } from '../../workspace/git/snapshots.js';
import { listPaths } from './drift.js';
import { withLedgerUpToNow } from './ledger.js';
import type { StoredRun } from './run-store.js';

/** An error can come between an edit and its inspection, and can stop the clean-up too. */
export async function wayBack(run: StoredRun): Promise<string | undefined> {
  const left = await leftChanged(run);
  if (left?.length === 0) return undefined;
  return [
    left
      ? `The run stopped with changes still in these files, which may not have been inspected or checked:\n${listPaths(left)}`
      : 'The run stopped with the files unread, and may have left changes that were not inspected or checked.',
    `To see them: fixbook diff ${run.id}`,
    `To take them back: fixbook undo ${run.id}`,
  ].join('\n');
}

/** If they are the agent's work after all, the verdict may rest on an edit that nobody has looked at. */
export function takenForYours(unreported: readonly string[]): string | undefined {
  if (unreported.length === 0) return undefined;
  return `These changed during the agent's turn, and it did not report writing them. They were taken for your own work, and not inspected:\n${listPaths(unreported)}`;
}

async function leftChanged(run: StoredRun): Promise<string[] | null> {
  try {
    const history = run.history();
    const [first] = history.snapshots;
    if (!first) return [];
    // Up to now, since the error may be that the last snapshot could not be taken.
    return await changedPaths(await withLedgerUpToNow(run.place, history), { since: first, whose: 'own' });
  } catch {
    return null;
  }
}
