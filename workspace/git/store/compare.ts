import { join } from 'node:path';
import { type BytePath, foldersOf, isRecord } from '../byte-path.js';
import { type History, readHistory } from '../history/read-history.js';
import { differingPaths, readStaged, type StagedEntries } from '../history/staged-entries.js';
import { type Entries, type Entry, entriesOf, sameEntry, statFiles, storedEntry, storeFiles } from './entries.js';
import { excludeFlag, ignoredAmong } from './ignore-rules.js';
import { scan } from './scan.js';
import type { Snapshot } from './snapshot.js';
import type { Store } from './store.js';

export interface Difference {
  readonly path: BytePath;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
}

/** `putBack` writes the `before` of a difference, so it makes a change when given its reverse. */
export const reversed = ({ path, before, after }: Difference): Difference => ({ path, before: after, after: before });

/** The files that differ between two snapshots, or between one and now, under the ignore rules of the first. */
export async function differences(store: Store, from: Snapshot, to?: Snapshot): Promise<Difference[]> {
  return to ? between(store, from, to) : (await lookSince(store, from)).changes;
}

export function side(changes: readonly Difference[], which: 'before' | 'after'): Entries {
  return new Map(changes.flatMap(({ path, [which]: entry }) => (entry ? [[path, entry] as const] : [])));
}

/** The history at a snapshot, or now. */
export async function historyAt({ tree }: Store, snapshot?: Snapshot): Promise<History | null> {
  return snapshot ? snapshot.history : tree.repository && readHistory(tree.repository);
}

/** What is staged at a snapshot, or now. */
export async function stagedAt({ tree: { repository } }: Store, snapshot?: Snapshot): Promise<StagedEntries> {
  if (!repository) return new Map();
  return readStaged(repository.git.withIndex(snapshot?.userIndex ?? join(repository.gitDirectory, 'index')));
}

/** Whether what is staged differs. A refresh of stat data does not count. */
export async function indexChanged(
  store: Store,
  from: Snapshot,
  later: History | null,
  to?: Snapshot,
): Promise<boolean> {
  if (from.history?.indexStamp === later?.indexStamp) return false;
  const [before, after] = await Promise.all([stagedAt(store, from), stagedAt(store, to)]);
  return differingPaths(before, after).some((path) => !isRecord(path));
}

/** `touched` also has the files that may have been written, and are as they were. */
export async function lookSince(store: Store, from: Snapshot): Promise<{ changes: Difference[]; touched: BytePath[] }> {
  const [rules = '', ...earlierRules] = from.rules;
  const { touched, unknown } = await scan(store, from.filesIndex, [excludeFlag(store, rules)]);
  const ignored = await ignoredAmong(store, unknown, earlierRules);
  const added = withoutNewCaches(unknown.filter((path) => !ignored.has(path)));
  const before = new Map([...touched].map(([path, { mode, blob }]) => [path, storedEntry(from, path, mode, blob)]));
  const files = statFiles(store, [...touched.keys(), ...added, ...from.absent]);
  return { changes: compare(before, await storeFiles(store, files, touched)), touched: [...touched.keys()] };
}

export async function between(
  store: Store,
  from: Snapshot,
  to: Snapshot,
  list: typeof entriesOf = entriesOf,
): Promise<Difference[]> {
  const changes = compare(...(await Promise.all([list(store, from), list(store, to)])));
  const added = changes.filter(({ before }) => !before).map(({ path }) => path);
  // A file that has only stopped being ignored is not new.
  const ignored = await ignoredAmong(store, added, from.rules);
  for (const path of from.absent) ignored.delete(path);
  return changes.filter(({ path }) => !ignored.has(path));
}

function compare(before: Entries, after: Entries): Difference[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => !sameEntry(before.get(path), after.get(path)))
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }));
}

/** Ruff, pytest, mypy and venv make folders that bring their own .gitignore. Running a tool is not an edit. */
function withoutNewCaches(paths: BytePath[]): BytePath[] {
  const all = new Set(paths);
  const isCache = (folder: BytePath): boolean =>
    all.has(`${folder}/.gitignore`) && (all.has(`${folder}/CACHEDIR.TAG`) || all.has(`${folder}/pyvenv.cfg`));
  return paths.filter((path) => !foldersOf(path).some(isCache));
}
