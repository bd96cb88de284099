// What one snapshot holds, in the terms of those who know nothing of the store.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { digestOf } from '../../../engine/data/digest.js';
import { type BytePath, foldersOf, isRecord, toText } from '../byte-path.js';
import { stagedAt } from './compare.js';
import { contentOf, type Entry, entriesOf, SYMLINK, unpack } from './entries.js';
import { listIgnored } from './ignore-rules.js';
import type { Snapshot } from './snapshot.js';
import { type Store, withStore } from './store.js';

/** A file as it was at some moment. */
export interface StoredFile {
  readonly path: string;
  /** The same for the same bytes. */
  readonly hash: string;
  /** Its bytes are then the link's target. */
  readonly isLink: boolean;
}

export interface SnapshotFacts {
  /** In milliseconds since 1970. */
  readonly takenAt: number;
  readonly inRepository: boolean;
  /** Null before the first commit, and outside a repository. */
  readonly head: string | null;
  /** The submodules and other repositories inside the work tree. */
  readonly nested: string[];
  /** The id of the run's first snapshot of this work tree. */
  readonly first: string;
}

export function storedFile({ tree }: Store, path: BytePath, { blob, mode }: Entry): StoredFile {
  return { path: tree.shown(path), hash: blob, isLink: mode === SYMLINK };
}

export function factsOf(place: Workplace, id: string): Promise<SnapshotFacts> {
  return withStore(place, async (store) => {
    const { takenAt, history, nested } = store.load(id);
    const folders = store.tree.allShown(nested);
    const first = store.firstOfRun() ?? id;
    return { takenAt, inRepository: history !== null, head: history?.head ?? null, nested: folders, first };
  });
}

/** Stands for a snapshot's files. `git write-tree` would do, but it rewrites the index and stores every folder. */
export function treeOf(place: Workplace, id: string): Promise<string> {
  return withStore(place, (store) => hashOfFiles(store, store.load(id)));
}

export async function hashOfFiles(store: Store, { filesIndex }: Snapshot): Promise<string> {
  return digestOf((await store.git.withIndex(filesIndex).list(['ls-files', '--stage', '-z'])).join('\0'));
}

export function filesAt(place: Workplace, id: string): Promise<StoredFile[]> {
  return withStore(place, async (store) =>
    Array.from(await entriesOf(store, store.load(id)), ([path, entry]) => storedFile(store, path, entry)),
  );
}

export function trackedAt(place: Workplace, id: string): Promise<string[]> {
  return withStore(place, async (store) => store.tree.allShown((await stagedAt(store, store.load(id))).keys()));
}

export function ignoredUnder(place: Workplace, id: string): Promise<string[]> {
  return withStore(place, async (store) => {
    const { filesIndex, rules } = store.load(id);
    const listings = rules.map(async (one) => {
      const listed = await listIgnored(store, filesIndex, one);
      // Git also lists a folder that is not ignored itself, when all that it holds is.
      const holders = new Set(listed.flatMap(foldersOf).map((folder) => `${folder}/`));
      return listed.filter((path) => !holders.has(path));
    });
    const paths = new Set((await Promise.all(listings)).flat().filter((path) => !isRecord(path)));
    return Array.from(paths, (path) => store.tree.shown(path) + (path.endsWith('/') ? '/' : ''));
  });
}

export function fileAt(place: Workplace, id: string, path: string): Promise<Buffer | null> {
  return withStore(place, async (store) => {
    const located = store.tree.located(path);
    const entry = (await entriesOf(store, store.load(id), [`:(literal)${toText(located)}`])).get(located);
    return entry ? contentOf(store, entry) : null;
  });
}

export function contentsOf(place: Workplace, files: readonly StoredFile[]): Promise<Map<string, Buffer>> {
  return withStore(place, async (store) => {
    const entries = new Map(files.map(({ hash }) => [hash, { blob: hash, mode: '100644', permissions: 0 }]));
    // Through files, since a program's output has to fit in a string.
    const folder = await unpack(store, entries);
    return new Map(Array.from(entries.keys(), (hash) => [hash, readFileSync(join(folder, hash))]));
  });
}
