import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { type BytePath, foldersOf, isContent, pathsOf, statter } from '../byte-path.js';
import { gitFailure, joinFields, splitFields } from '../git-command.js';
import { dirtyPaths } from '../history/dirty-paths.js';
import type { StagedEntries } from '../history/staged-entries.js';
import { sharesOf } from '../owned/own-files.js';
import type { Difference } from '../store/compare.js';
import type { Snapshot } from '../store/snapshot.js';
import { startSnapshot } from '../store/start-snapshot.js';
import type { Store } from '../store/store.js';
import type { Repository } from '../work-tree.js';
import { sharedFiles } from './shared-files.js';

export interface Scope {
  readonly mode: 'own' | 'all';
  readonly since?: string;
  readonly paths?: readonly string[];
}

export interface Choice {
  /** To be committed as they are in the work tree. */
  readonly present: BytePath[];
  readonly removed: BytePath[];
  readonly shared: BytePath[];
  /** The run's own changes, as they were when they were chosen. */
  readonly changes: readonly Difference[];
  /** Changed, but inside a submodule or another repository. */
  readonly nested: BytePath[];
  /** New, but ignored by now. */
  readonly ignored: BytePath[];
}

export async function chooseFiles(
  store: Store,
  repository: Repository,
  scope: Scope,
  committed: StagedEntries,
): Promise<Choice> {
  if (scope.mode !== 'own') return chooseAll(store, repository, scope);
  const since = baseline(store, scope.since);
  const chosen = store.tree.selector(scope.paths);
  const stat = statter(repository.top);
  const isRepository = (folder: BytePath): boolean =>
    committed.get(folder)?.versions[0]?.startsWith('160000') || stat(`${folder}/.git`) !== undefined;
  const isNested = (path: BytePath): boolean => !committed.has(path) && foldersOf(path).some(isRepository);

  const { own, overlapping } = await sharesOf(store, since);
  const changed = own.filter(({ path }) => chosen(path));
  const outer = changed.filter(({ path }) => !isNested(path));
  const untracked = outer.filter(({ path, after }) => after && !committed.has(path)).map(({ path }) => path);
  const ignored = await ignoredNow(repository, untracked);
  const changes = outer.filter(({ path }) => !ignored.has(path));
  const shared = [...overlapping.filter(chosen), ...(await sharedFiles(store, repository, since, changes, committed))];
  return {
    present: changes.filter(({ after }) => after).map(({ path }) => path),
    removed: changes.filter(({ after }) => !after).map(({ path }) => path),
    shared: [...new Set(shared)],
    changes,
    nested: pathsOf(changed).filter(isNested),
    ignored: [...ignored],
  };
}

async function chooseAll(store: Store, repository: Repository, scope: Scope): Promise<Choice> {
  const stat = statter(repository.top);
  const dirty = (await dirtyPaths(repository)).filter(store.tree.selector(scope.paths));
  const nested = dirty.filter((path) => path.endsWith('/') || stat(`${path}/.git`));
  const files = dirty.filter((path) => isContent(stat(path)));
  // An ignored file is listed only when its removal from the index is staged.
  const ignored = await ignoredNow(repository, files);
  const submodules = nested.filter((path) => !path.endsWith('/'));
  const present = new Set([...files.filter((path) => !ignored.has(path)), ...submodules]);
  const removed = dirty.filter((path) => !present.has(path) && !path.endsWith('/'));
  return { present: [...present], removed, shared: [], changes: [], nested, ignored: [] };
}

export function baselineOf(store: Store, since: string | undefined): Snapshot | undefined {
  const start = startSnapshot(store.place);
  // In another repository than the run's own, the run began with its first snapshot there.
  const id = since ?? (start !== null && store.issued(start) ? start : store.firstOfRun());
  return id === undefined ? undefined : store.load(id);
}

function baseline(store: Store, since: string | undefined): Snapshot {
  const snapshot = baselineOf(store, since);
  if (snapshot) return snapshot;
  throw new FixbookError('no-snapshot', `The run has no snapshot of ${store.tree.top} to tell its own changes by.`, {
    hint: 'Do git.snapshot before the edits, and give its id to git.commit as `since`.',
  });
}

async function ignoredNow({ git }: Repository, paths: readonly BytePath[]): Promise<Set<BytePath>> {
  if (paths.length === 0) return new Set();
  // The prefix keeps a leading colon from being read as pathspec magic.
  const stdin = joinFields(paths.map((path) => `./${path}`));
  const args = ['check-ignore', '-z', '--stdin'];
  const result = await git.attempt(args, { stdin, maxOutput: Number.POSITIVE_INFINITY });
  if (!result.ok && result.exitCode !== 1) throw gitFailure(args, result);
  return new Set(splitFields(result.stdoutBytes).map((path) => path.slice('./'.length)));
}
