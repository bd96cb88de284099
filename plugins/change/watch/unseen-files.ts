// The files that a check depends on and a snapshot omits: ignored ones, installed programs and git's own.

import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { type ActionContext, disk, isAmong, isWithin, matching, setup } from '../../../sdk/index.js';
import { roleOf } from '../facts/checks.js';
import type { Terms } from '../terms-schema.js';
import type { Traced } from './trace-checks.js';
import { type UnseenFile, type Watch, watchFolder } from './watch-record.js';

export interface Listing {
  readonly held: readonly string[];
  /** Ignored files, apart from those in ignored folders. */
  readonly ignored: readonly string[];
}

export const PROTECTED = 'protected';
/** The run writes there itself. */
const RECORDS = /(^|\/)\.fixbook\/(issues|runs)\//;
/** Launchers and configs are far smaller. A compiler is not worth a copy in every run. */
const LARGEST_COPY = 1 << 20;

/** Under the snapshot's ignore rules, whatever has happened to them since. */
export async function listFiles({ snapshots }: ActionContext, snapshot: string): Promise<Listing> {
  const [held, ignored] = await Promise.all([snapshots.files(snapshot), snapshots.ignored(snapshot)]);
  return { held: held.map(({ path }) => path), ignored: ignored.filter((path) => !path.endsWith('/')) };
}

export async function unseenFiles(
  context: ActionContext,
  listing: Listing,
  terms: Terms,
  traced: Traced,
): Promise<UnseenFile[]> {
  const root = fs.realpathSync(context.root);
  const find = (globs: string[], cwd: string): Promise<string[]> =>
    fastGlob(globs, { cwd, dot: true, absolute: true, followSymbolicLinks: false, suppressErrors: true });
  // A glob that names its folder is followed into an ignored one. The others would have to walk all of node_modules.
  const rooted = [...Object.values(terms.check_files).flat(), ...matching.withContents(terms.protected_paths)].filter(
    (one) => !/^[*!]/.test(one),
  );
  const gitDirectory = context.git.directories?.common;
  const [inFolders, ofGit] = await Promise.all([
    find(rooted, root),
    gitDirectory ? find(terms.git_files, gitDirectory) : [],
  ]);

  const roles = new Map<string, string>();
  for (const path of [...listing.ignored, ...traced.files, ...inFolders.map((file) => relative(root, file))]) {
    const hasKeys = isAmong(path, Object.keys(terms.check_keys));
    const role =
      roleOf(path, terms, traced) ?? (hasKeys ? 'config' : isWithin(path, terms.protected_paths) && PROTECTED);
    if (role && !RECORDS.test(path) && !isOfCache(resolve(root, path))) roles.set(path, role);
  }
  for (const file of ofGit) roles.set(relative(root, file), 'git');
  for (const file of programFiles(root, traced.programs)) roles.set(relative(root, file), 'program');
  for (const path of listing.held) roles.delete(path);
  return [...roles].map(([path, role]) => ({ path, role, state: stateOf(resolve(root, path)) }));
}

/** The files as they were, where they now differ. */
export async function unseenChanges(context: ActionContext, { terms, traced, unseen }: Watch): Promise<UnseenFile[]> {
  const root = fs.realpathSync(context.root);
  const now = await unseenFiles(context, await listFiles(context, terms.snapshot), terms, traced);
  const known = new Set(unseen.map(({ path }) => path));
  const states = new Map(now.map(({ path, state }) => [path, state]));
  // What a new link leads to may have been there all along.
  const isNew = ({ path, role }: UnseenFile): boolean => !known.has(path) && role !== 'program';
  return [...unseen, ...now.filter(isNew).map((file) => ({ ...file, state: null }))].filter(
    ({ path, state }) => JSON.stringify(state) !== JSON.stringify(states.get(path) ?? stateOf(resolve(root, path))),
  );
}

/** A protected file may be a secret, and one outside the project is not ours to write. Neither is copied. */
export function keepCopies(files: readonly UnseenFile[], context: ActionContext): void {
  const [root, { top }] = [fs.realpathSync(context.root), context.git];
  for (const { path, role, state } of files) {
    if (role === PROTECTED || !state || 'link' in state) continue;
    const [file, copy] = [fs.realpathSync(resolve(root, path)), join(watchFolder(context), state.hash)];
    const isOurs = role === 'git' || file.startsWith(`${top}/`);
    if (!isOurs || fs.existsSync(copy) || fs.statSync(file).size > LARGEST_COPY) continue;
    fs.copyFileSync(file, `${copy}.part`);
    fs.renameSync(`${copy}.part`, copy);
  }
}

/** Ruff, pytest, mypy and venv put a .gitignore in the folders that they make. Running a tool is not an edit. */
function isOfCache(file: string): boolean {
  return basename(file) === '.gitignore' && setup.hasAny(dirname(file), ['CACHEDIR.TAG', 'pyvenv.cfg']);
}

/** Every place in the project from which a program would be taken, in use or not, and what a link there leads to. */
function programFiles(root: string, programs: readonly string[]): string[] {
  const folders = setup.foldersUpToRepository(root);
  const bins = [
    ...folders.map((folder) => join(folder, 'node_modules', '.bin')),
    ...setup.virtualEnvironments(root).map((folder) => join(folder, 'bin')),
  ];
  const files = bins.flatMap((bin) => programs.map((name) => join(bin, name)));
  return [...files, ...files.filter(disk.isFile).map((file) => fs.realpathSync(file))];
}

function stateOf(file: string): UnseenFile['state'] {
  const stats = disk.entryAt(file);
  if (stats?.isSymbolicLink()) return { link: fs.readlinkSync(file) };
  if (!stats?.isFile()) return null;
  return { hash: createHash('sha256').update(fs.readFileSync(file)).digest('hex'), mode: stats.mode & 0o7777 };
}
