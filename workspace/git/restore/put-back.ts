import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { systemCode } from '../../../engine/errors/fixbook-error.js';
import { entryAt } from '../../files/entry-at.js';
import { type BytePath, foldersOf, isContent, pathsOf, statter, under } from '../byte-path.js';
import { type Difference, side } from '../store/compare.js';
import { SYMLINK, sameEntry, statFiles, storeFiles, unpack } from '../store/entries.js';
import type { Snapshot } from '../store/snapshot.js';
import { namesIn, type Store } from '../store/store.js';

/** Someone has changed what a write was worked out for. */
export class Overtaken extends Error {}

/** Like `putBack`, but it throws `Overtaken` rather than replace a file that is no longer its `after`. */
export async function putBackUnlessChanged(
  store: Store,
  snapshot: Snapshot,
  changes: readonly Difference[],
  beforeWriting: (due: readonly Difference[]) => void,
): Promise<string | null> {
  const paths = pathsOf(changes);
  const whenRead = statFiles(store, paths);
  const current = await storeFiles(store, whenRead, side(changes, 'after'));
  const due = changes.filter(({ path, before }) => !sameEntry(current.get(path), before));
  if (due.some(({ path, after }) => !sameEntry(current.get(path), after))) throw new Overtaken();
  return putBack(store, snapshot, due, () => {
    beforeWriting(due);
    if (stampOf(statFiles(store, paths)) !== stampOf(whenRead)) throw new Overtaken();
  });
}

const stampOf = (files: ReadonlyMap<BytePath, fs.Stats>): string =>
  [...files.values()].map(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs]).join(' ');

/** Makes these files what they were `before`. Returns the folder that holds what was in their place, if anything was. */
export async function putBack(
  store: Store,
  snapshot: Snapshot,
  changes: readonly Difference[],
  /** Called when there is no more waiting before the files are written. It may throw. */
  lastCheck?: () => void,
): Promise<string | null> {
  const { top } = store.tree;
  const wanted = side(changes, 'before');
  const unpacked = await unpack(store, wanted);
  lastCheck?.();
  const doomed = inTheWay(top, changes);
  const saved = doomed.size > 0 ? save(store, doomed) : null;

  for (const [path, stats] of doomed) {
    // A file that is only replaced stays until its replacement is renamed over it.
    if (stats.isDirectory()) fs.rmSync(under(top, path), { recursive: true, force: true });
    else if (!wanted.has(path)) fs.rmSync(under(top, path), { force: true });
  }
  for (const [path, { mode, permissions }] of wanted) {
    for (const folder of foldersOf(path)) makeFolder(under(top, folder), snapshot.permissions.get(`${folder}/`));
    if (mode !== SYMLINK) fs.chmodSync(under(unpacked, path), permissions);
    move(under(unpacked, path), top, path);
  }
  removeNewFolders(top, [...doomed.keys()], snapshot);
  return saved;
}

/** What stands at these paths now, and any file or symlink that stands where one of them needs a folder. */
function inTheWay(top: string, changes: readonly Difference[]): Map<BytePath, fs.Stats> {
  const stat = statter(top);
  const found = new Map<BytePath, fs.Stats>();
  for (const { path, before } of changes) {
    for (const at of before ? [...foldersOf(path), path] : [path]) {
      const stats = stat(at);
      if (stats && (!stats.isDirectory() || (before && at === path))) found.set(at, stats);
    }
  }
  for (const path of found.keys()) if (foldersOf(path).some((folder) => found.has(folder))) found.delete(path);
  return found;
}

/** A folder of the run's for copies of what is about to be replaced. Only the user can read it. */
export function newSavedFolder({ runDirectory }: Workplace): string {
  const home = join(runDirectory, 'saved');
  fs.mkdirSync(home, { recursive: true, mode: 0o700 });
  const folder = join(home, String(Math.max(0, ...namesIn(home).map((name) => Number(name) || 0)) + 1));
  fs.mkdirSync(folder);
  return folder;
}

function save({ place, tree }: Store, paths: ReadonlyMap<BytePath, fs.Stats>): string {
  // Node 20 looks for tests in every folder but this one, even in .git, and would run the copies.
  const hasScripts = [...paths.keys()].some((path) => /\.[cm]?js$/.test(path));
  const folder = join(newSavedFolder(place), hasScripts ? 'node_modules' : '');
  const keep = (path: BytePath): void => {
    const stats = entryAt(under(tree.top, path));
    if (stats?.isDirectory()) {
      for (const name of fs.readdirSync(under(tree.top, path), 'latin1')) keep(`${path}/${name}`);
    } else if (isContent(stats)) {
      fs.mkdirSync(under(folder, foldersOf(path).at(-1) ?? ''), { recursive: true });
      copy(under(tree.top, path), under(folder, path));
    }
  };
  for (const path of paths.keys()) keep(path);
  return folder;
}

function copy(source: Buffer, target: Buffer): void {
  if (fs.lstatSync(source).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source, 'buffer'), target);
  else fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
}

/** A rename is atomic, and replaces a symlink instead of writing through it. */
function move(source: Buffer, top: string, path: BytePath): void {
  try {
    fs.renameSync(source, under(top, path));
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    const beside = under(top, path.replace(/[^/]+$/, '.fixbook-restoring'));
    fs.rmSync(beside, { force: true });
    copy(source, beside);
    fs.renameSync(beside, under(top, path));
  }
}

function makeFolder(folder: Buffer, permissions: number | undefined): void {
  if (entryAt(folder)) return;
  fs.mkdirSync(folder);
  if (permissions !== undefined) fs.chmodSync(folder, permissions);
}

/** Snapshots do not list folders, so an emptied one goes only if it is younger than the snapshot. */
function removeNewFolders(top: string, removed: readonly BytePath[], { takenAt }: Snapshot): void {
  const stat = statter(top);
  for (const folder of [...new Set(removed.flatMap(foldersOf))].sort().reverse()) {
    const stats = stat(folder);
    const isOlder = stats && stats.birthtimeMs > 0 && stats.birthtimeMs < takenAt;
    if (!stats?.isDirectory() || isOlder) continue;
    if (fs.readdirSync(under(top, folder)).length === 0) fs.rmdirSync(under(top, folder));
  }
}
