import { normalize } from 'node:path';
import { type Registry, wasWrite } from '../../engine/actions/registry.js';
import type { History } from '../../engine/journal/history.js';
import type { Journal } from '../../engine/journal/journal.js';
import type { JournalRecord } from '../../engine/journal/records.js';
import { changedAfter, changedPaths, listMoves, restoreSnapshot, takeSnapshot } from '../../workspace/git/snapshots.js';
import {
  openClaims,
  predatesLedgers,
  topOf,
  treeAround,
  withLedger,
  withLedgerUpToNow,
  writtenUnder,
} from './ledger.js';
import { recallAll } from './past-steps.js';
import type { StoredRun } from './run-store.js';

const IN_GIT = ['HEAD', 'the index'];
const MOST_LISTED = 20;

/** What someone else has changed since the run stopped: paths, and perhaps `HEAD` and `the index`. */
export async function changedSinceStop(run: StoredRun, { snapshots, stop }: History): Promise<string[]> {
  const known = snapshots.at(-1);
  if (!known) return [];
  // Without the moment of death, the dead step's edits cannot be told from anyone's, and all count.
  if (!stop) return changedAfter(run.place, known, run.timeOfDeath ?? 0);
  const span = { since: known };
  const [paths, moves] = await Promise.all([changedPaths(run.place, span), listMoves(run.place, span)]);
  const { head_moved, branch_moved, index_changed } = moves;
  return [...paths, ...(head_moved || branch_moved ? ['HEAD'] : []), ...(index_changed ? ['the index'] : [])];
}

/** Those of the changes that need a decision: in what it has written or read, or may have been writing. */
export async function driftAmong(
  changed: readonly string[],
  run: StoredRun,
  history: History,
  registry: Registry,
): Promise<string[]> {
  const [first, known] = [history.snapshots[0], history.snapshots.at(-1)];
  if (!first || changed.length === 0 || predatesLedgers(history)) return [...changed];
  const own = { since: first, whose: 'own' } as const;
  const spans = [changedPaths(withLedger(run.place, history), { ...own, until: known })];
  if (!history.stop) spans.push(changedPaths(await withLedgerUpToNow(run.place, history), own));
  const relied = new Set([
    ...(await Promise.all(spans)).flat(),
    ...recallAll(history, registry).flatMap(({ read = [] }) => read.map((path) => normalize(path))),
    ...(openClaims(history).some(({ git }) => git) ? IN_GIT : []),
  ]);
  return changed.filter((path) => relied.has(path));
}

/** Whether the run was killed after quick writes that no snapshot holds. Going back to the last one would lose them. */
export function hasUnrecordedWrites(history: History, registry: Registry): boolean {
  const { records, steps, stop } = history;
  if (stop) return false;
  if (!predatesLedgers(history)) return openClaims(history).some(({ key }) => steps.get(key)?.result);
  const since = records.slice(records.findLastIndex(({ type }) => type === 'tree'));
  const isFinishedWrite = (record: JournalRecord): boolean =>
    record.type === 'intent' && wasWrite(registry, record) && !!steps.get(record.key)?.result;
  return since.some(isFinishedWrite);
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

/** Journals the files as the run finds them, and what the step that it stopped in has written, apart from `theirs` and a reply's file. */
export async function recordOnResume(
  run: StoredRun,
  history: History,
  journal: Journal,
  theirs: readonly string[],
  replyFile?: string,
): Promise<void> {
  const { place } = run;
  if (history.snapshots.length === 0) return;
  const owned = await writtenUnder(
    openClaims(history),
    place,
    {
      paths: new Set(theirs),
      git: theirs.some((path) => IN_GIT.includes(path)),
    },
    replyFile,
  );
  const snapshot = await takeSnapshot(place);
  journal.append({ type: 'tree', snapshot });
  for (const record of owned) {
    const isOwnTree = record.tree === treeAround(place.root, place);
    const after = isOwnTree ? snapshot : await takeSnapshot({ ...place, root: topOf(record.tree, place) });
    journal.append({ ...record, after });
  }
}

export function listPaths(paths: readonly string[]): string {
  const lines = paths.slice(0, MOST_LISTED).map((path) => (/[\n\r]/.test(path) ? JSON.stringify(path) : path));
  if (paths.length > MOST_LISTED) lines.push(`and ${paths.length - MOST_LISTED} more`);
  return lines.map((line) => `  ${line}`).join('\n');
}
