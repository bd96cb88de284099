import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { contains, isWithin, systemCode } from '../../../sdk/index.js';
import { type BytePath, foldersOf, isRecord, toBytes, toText, under } from '../../../workspace/git/byte-path.js';
import { commonDirectoryOf, locateProject } from '../../../workspace/git/locate-project.js';
import { excludeFlag } from '../../../workspace/git/store/ignore-rules.js';
import type { Store } from '../../../workspace/git/store/store.js';

/** It says whether there is a sandbox, and `resume` reads it afresh. */
const CONFIG = /(^|\/)\.fixbook\/config\.ya?ml$/;

/** What an agent must not write: what is `locked`, whatever is opened. Ignored folders are not looked into, except on the way to what is `opened`. */
export async function readOnlyPaths(
  store: Store,
  snapshot: string,
  protectedPaths: readonly string[],
  opened: readonly BytePath[],
): Promise<Record<'ignored' | 'locked', BytePath[]>> {
  const { tree, place } = store;
  const top = toBytes(tree.top);
  const absolute = (path: BytePath): BytePath => join(top, path);
  const ignored = await ignoredPaths(store, snapshot);
  const locked = [realBytes(place.storeDirectory)];
  const isProtected = (path: BytePath): boolean =>
    protectedPaths.length > 0 && isWithin(tree.shown(path), protectedPaths);
  const meetsOpened = (path: BytePath): boolean =>
    opened.some((one) => contains(top, one) && (contains(one, absolute(path)) || contains(absolute(path), one)));

  /** Locks what must be in a folder, and says whether that was all of it. */
  const lockIn = (folder: BytePath, inIgnored: boolean): boolean => {
    const entries = entriesIn(under(tree.top, folder));
    const hasGit = entries.some(({ name }) => name.toString() === '.git');
    const directories = hasGit ? gitDirectoriesOf(join(tree.top, toText(folder))) : [];
    locked.push(...directories);
    // A linked work tree inside this one is another's, and in none of its snapshots.
    if (folder && directories.length > 1) {
      locked.push(absolute(folder));
      return true;
    }
    return entries.map((entry) => lock(join(folder, entry.name.toString('latin1')), entry, inIgnored)).every(Boolean);
  };
  const lock = (path: BytePath, entry: Dirent<Buffer>, inIgnored: boolean): boolean => {
    const isOwn = entry.name.toString() === '.git' || isRecord(`${path}/`) || CONFIG.test(path);
    const isIgnored = inIgnored || ignored.has(path);
    const isEntered = entry.isDirectory() && !isOwn && (!isIgnored || meetsOpened(path));
    // A glob that starts with `!` may take some of a protected folder out again.
    if ((isEntered && !lockIn(path, isIgnored)) || !(isOwn || isProtected(path))) return false;
    // A link cannot be mounted on, so what it leads to is.
    const target = existsSync(under(tree.top, path)) && realBytes(under(tree.top, path));
    if (target && contains(top, target)) locked.push(target);
    return true;
  };
  lockIn('', false);

  const isItself = (path: BytePath): boolean =>
    existsSync(under(tree.top, path)) && realBytes(under(tree.top, path)) === absolute(path);
  return { ignored: [...ignored].filter(isItself).map(absolute), locked };
}

/** By the snapshot's rules, so that what no restore could put back is what cannot be changed. */
async function ignoredPaths(store: Store, snapshot: string): Promise<Set<BytePath>> {
  const { filesIndex, rules } = store.load(snapshot);
  const git = store.git.withIndex(filesIndex);
  const listings = rules.map(async (one) => {
    const paths = await git.list(['ls-files', '-z', '--others', '--ignored', '--directory', excludeFlag(store, one)]);
    // Git also lists a folder that is not ignored itself, when all that it holds is.
    const holders = new Set(paths.flatMap(foldersOf));
    return paths.map((path) => path.replace(/\/$/, '')).filter((path) => !holders.has(path));
  });
  return new Set((await Promise.all(listings)).flat());
}

/** Two for the top of a linked work tree, and none for a folder that is no top. */
function gitDirectoriesOf(folder: string): BytePath[] {
  if (!existsSync(folder)) return [];
  const { top, gitDirectory } = locateProject(folder);
  if (!gitDirectory || top !== folder) return [];
  return [...new Set([gitDirectory, commonDirectoryOf(gitDirectory)].map(realBytes))];
}

function realBytes(path: string | Buffer): BytePath {
  return realpathSync.native(path, 'latin1');
}

function entriesIn(folder: Buffer): Dirent<Buffer>[] {
  try {
    return readdirSync(folder, { withFileTypes: true, encoding: 'buffer' });
  } catch (error) {
    if (['EACCES', 'ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return [];
    throw error;
  }
}
