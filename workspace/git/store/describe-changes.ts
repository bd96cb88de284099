import { isDeepStrictEqual } from 'node:util';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { toText } from '../byte-path.js';
import { type Git, splitFields } from '../git-command.js';
import { sharesOf } from '../owned/own-files.js';
import { ownHistory } from '../owned/own-history.js';
import { ownRecords } from '../owned/own-records.js';
import { between, type Difference, differences, historyAt, indexChanged, reversed, side } from './compare.js';
import { type Entries, entriesOf, indexOf } from './entries.js';
import { type StoredFile, storedFile } from './read-snapshot.js';
import type { Snapshot } from './snapshot.js';
import { numberOf, type Store, withStore } from './store.js';

const PATCH = ['--patch', '--binary'];
const LISTS_KEPT = 4;

/** Whose changes count: everyone's, or only those of the run's own steps. */
export type Whose = 'all' | 'own';

/** From one snapshot to another. Without `until`, up to now, under the ignore rules as they were at `since`. */
export interface Span {
  readonly since: string;
  readonly until?: string;
  /** By default, `all`. */
  readonly whose?: Whose;
}

export interface Change {
  readonly path: string;
  readonly status: 'added' | 'modified' | 'deleted';
  readonly before: StoredFile | null;
  readonly after: StoredFile | null;
}

export interface FileChange extends Pick<Change, 'path' | 'status'> {
  added: number;
  removed: number;
  binary: boolean;
}

export interface Rename {
  readonly from: string;
  readonly to: string;
}

export interface Moves {
  /** HEAD is at another commit. */
  readonly head_moved: boolean;
  /** Another branch is checked out, or none. */
  readonly branch_moved: boolean;
  /** What is staged differs. */
  readonly index_changed: boolean;
  /** Someone's git command has written the index, if only to refresh it. */
  readonly index_written: boolean;
  readonly stash_changed: boolean;
  /** With `own`, the commits and switches of branch that may be the run's, and cannot be taken back. */
  readonly staying: string[];
}

export async function changedPaths(place: Workplace, span: Span): Promise<string[]> {
  return (await listChanges(place, span)).map(({ path }) => path);
}

export function listChanges(place: Workplace, span: Span): Promise<Change[]> {
  return withStore(place, async (store) => (await changesOf(store, span)).map((one) => changeOf(store, one)));
}

export function countChanges(place: Workplace, span: Span): Promise<(Change & FileChange)[]> {
  return withStore(place, async (store) => {
    const changes = await changesOf(store, span);
    return countLines(store, changes, differ(store, changes));
  });
}

export function listMoves(place: Workplace, span: Span): Promise<Moves> {
  return withStore(place, async (store) => {
    const [from, to] = endsOf(store, span);
    const own = span.whose === 'own' ? await ownHistory(store, from, to) : null;
    const records = span.whose === 'own' ? await ownRecords(store, from, to) : [];
    const [before, after] = own ? [own.without, own.now] : [from.history, await historyAt(store, to)];
    return {
      head_moved: before?.head !== after?.head,
      branch_moved: before?.branch !== after?.branch,
      index_changed: own ? own.restaged.length > 0 : await indexChanged(store, from, after, to),
      index_written: from.history?.indexStamp !== after?.indexStamp,
      stash_changed: !isDeepStrictEqual(before?.stashes ?? [], after?.stashes ?? []),
      staying: records?.flatMap(({ staying = [] }) => staying) ?? [],
    };
  });
}

function endsOf(store: Store, { since, until }: Span): [from: Snapshot, to: Snapshot | undefined] {
  return [store.load(since), until === undefined ? undefined : store.load(until)];
}

async function changesOf(store: Store, span: Span): Promise<Difference[]> {
  const [from, to] = endsOf(store, span);
  if (span.whose !== 'own') return differences(store, from, to);
  if (!to || numberOf(from.id) <= numberOf(to.id)) return (await sharesOf(store, from, to)).own;
  return (await sharesOf(store, to, from)).own.map(reversed);
}

