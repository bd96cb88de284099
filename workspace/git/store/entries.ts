import { createHash } from 'node:crypto';
import { accessSync, constants, copyFileSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import type { StoredFile } from '../../../engine/actions/ownership.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { unlessItFails } from '../../../engine/errors/unless-it-fails.js';
import { type BytePath, isContent, statter, toBytes, under } from '../byte-path.js';
import { type Git, splitRecord } from '../git-command.js';
import type { Manifest, Snapshot } from './snapshot.js';
import type { Store } from './store.js';

export type Entry = StoredFile;

export type Entries = ReadonlyMap<BytePath, Entry>;

export const SYMLINK = '120000';
export const EXECUTABLE = '100755';

const FEW_FILES = 100;
const SMALL_FILE = 2 ** 18;

export function modeOf(stats: Stats): Omit<Entry, 'blob'> {
  if (stats.isSymbolicLink()) return { mode: SYMLINK, permissions: 0 };
  return { mode: stats.mode & 0o100 ? EXECUTABLE : '100644', permissions: stats.mode & 0o7777 };
}

/** The permissions that go without saying. Folders are like executables. */
export function usualFor(mode: string, usual: number): number {
  if (mode === SYMLINK) return 0;
  return mode === EXECUTABLE ? usual | ((usual & 0o444) >> 2) : usual;
}

export function storedEntry(snapshot: Manifest, path: BytePath, mode: string, blob: string): Entry {
  return { blob, mode, permissions: snapshot.permissions.get(path) ?? usualFor(mode, snapshot.usualPermissions) };
}

export function sameEntry(one: Partial<Entry> | undefined, other: Partial<Entry> | undefined): boolean {
  return one?.blob === other?.blob && one?.mode === other?.mode && one?.permissions === other?.permissions;
}

export async function entriesOf(store: Store, snapshot: Snapshot, pathspecs: string[] = []): Promise<Entries> {
  const git = store.git.withIndex(snapshot.filesIndex);
  const records = await git.list(['ls-files', '--stage', '-z', '--', ...pathspecs]);
  return new Map(
    records.map(splitRecord).map(([[mode = '', blob = ''], path]) => [path, storedEntry(snapshot, path, mode, blob)]),
  );
}

/** Those of the paths that are files or symlinks now. One that cannot be read could not be put back, and is refused. */
export function statFiles({ tree }: Store, paths: Iterable<BytePath>): Map<BytePath, Stats> {
  const stat = statter(tree.top);
  const files = new Map<BytePath, Stats>();
  for (const path of paths) {
    const stats = stat(path);
    if (!isContent(stats)) continue;
    try {
      if (stats.isFile()) accessSync(under(tree.top, path), constants.R_OK);
    } catch (cause) {
      if (!stat(path)) continue;
      throw new FixbookError('cannot-snapshot', `${JSON.stringify(tree.shown(path))} cannot be read.`, {
        hint: 'Make it readable, or add it to .gitignore.',
        cause,
      });
    }
    files.set(path, stats);
  }
  return files;
}

/** Puts the files' present contents in the store. `stored` is what it held for some of them when last asked. */
export async function storeFiles(
  store: Store,
  files: ReadonlyMap<BytePath, Stats>,
  stored: ReadonlyMap<BytePath, Pick<Entry, 'blob'>> = new Map(),
): Promise<Entries> {
  const same = new Map<BytePath, Entry>();
  for (const [path, stats] of files.size <= FEW_FILES ? files : []) {
    const blob = stored.get(path)?.blob;
    if (blob && blob === blobOfSmallFile(under(store.tree.top, path), stats))
      same.set(path, { blob, ...modeOf(stats) });
  }
  return new Map([...same, ...(await writeBlobs(store, new Map([...files].filter(([path]) => !same.has(path)))))]);
}

/** Files are mostly looked at because they are young, not because they changed, and starting git costs more than this. */
function blobOfSmallFile(file: string | Buffer, stats: Stats): string | undefined {
  if (!stats.isFile() || stats.size > SMALL_FILE) return undefined;
  const bytes = unlessItFails(() => readFileSync(file));
  return bytes && createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** `busy` are the files that were written while git read them. It gives up on those, so it is given copies. */
async function writeBlobs(
  store: Store,
  files: ReadonlyMap<BytePath, Stats>,
  busy: ReadonlySet<BytePath> = new Set(),
): Promise<Entries> {
  if (files.size === 0) return new Map();
  const sourceOf = ([path, stats]: [BytePath, Stats]): BytePath => {
    // hash-object would follow a symlink, so it is given a file that holds the link's text.
    if (!stats.isFile()) return toBytes(store.scratchFile(readlinkSync(under(store.tree.top, path), 'buffer')));
    if (!busy.has(path)) return path;
    const copy = store.scratchPath();
    copyFileSync(under(store.tree.top, path), copy, constants.COPYFILE_FICLONE);
    return toBytes(copy);
  };
  try {
    const blobs = await hashFiles(store, [...files].map(sourceOf));
    return new Map([...files].map(([path, stats], at) => [path, { blob: blobs[at] ?? '', ...modeOf(stats) }]));
  } catch (error) {
    // Editors and watchers also make files that last a moment.
    const remaining = statFiles(store, files.keys());
    const written = changedAmong(files, remaining).filter((path) => !busy.has(path) || !remaining.has(path));
    if (written.length === 0) throw error;
    return writeBlobs(store, remaining, new Set([...busy, ...written]));
  }
}

/** The files that have been written or removed between two looks. */
export function changedAmong(earlier: ReadonlyMap<BytePath, Stats>, later: ReadonlyMap<BytePath, Stats>): BytePath[] {
  return [...earlier].filter(([path, { ctimeMs }]) => later.get(path)?.ctimeMs !== ctimeMs).map(([path]) => path);
}

export async function contentOf(store: Store, { blob }: Entry): Promise<Buffer> {
  return (await store.git.run(['cat-file', 'blob', blob])).stdoutBytes;
}

/** Stores the bytes of files, and gives their hashes in the same order. */
export async function hashFiles(store: Store, files: readonly BytePath[]): Promise<string[]> {
  const lines = Buffer.from(files.map((file) => `${quoted(file)}\n`).join(''), 'latin1');
  return (await store.git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], lines)).split('\n');
}

export function storeContent(store: Store, content: Buffer): Promise<string> {
  return store.git.text(['hash-object', '-w', '--no-filters', '--stdin'], content);
}

export function indexRecords(entries: Iterable<readonly [BytePath, Omit<Entry, 'permissions'>]>): string[] {
  return [...entries].map(([path, { mode, blob }]) => `${mode} ${blob}\t${path}`);
}

export const removalRecord = (path: BytePath): string => `0 ${'0'.repeat(40)}\t${path}`;

/** Git with a scratch index of just these entries, so that the cost of a command follows their number. */
export async function indexOf(store: Store, entries: Parameters<typeof indexRecords>[0]): Promise<Git> {
  const git = store.git.withIndex(store.scratchPath());
  await git.feed(['update-index', '-z', '--index-info'], indexRecords(entries));
  return git;
}

/** Writes the entries out under a scratch folder, and returns it. */
export async function unpack(store: Store, entries: Entries): Promise<string> {
  const folder = store.scratchPath();
  if (entries.size > 0) await (await indexOf(store, entries)).run(['checkout-index', '--all', `--prefix=${folder}/`]);
  return folder;
}

function quoted(path: BytePath): string {
  return `"${path.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
}
