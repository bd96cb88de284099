import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type ActionContext, disk, isWithin } from '../../../sdk/index.js';
import { type BytePath, toBuffer, toBytes } from './byte-path.js';

/** Git's files, the run's records, and the config, which says whether there is a sandbox and which `resume` reads afresh. */
const OWN = /(^|\/)(\.git|\.fixbook\/(issues|runs|config\.ya?ml))$/;

/**
 * What an agent must not write: what is `ignored` unless that is opened, and what is `locked` in any case. Ignored
 * folders are not looked into, except on the way to what is `opened`.
 */
export async function readOnlyPaths(
  context: ActionContext,
  snapshot: string,
  protectedPaths: readonly string[],
  opened: readonly BytePath[],
): Promise<Record<'ignored' | 'locked', BytePath[]>> {
  const [top, root] = [toBytes(context.git.top), realpathSync(context.root)];
  // By the snapshot's rules, so that what no restore could put back is what cannot be changed.
  const listed = new Set((await context.snapshots.ignored(snapshot)).map((path) => path.replace(/\/$/, '')));
  const ignored: BytePath[] = [];
  const locked = [realBytes(context.storeDirectory)];
  const meetsOpened = (path: BytePath): boolean =>
    opened.some((one) => disk.contains(top, one) && (disk.contains(one, path) || disk.contains(path, one)));

  /** Locks what must be in a folder, and says whether that was all of it. */
  const lockIn = (folder: BytePath, inIgnored: boolean): boolean => {
    const entries = entriesIn(toBuffer(folder));
    const hasGit = entries.some(({ name }) => name.toString() === '.git');
    const directories = hasGit ? gitDirectoriesOf(toBuffer(folder).toString(), context) : [];
    locked.push(...directories);
    // A linked work tree inside this one is another's, and in none of its snapshots.
    if (folder !== top && directories.length > 1) {
      locked.push(folder);
      return true;
    }
    return entries.map((entry) => lock(join(folder, entry.name.toString('latin1')), entry, inIgnored)).every(Boolean);
  };
  const lock = (path: BytePath, entry: Dirent<Buffer>, inIgnored: boolean): boolean => {
    const bytes = toBuffer(path);
    const shown = relative(root, bytes.toString()) || '.';
    const [isOwn, isIgnored] = [OWN.test(path), inIgnored || listed.has(shown)];
    if (listed.has(shown) && !entry.isSymbolicLink()) ignored.push(path);
    const isEntered = entry.isDirectory() && !isOwn && (!isIgnored || meetsOpened(path));
    // A glob that starts with `!` may take some of a protected folder out again.
    if (isEntered && !lockIn(path, isIgnored)) return false;
    if (!isOwn && !(protectedPaths.length > 0 && isWithin(shown, protectedPaths))) return false;
    // A link cannot be mounted on, so what it leads to is.
    const target = existsSync(bytes) && realBytes(bytes);
    if (target && disk.contains(top, target)) locked.push(target);
    return true;
  };
  lockIn(top, false);
  return { ignored, locked };
}

/** Two for the top of a linked work tree, and none for a folder that is no top. */
function gitDirectoriesOf(folder: string, context: ActionContext): BytePath[] {
  const git = existsSync(folder) ? context.at(folder).git : undefined;
  return git?.top === folder ? [...new Set(Object.values(git.directories ?? {}).map(realBytes))] : [];
}

function realBytes(path: string | Buffer): BytePath {
  return realpathSync.native(path, 'latin1');
}

function entriesIn(folder: Buffer): Dirent<Buffer>[] {
  try {
    return readdirSync(folder, { withFileTypes: true, encoding: 'buffer' });
  } catch (error) {
    if (['EACCES', 'ENOENT', 'ENOTDIR'].includes(disk.systemCode(error) ?? '')) return [];
    throw error;
  }
}
