// A private tree is a repository of its own, which reads the user's objects. In a linked work tree, whoever works there
// could move the user's branches and drop their stashes.
import * as fs from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { Git } from '../git-command.js';
import type { History } from '../history/read-history.js';
import { commonDirectoryOf, locateProject } from '../locate-project.js';
import { removeTree } from './remove.js';

/** What describes the user's git directory itself, or has been read in already. */
const NOT_CARRIED =
  /^(core\.(repositoryformatversion|bare|worktree|fsmonitor)|(extensions|include|includeif)\..*)(\n|$)/;
const OF_ONE_WORK_TREE = /^refs\/(stash$|bisect\/|worktree\/|rewritten\/)/;

/** For git's work on our own checkouts. The user's hooks are for the user's commits. */
export function withoutHooks(git: Git): Git {
  return git.withConfig('core.hooksPath=/dev/null', 'rerere.enabled=false', 'submodule.recurse=false');
}

/** No one else works in a private tree, so a lock there can only be a killed step's. */
export function clearLocks(top: string): void {
  for (const lock of ['index.lock', 'HEAD.lock']) fs.rmSync(join(directoriesOf(top).own, lock), { force: true });
}

function directoriesOf(top: string): { own: string; common: string } {
  const own = locateProject(top).gitDirectory ?? join(top, '.git');
  return { own, common: commonDirectoryOf(own) };
}

export const objectsOf = (top: string): string => join(directoriesOf(top).common, 'objects');

export async function initRepository(git: Git, top: string, format = 'sha1'): Promise<void> {
  fs.mkdirSync(top, { recursive: true });
  const init = ['init', '--quiet', '--template=', `--object-format=${format}`];
  await git.in(top).withEnvironment({ GIT_DEFAULT_REF_FORMAT: 'files' }).run(init);
  fs.mkdirSync(join(top, '.git', 'info'), { recursive: true });
}

/** Gives `top` the objects, refs, config and hooks of the repository at `source`, and no index or files. */
export async function borrowRepository(
  git: Git,
  source: string,
  top: string,
  { head, branch }: Pick<History, 'head' | 'branch'>,
): Promise<void> {
  const [theirs, ours] = [git.in(source), join(top, '.git')];
  const { own, common } = directoriesOf(source);
  const [format, listing, settings] = await Promise.all([
    theirs.text(['rev-parse', '--show-object-format']),
    theirs.text(['for-each-ref', '--format=%(objectname) %(refname) %(symref)']),
    settingsOf(theirs),
  ]);
  await initRepository(git, top, format);
  const write = (path: string, text: string): void => {
    fs.mkdirSync(join(ours, path, '..'), { recursive: true });
    fs.writeFileSync(join(ours, path), text);
  };
  write('objects/info/alternates', `${join(common, 'objects')}\n`);
  const refs = listing
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([, name]) => name && name !== branch && !OF_ONE_WORK_TREE.test(name));
  write('packed-refs', refs.map(([commit, name, target]) => (target ? '' : `${commit} ${name}\n`)).join(''));
  for (const [, name = '', target] of refs) if (target) write(name, `ref: ${target}\n`);
  if (branch && head) write(branch, `${head}\n`);
  write('HEAD', branch ? `ref: ${branch}\n` : `${head}\n`);

  const shared = ['hooks', 'shallow', 'info/exclude', 'info/attributes'].map((path) => [common, path] as const);
  for (const [home, path] of [...shared, [own, 'info/sparse-checkout'] as const]) {
    if (!fs.existsSync(join(home, path))) continue;
    fs.cpSync(fs.realpathSync(join(home, path)), join(ours, path), { recursive: true, verbatimSymlinks: true });
  }

  // A global file that is included for the user's folder alone is not read here.
  const known = new Set((await settingsOf(git.in(top))).map(({ setting }) => setting));
  const carried = settings
    .filter(({ scope, setting }) => scope === 'local' || scope === 'worktree' || !known.has(setting))
    .flatMap(({ setting }) => (NOT_CARRIED.test(setting) ? [] : withAbsoluteRemote(setting, source)));
  const config = [`lfs.storage\n${join(common, 'lfs')}`, ...carried, 'gc.auto\n0', 'maintenance.auto\nfalse'];
  fs.appendFileSync(join(ours, 'config'), config.map(configText).join(''));
}

/** Each is a key and, after a newline, perhaps a value. */
async function settingsOf(git: Git): Promise<{ scope: string; setting: string }[]> {
  const fields = (await git.run(['config', '--list', '--show-scope', '-z'])).stdout.split('\0');
  return fields.flatMap((setting, at) => (at % 2 === 1 ? { scope: fields[at - 1] ?? '', setting } : []));
}

function withAbsoluteRemote(setting: string, source: string): string {
  const [, key, url = ''] = /^(remote\..+\.(?:push)?url)\n([^:]+)$/.exec(setting) ?? [];
  return key && !isAbsolute(url) && fs.existsSync(resolve(source, url)) ? `${key}\n${resolve(source, url)}` : setting;
}

function configText(setting: string): string {
  const [, section, subsection, name, value] =
    /^([^.]+)\.(?:([^\n]*)\.)?([^.\n]+)(?:\n([\s\S]*))?$/.exec(setting) ?? [];
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const heading = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
  return `[${heading}]\n${name}${value === undefined ? '' : ` = ${quoted(value)}`}\n`;
}

/** For a tree that shares the source's branches, as a batch's items do: each has one there from its start. */
export interface Sharing {
  readonly branch?: string;
  /** Git's commands that list the work trees fail on one that is half made. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Removes what a killed run left in its place. */
  clear(): Promise<void>;
}

/** A private tree with the tracked files of a commit, in place of whatever is at `top`. */
export async function checkOutPrivately(
  git: Git,
  source: string,
  top: string,
  head: string,
  sharing?: Sharing,
): Promise<void> {
  if (sharing) await linkRepository(withoutHooks(git).in(source), top, head, sharing);
  else {
    await removeTree(top);
    await borrowRepository(git, source, top, { head, branch: null });
  }
  await withoutHooks(git).in(top).run(['reset', '--quiet', '--hard']);
}

async function linkRepository(git: Git, top: string, head: string, { branch, inTurn, clear }: Sharing): Promise<void> {
  const where = branch ? ['--no-track', '-B', branch] : ['--detach'];
  const add = ['worktree', 'add', '--quiet', '--no-checkout', ...where, top, head];
  fs.mkdirSync(join(top, '..'), { recursive: true });
  if ((await inTurn(() => git.attempt(add))).ok) return;
  await clear();
  await inTurn(() => git.run(add));
}

/** Copies into a repository what these commits or blobs need from another's `objects` folder. */
export async function bringObjects(git: Git, objects: string, wanted: readonly string[]): Promise<void> {
  if (wanted.length === 0) return;
  const seeing = git.withEnvironment({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) });
  const listing = ['rev-list', '--objects', '--no-object-names', '--stdin', '--not', '--all'];
  const { stdoutBytes: names } = await seeing.run(listing, `${wanted.join('\n')}\n`);
  const { stdoutBytes: pack } = await seeing.run(['pack-objects', '--quiet', '--stdout'], names);
  await git.run(['unpack-objects', '-q'], pack);
}
