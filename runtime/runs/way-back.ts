import type { JsonMap } from '../../engine/data/json.js';
import { changesBetween } from '../../workspace/git/snapshots.js';
import { listPaths } from './drift.js';
import { withLedgerUpToNow } from './ledger.js';
import type { StoredRun } from './run-store.js';

interface Stop {
  readonly outcome: string;
  readonly message: string;
  readonly outputs: JsonMap;
}

const MARK = 'The run stopped with';

/** An error can come between an edit and its inspection, and can stop the clean-up too. Its message then says so. */
export async function withWayBack<Ending extends Stop>(stop: Ending, run: StoredRun): Promise<Ending> {
  if (stop.outcome !== 'error') return stop;
  const left = await leftChanged(run);
  if (left?.length === 0) return stop;
  const note = [
    left
      ? `${MARK} changes still in these files, which may not have been inspected or checked:\n${listPaths(left)}`
      : `${MARK} the files unread, and may have left changes that were not inspected or checked.`,
    `To see them: fixbook diff ${run.id}`,
    `To take them back: fixbook undo ${run.id}`,
  ];
  return { ...stop, message: [stop.message, ...note].filter(Boolean).join('\n') };
}

/** That part of a message, for where the error itself is shown in another form. */
export function wayBackIn(message: string): string {
  const start = message.lastIndexOf(`\n${MARK} `);
  return start === -1 ? '' : message.slice(start + 1);
}

async function leftChanged(run: StoredRun): Promise<string[] | null> {
  try {
    const history = run.history();
    const [first] = history.snapshots;
    if (!first) return [];
    // Up to now, since the error may be that the last snapshot could not be taken.
    const { files } = await changesBetween(await withLedgerUpToNow(run.place, history), first, undefined, 'own');
    return files.map(({ path }) => path);
  } catch {
    return null;
  }
}
