// A snapshot of the files as a commit has them, so that whatever reads an edit can read a whole branch.
import { mkdirSync } from 'node:fs';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { type BytePath, foldersOf, isRecord, toBytes, toText } from '../byte-path.js';
import { splitRecord } from '../git-command.js';
import { exportCommit } from '../history/export-commit.js';
import { type BaseChoice, commitsSince, findBase, pathsDifferingFrom, repositoryOf } from '../history/find-base.js';
import { copyIndex } from '../history/staged-entries.js';
import { between } from './compare.js';
import { type Rename, renamesAmong } from './describe-changes.js';
import { entriesOf, hashFiles, indexRecords, removalRecord } from './entries.js';
import { hashOfFiles } from './read-snapshot.js';
import { indexesIn, type Manifest, type Snapshot, writeManifest } from './snapshot.js';
import { type Store, withStore } from './store.js';
import { take } from './take.js';

export interface Base {
  readonly commit: string;
  readonly snapshot: string;
  readonly tree: string;
  readonly now: string;
  readonly tree_now: string;
  readonly files: string[];
  readonly renames: Rename[];
  readonly commits: { id: string; subject: string }[];
  readonly prefix: string;
}

export function baseOf(place: Workplace, choice: BaseChoice): Promise<Base> {
  return withStore(place, async (store) => {
    const { git } = repositoryOf(store.tree);
    const commit = await findBase(git, choice);
    const [present, commits] = await Promise.all([take(store).then((id) => store.load(id)), commitsSince(git, commit)]);
    const { records, paths } = await wayBackTo(store, present, commit);
    const permissions = new Map([...present.permissions].filter(([path]) => !paths.has(path)));
    const base = await derive(store, present, { permissions, coverage: '' }, records);
    // The next snapshot starts from the latest, which must therefore be of the files as they are.
    const now = await derive(store, present, {}, []);
    const [changes, tree, treeNow] = await Promise.all([
      between(store, base, now),
      hashOfFiles(store, base),
      hashOfFiles(store, now),
    ]);
    return {
      commit,
      snapshot: base.id,
      tree,
      now: now.id,
      tree_now: treeNow,
      files: store.tree.allShown(changes.map(({ path }) => path)),
      renames: await renamesAmong(store, changes),
      commits,
      prefix: toText(store.tree.located('.')).replace(/(?<=.)$/, '/'),
    };
  });
}

/** What turns a snapshot's index into the commit's files. Submodules stay as they are. */
async function wayBackTo(
  store: Store,
  present: Snapshot,
  commit: string,
): Promise<{ records: string[]; paths: Set<BytePath> }> {
  const { git } = repositoryOf(store.tree);
  const [listing, differing, held] = await Promise.all([
    git.list(['ls-tree', '-r', '-z', '--full-tree', commit]),
    pathsDifferingFrom(git, commit),
    entriesOf(store, present),
  ]);
  const inBase = new Map(listing.map(splitRecord).map(([[mode = '', kind], path]) => [path, { mode, kind }]));
  const isNested = (path: BytePath): boolean => foldersOf(path).some((folder) => present.nested.includes(folder));
  const added = [...held.keys()].filter((path) => !inBase.has(path) && !isNested(path));
  const changed = differing.filter((path) => inBase.get(path)?.kind === 'blob' && !isRecord(path));
  const blobs = await storeCommitted(store, commit, changed);
  const restored = changed.map(
    (path, at) => [path, { mode: inBase.get(path)?.mode ?? '', blob: blobs[at] ?? '' }] as const,
  );
  return { records: [...added.map(removalRecord), ...indexRecords(restored)], paths: new Set([...added, ...changed]) };
}

/** Stores files of a commit as a checkout would write them, with the user's line ends and filters. Gives their hashes. */
async function storeCommitted(store: Store, commit: string, paths: readonly BytePath[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const folder = store.scratchPath();
  // A link is stored as its text, which is what git writes in its place where there are no links.
  const git = repositoryOf(store.tree).git.withConfig('core.symlinks=false');
  await exportCommit(git, commit, { folder, index: store.scratchPath(), paths });
  return hashFiles(
    store,
    paths.map((path) => `${toBytes(folder)}/${path}`),
  );
}

async function derive(store: Store, from: Snapshot, changes: Partial<Manifest>, records: string[]): Promise<Snapshot> {
  const folder = store.scratchPath();
  mkdirSync(folder);
  const { id: _id, filesIndex, userIndex, ...manifest } = from;
  const copies = indexesIn(folder);
  copyIndex(filesIndex, copies.filesIndex);
  copyIndex(userIndex, copies.userIndex);
  await store.git.withIndex(copies.filesIndex).feed(['update-index', '--replace', '-z', '--index-info'], records);
  writeManifest(folder, { ...manifest, ...changes });
  return store.load(store.publish(folder));
}
