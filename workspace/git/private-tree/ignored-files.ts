// What git ignores and the checks may need: .env, generated code, a build that the tests import.
import * as fs from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { glob } from '../../../engine/expressions/text-functions.js';
import { entryAt } from '../../files/entry-at.js';
import { contains } from '../../files/path-guard.js';
import { type BytePath, isRecord, toBytes, toText } from '../byte-path.js';
import { type Entries, statFiles, storeFiles } from '../store/entries.js';
import { listIgnored } from '../store/ignore-rules.js';
import type { Snapshot } from '../store/snapshot.js';
import type { Store } from '../store/store.js';
import { INSTALLS } from './link-dependencies.js';

export interface IgnoredPolicy {
  readonly skip: readonly string[];
  readonly link: readonly string[];
  readonly max_mb: number;
}

/** Copying a small file costs about as much as copying this many bytes. */
const LEAST_BYTES = 16 * 1024;

/** Copies or links them into `copy`. Gives those that were too large, from the top. */
export async function carryIgnored(
  store: Store,
  snapshot: Snapshot,
  copy: string,
  policy: IgnoredPolicy,
): Promise<string[]> {
  const { top } = store.tree;
  const listed = (await listIgnored(store, snapshot.filesIndex, snapshot.rules[0] ?? '')).map(toText);
  const tooLarge: string[] = [];
  let folder: string | undefined;
  for (const entry of listed.sort()) {
    // Git may list what is in a folder besides the folder.
    if (folder && entry.startsWith(folder)) continue;
    folder = entry.endsWith('/') ? entry : undefined;
    const [files, links]: [string[], string[]] = [[], []];
    let room = policy.max_mb * 2 ** 20;
    const collect = (path: string): void => {
      const stats = entryAt(join(top, path));
      if (room < 0 || !stats || isRecord(`${path}/`)) return;
      if (glob(path, policy.link)) links.push(path);
      else if (INSTALLS.includes(basename(path)) || glob(path, policy.skip) || !isReadable(join(top, path), stats))
        return;
      else if (stats.isFile() || stats.isSymbolicLink()) {
        room -= Math.max(stats.size, LEAST_BYTES);
        files.push(path);
      } else if (stats.isDirectory() && !entryAt(join(top, path, '.git'))) {
        for (const name of fs.readdirSync(join(top, path))) collect(join(path, name));
      }
    };
    collect(entry.replace(/\/$/, ''));
    if (room < 0) tooLarge.push(entry);
    for (const path of room < 0 ? [] : files) copyFile(top, copy, path);
    for (const path of links) link(top, copy, path);
  }
  return tooLarge;
}

function isReadable(file: string, stats: fs.Stats): boolean {
  try {
    if (!stats.isSymbolicLink()) fs.accessSync(file, fs.constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function copyFile(top: string, copy: string, path: string): void {
  const [from, to] = [join(top, path), join(copy, path)];
  if (entryAt(to)) return;
  fs.mkdirSync(dirname(to), { recursive: true });
  try {
    if (entryAt(from)?.isSymbolicLink()) {
      const target = resolve(dirname(from), fs.readlinkSync(from));
      fs.symlinkSync(contains(top, target) ? join(copy, relative(top, target)) : target, to);
    } else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  } catch (error) {
    // A watcher's build comes and goes.
    if (entryAt(from)) throw error;
  }
}

function link(top: string, copy: string, path: string): void {
  if (entryAt(join(copy, path))) return;
  fs.mkdirSync(dirname(join(copy, path)), { recursive: true });
  fs.symlinkSync(join(top, path), join(copy, path));
  // A rule that ends in a slash does not match a link.
  fs.appendFileSync(join(copy, '.git', 'info', 'exclude'), `\n/${path.replace(/[\\*?[]/g, '\\$&')}\n`);
}

/** The files under the project's root that match, whether or not git ignores them, with their contents stored. */
export async function storeMatching(store: Store, globs: readonly string[]): Promise<Entries> {
  const options = { cwd: store.place.root, dot: true, followSymbolicLinks: false, suppressErrors: true };
  const paths: BytePath[] = (await fastGlob([...globs], { ...options, absolute: true }))
    .filter((file) => contains(store.tree.top, file))
    .map((file) => toBytes(relative(store.tree.top, file)));
  return storeFiles(store, statFiles(store, paths));
}
