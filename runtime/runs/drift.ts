import type { Registry } from '../../engine/actions/registry.js';
import type { History } from '../../engine/journal/history.js';
import type { JournalRecord } from '../../engine/journal/records.js';
import { changedAfter, changesBetween, restoreSnapshot } from '../../plugins/git/snapshots.js';
import type { StoredRun } from './run-store.js';

const IN_GIT = ['HEAD', 'the index'];
const MOST_LISTED = 20;

/** What someone else has changed since the run stopped: paths, and perhaps `HEAD` and `the index`. */
export async function driftOf(run: StoredRun, { snapshots, stop }: History): Promise<string[]> {
  const known = snapshots.at(-1);
  if (!known) return [];
  // Without the moment of death, the dead step's edits cannot be told from anyone's, and all count.
  if (!stop) return changedAfter(run.place, known, run.timeOfDeath ?? 0);
  const { files, head_moved, branch_moved, index_changed } = await changesBetween(run.place, known);
  return [
    ...files.map(({ path }) => path),
    ...(head_moved || branch_moved ? ['HEAD'] : []),
    ...(index_changed ? ['the index'] : []),
  ];
}

/** Whether the run was killed after quick writes that no snapshot holds. Going back to the last one would lose them. */
export function hasUnrecordedWrites({ records, steps, stop }: History, { actions }: Registry): boolean {
  const since = records.slice(records.findLastIndex(({ type }) => type === 'tree'));
  const isFinishedWrite = (record: JournalRecord): boolean =>
    record.type === 'intent' && actions.get(record.action)?.effect === 'write' && !!steps.get(record.key)?.result;
  return !stop && since.some(isFinishedWrite);
}

/** Puts those paths back as the run knew them, and returns the line that says how to get the changes back. */
export async function overwriteDrift(
  run: StoredRun,
  { snapshots }: History,
  drift: readonly string[],
): Promise<string | null> {
  const history = drift.some((path) => IN_GIT.includes(path));
  return (await restoreSnapshot(run.place, snapshots.at(-1) as string, { paths: drift, history })).recover;
}

export function listPaths(paths: readonly string[]): string {
  const lines = paths.slice(0, MOST_LISTED).map((path) => (/[\n\r]/.test(path) ? JSON.stringify(path) : path));
  if (paths.length > MOST_LISTED) lines.push(`and ${paths.length - MOST_LISTED} more`);
  return lines.map((line) => `  ${line}`).join('\n');
}