function changeOf(store: Store, { path, before, after }: Difference): Change {
  return {
    path: store.tree.shown(path),
    status: before && after ? 'modified' : after ? 'added' : 'deleted',
    before: before ? storedFile(store, path, before) : null,
    after: after ? storedFile(store, path, after) : null,
  };
}

/** The changes as a patch. Its paths start at the top of the work tree, as `git apply` reads them, or at the root. */
export function patchBetween(
  place: Workplace,
  span: Span,
  { paths, fromTop = true }: { paths?: readonly string[]; fromTop?: boolean } = {},
): Promise<Buffer> {
  return withStore(place, async (store) => {
    const chosen = store.tree.selector(paths);
    const changes = (await changesOf(store, span)).filter(({ path }) => chosen(path));
    const folder = fromTop ? '' : toText(store.tree.located('.'));
    return differ(store, changes)([...PATCH, ...(folder ? [`--relative=${folder}/`] : [])]);
  });
}

/** The files and the patch for each of a run's spans, which share their snapshots. */
export function changesAcross(
  place: Workplace,
  spans: readonly (readonly [from: string, to: string])[],
): Promise<{ files: FileChange[]; patch: Buffer }[]> {
  return withStore(place, async (store) => {
    // Only the latest are kept: each lists the whole project.
    const listed = new Map<string, Promise<Entries>>();
    const list: typeof entriesOf = (_, snapshot) => {
      const entries = listed.get(snapshot.id) ?? entriesOf(store, snapshot);
      if (listed.set(snapshot.id, entries).size > LISTS_KEPT) listed.delete([...listed.keys()][0] as string);
      return entries;
    };
    const described = [];
    for (const [from, to] of spans) {
      const changes = await between(store, store.load(from), store.load(to), list);
      const diff = differ(store, changes);
      const files = (await countLines(store, changes, diff)).map(withoutSides);
      described.push({ files, patch: await diff(PATCH) });
    }
    return described;
  });
}

/** The deleted files that, as git sees it, became added ones. */
export async function renamesAmong(store: Store, changes: readonly Difference[]): Promise<Rename[]> {
  const [deleted, added] = [changes.filter(({ after }) => !after), changes.filter(({ before }) => !before)];
  if (deleted.length === 0 || added.length === 0) return [];
  const format = ['--find-renames', '-l0', '--diff-filter=R', '--name-status', '-z'];
  const paths = store.tree.allShown(splitFields(await differ(store, [...deleted, ...added])(format)));
  return paths.flatMap((from, at) => (at % 3 === 1 ? { from, to: paths[at + 1] ?? '' } : []));
}

type Diff = (format: readonly string[]) => Promise<Buffer>;

function differ(store: Store, changes: readonly Difference[]): Diff {
  let sides: Promise<[string, Git]> | undefined;
  return async (format) => {
    if (changes.length === 0) return Buffer.alloc(0);
    sides ??= Promise.all([
      indexOf(store, side(changes, 'before')).then((git) => git.text(['write-tree'])),
      indexOf(store, side(changes, 'after')),
    ]);
    const [before, after] = await sides;
    return (await after.run(['diff-index', '--cached', '--no-renames', ...format, before, '--'])).stdoutBytes;
  };
}

async function countLines(store: Store, changes: readonly Difference[], diff: Diff): Promise<(Change & FileChange)[]> {
  const records = splitFields(await diff(['--numstat', '-z'])).map((record) => record.split('\t'));
  const counts = new Map(records.map(([added, removed, ...path]) => [path.join('\t'), { added, removed }]));
  return changes.map((change) => {
    const { added, removed } = counts.get(change.path) ?? {};
    const lines = { added: Number(added) || 0, removed: Number(removed) || 0, binary: added === '-' };
    return { ...changeOf(store, change), ...lines };
  });
}

export const withoutSides = ({ before, after, ...file }: Change & FileChange): FileChange => file;
