import type { Workplace } from '../../../engine/actions/action-context.js';
import { toText } from '../byte-path.js';
import { type Git, splitFields } from '../git-command.js';
import { sharesOf } from '../owned/own-files.js';
import { type OwnHistory, ownHistory } from '../owned/own-history.js';
import { between, type Difference, differences, historyAt, indexChanged, side } from './compare.js';
import { contentOf, type Entries, entriesOf, indexOf } from './entries.js';
import type { Snapshot } from './snapshot.js';
import { numberOf, type Store, withStore } from './store.js';

const PATCH = ['--patch', '--binary'];
const LISTS_KEPT = 4;

export interface FileChange {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  added: number;
  removed: number;
  binary: boolean;
}

export interface Changes {
  files: FileChange[];
  /** HEAD is at another commit. */
  head_moved: boolean;
  /** Another branch is checked out, or none. */
  branch_moved: boolean;
  /** What is staged differs. */
  index_changed: boolean;
}

/** Whose changes count: everyone's, or only those of the run's own steps. */
export type Whose = 'all' | 'own';

/** What changed from one snapshot to another. Without `to`, up to now, under the ignore rules as they were at `from`. */
export function changesBetween(place: Workplace, from: string, to?: string, whose: Whose = 'all'): Promise<Changes> {
  return withStore(place, async (store) => {
    const [start, end] = [store.load(from), to === undefined ? undefined : store.load(to)];
    const [changes, own] = await Promise.all([
      changesOf(store, start, end, whose),
      whose === 'own' ? ownHistory(store, start, end) : null,
    ]);
    const [files, moves] = await Promise.all([describeFiles(store, changes), movesOf(store, start, end, own)]);
    return { files, ...moves };
  });
}

export async function changesOf(
  store: Store,
  from: Snapshot,
  to: Snapshot | undefined,
  whose: Whose,
): Promise<Difference[]> {
  if (whose === 'all') return differences(store, from, to);
  if (!to || numberOf(from.id) <= numberOf(to.id)) return (await sharesOf(store, from, to)).own;
  const { own } = await sharesOf(store, to, from);
  return own.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** What moved in git: by the run when its `own` history is given, and otherwise by anyone. */
export async function movesOf(
  store: Store,
  from: Snapshot,
  to: Snapshot | undefined,
  own: OwnHistory | null,
): Promise<Omit<Changes, 'files'>> {
  const [before, after] = own ? [own.without, own.now] : [from.history, await historyAt(store, to)];
  return {
    head_moved: before?.head !== after?.head,
    branch_moved: before?.branch !== after?.branch,
    index_changed: own ? own.restaged.length > 0 : await indexChanged(store, from, after, to),
  };
}

export function describeFiles(store: Store, changes: readonly Difference[]): Promise<FileChange[]> {
  return countLines(store, changes, differ(store, changes));
}

/** The same changes as a patch. Its paths start at the top of the work tree, as `git apply` reads them, or at `within`. */
export function patchBetween(
  place: Workplace,
  from: string,
  to?: string,
  paths?: readonly string[],
  { within = '', whose = 'all' }: { within?: string; whose?: Whose } = {},
): Promise<Buffer> {
  return withStore(place, async (store) => {
    const chosen = store.tree.selector(paths);
    const changes = await changesOf(store, store.load(from), to === undefined ? undefined : store.load(to), whose);
    const diff = differ(
      store,
      changes.filter(({ path }) => chosen(path)),
    );
    return diff([...PATCH, ...(within ? [`--relative=${within}`] : [])]);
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
      described.push({ files: await countLines(store, changes, diff), patch: await diff(PATCH) });
    }
    return described;
  });
}

/** A file's bytes, or a symlink's target, at a snapshot. Null if the snapshot does not hold it. */
export function fileAt(place: Workplace, snapshot: string, path: string): Promise<Buffer | null> {
  return withStore(place, async (store) => {
    const located = store.tree.located(path);
    const entry = (await entriesOf(store, store.load(snapshot), [`:(literal)${toText(located)}`])).get(located);
    return entry ? contentOf(store, entry) : null;
  });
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

async function countLines(store: Store, changes: readonly Difference[], diff: Diff): Promise<FileChange[]> {
  const records = splitFields(await diff(['--numstat', '-z'])).map((record) => record.split('\t'));
  const counts = new Map(records.map(([added, removed, ...path]) => [path.join('\t'), { added, removed }]));
  return changes.map(({ path, before, after }) => {
    const { added, removed } = counts.get(path) ?? {};
    return {
      path: store.tree.shown(path),
      status: before && after ? 'modified' : after ? 'added' : 'deleted',
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      binary: added === '-',
    };
  });
}
