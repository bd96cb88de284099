import type { Workplace } from '../../../engine/actions/action-context.js';
import type { OwnedEntry } from '../../../engine/actions/ownership.js';
import type { ClaimEntry } from '../../../engine/journal/records.js';
import { type BytePath, foldersOf, pathsOf, toText } from '../byte-path.js';
import { holdsPushed } from '../history/ancestry.js';
import { dirtyPaths } from '../history/dirty-paths.js';
import { type History, shortName } from '../history/read-history.js';
import { mergeVersions } from '../merge/merge-versions.js';
import { type Difference, differences, historyAt } from '../store/compare.js';
import { type Entry, sameEntry, storeContent } from '../store/entries.js';
import { type Store, withStore } from '../store/store.js';
import type { Repository } from '../work-tree.js';
import { busyAmong } from './busy-files.js';
import { samePlace } from './own-history.js';

const MOST_COMMITS_NAMED = 10;

/** What is known to be someone else's, whatever was claimed. */
export interface Theirs {
  readonly paths: ReadonlySet<string>;
  readonly git: boolean;
}

/** A test for the paths that a claim covers. */
function coveredBy({ paths }: Pick<ClaimEntry, 'paths'>): (path: BytePath) => boolean {
  const claimed = new Set(paths ?? ['']);
  return (path) => ['', path, ...foldersOf(path)].some((one) => claimed.has(toText(one)));
}

/** Shares out what has changed since a snapshot among the steps that claimed it. All claims are from that snapshot. */
export async function findOwned(
  place: Workplace,
  claims: readonly ClaimEntry[],
  theirs?: Theirs,
): Promise<OwnedEntry[]> {
  const [first] = claims;
  if (!first) return [];
  return withStore(place, async (store) => {
    const start = store.load(first.before);
    const isKnown = claims.every(({ wrote }) => wrote);
    const [all, now] = await Promise.all([isKnown ? [] : differences(store, start), historyAt(store)]);
    const isOvertaken = ({ end }: ClaimEntry): boolean =>
      Boolean(end && now && start.history && !samePlace(now, end) && !samePlace(now, start.history));
    const ofGit = theirs?.git ? undefined : claims.findLast((claim) => claim.git && !isOvertaken(claim));
    let changes = all.filter(({ path }) => !theirs?.paths.has(store.tree.shown(path)));
    let staying: string[] = [];

    // A step that may have written anything is given all that is not plainly someone else's.
    const open = claims.findLast(({ paths }) => paths === null);
    if (open) {
      const busy = busyAmong(store.tree.top, pathsOf(changes));
      changes = changes.filter(({ path }) => !busy.has(path));
      const { repository } = store.tree;
      const then = start.history;
      if (repository && then && now && (await mustStay(repository, then, now, ofGit !== undefined))) {
        changes = await withoutCommitted(store, repository, then, now, changes);
        if (open.by_hand || open.git) staying = await movesBetween(repository, then, now);
      }
    }

    const tests = claims.map(coveredBy);
    const owners = changes.map(({ path }) => claims[tests.findLastIndex((covers) => covers(path))]);
    const reported = claims.findLast((claim) => claim.reported);
    const unowned = reported ? pathsOf(changes.filter((_, at) => !owners[at])) : [];
    const served = busyAmong(store.tree.top, unowned);
    const unreported = unowned.filter((path) => !served.has(path)).map((path) => store.tree.shown(path));
    return claims.map((claim) => ({
      type: 'owned',
      key: claim.key,
      tree: claim.tree,
      before: claim.before,
      files: claim.wrote ?? changes.filter((_, at) => owners[at] === claim),
      git: claim === ofGit,
      ...(claim === open && staying.length > 0 && { staying }),
      ...(claim === reported && unreported.length > 0 && { unreported }),
    }));
  });
}

/** Whether HEAD has moved in a way that the run may not take back. */
async function mustStay(repository: Repository, then: History, now: History, isClaimed: boolean): Promise<boolean> {
  if (samePlace(then, now)) return false;
  return !isClaimed || (now.branch !== null && holdsPushed(repository, now.branch, then, now));
}

/** What came with the commits that stay belongs to them. */
async function withoutCommitted(
  store: Store,
  repository: Repository,
  then: History,
  now: History,
  changes: readonly Difference[],
): Promise<Difference[]> {
  const { git } = repository;
  if (!now.head || then.head === now.head) return [...changes];
  const listing = then.head ? ['diff-tree', then.head] : ['ls-tree'];
  const committed = new Set(await git.list([...listing, '-r', '--name-only', '-z', now.head]));
  const dirty = new Set(await dirtyPaths(repository));
  const rest: Difference[] = [];
  for (const change of changes) {
    const { path, before, after } = change;
    const like = before ?? after;
    if (!committed.has(path)) rest.push(change);
    else if (dirty.has(path) && like) {
      const inCommit = async (commit: string | null): Promise<Entry | undefined> => {
        const shown = commit ? await git.attempt(['cat-file', '--filters', `${commit}:${toText(path)}`], WHOLE) : null;
        return shown?.ok ? { ...like, blob: await storeContent(store, shown.stdoutBytes) } : undefined;
      };
      const { value } = await mergeVersions(store.git, await inCommit(then.head), before, await inCommit(now.head));
      if (!sameEntry(value, after)) rest.push({ path, before: value, after });
    }
  }
  return rest;
}

const WHOLE = { maxOutput: Number.POSITIVE_INFINITY };

async function movesBetween({ git }: Repository, then: History, now: History): Promise<string[]> {
  if (then.branch !== now.branch) return [`a switch to ${now.branch ? shortName(now.branch) : 'no branch'}`];
  const range = [now.head ?? 'HEAD', '--not', ...(then.head ? [then.head] : []), '--'];
  const listing = ['log', '--no-show-signature', `--max-count=${MOST_COMMITS_NAMED}`, '--format=commit %h "%s"'];
  const commits = now.head ? await git.text([...listing, ...range]) : '';
  return commits === '' ? ['a reset of the branch'] : commits.split('\n');
}
