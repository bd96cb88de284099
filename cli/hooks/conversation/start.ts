// The files as they were before the agent began.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entryAt } from '../../../workspace/files/entry-at.js';
import { type BytePath, under } from '../../../workspace/git/byte-path.js';
import { type Git, joinFields } from '../../../workspace/git/git-command.js';
import { copyIndex } from '../../../workspace/git/history/staged-entries.js';
import type { DirtyState, Tree } from './dirty-state.js';
import { readMoves, secondOf } from './reflog.js';

/** The person waits for this. What is left over is read when the agent stops, if it is still as it was. */
const MOST_BYTES = 8 * 2 ** 20;
const BYTES_FOR_A_FILE = 8192;

export interface Start extends DirtyState {
  readonly top: string;
  readonly at: number;
  /** Those of `files` that the conversation's index holds. With none, there is no index. */
  readonly stored: readonly BytePath[];
}

/** Notes the files as they are. Their contents go to git's objects, as with `git stash create`, under no ref. */
export async function takeStart(tree: Tree, state: DirtyState, index: string): Promise<Start> {
  const start = { ...state, top: tree.top, at: Date.now() };
  let room = MOST_BYTES;
  const paths = state.files
    .map(([path, stamp]) => ({ path, size: stamp ? stamp[0] + BYTES_FOR_A_FILE : 0 }))
    .sort((one, other) => one.size - other.size)
    .filter(({ size }) => {
      room -= size;
      return room >= 0;
    })
    .map(({ path }) => path);
  if (paths.length === 0) return { ...start, stored: [] };
  mkdirSync(dirname(index), { recursive: true });
  for (const stale of [index, `${index}.lock`]) rmSync(stale, { force: true });
  copyIndex(join(tree.gitDirectory, 'index'), index);
  return { ...start, stored: (await stage(withScratchIndex(tree.git, index), paths)) ? paths : [] };
}

/** For a work tree that the agent has entered since `at`. What was written there before then is someone else's. */
export async function inferStart(tree: Tree, now: DirtyState, at: number): Promise<Start> {
  const moves = await readMoves(tree.git);
  const isNew = (entryAt(join(tree.gitDirectory, 'commondir'))?.ctimeMs ?? 0) > at;
  const then = (isNew ? undefined : moves.findLast(({ second }) => second <= secondOf(at))) ?? moves[0];
  const goneAt = (path: BytePath): number => entryAt(under(tree.top, dirname(path)))?.ctimeMs ?? goneAt(dirname(path));
  const files = now.files.filter(([path, stamp]) => (stamp?.[1] ?? goneAt(path)) < at);
  return { top: tree.top, at, head: then?.commit ?? now.head, files, stored: [] };
}

export function withScratchIndex(git: Git, index: string): Git {
  const plainly = ['core.splitIndex=false', 'core.sparseCheckout=false', 'core.safecrlf=false'];
  return git.withIndex(index).withConfig(...plainly, 'core.hooksPath=/dev/null');
}

/** Whether git could read them all. If not, the index is as it was. */
export async function stage(git: Git, paths: readonly BytePath[]): Promise<boolean> {
  const command = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  return paths.length === 0 || (await git.attempt(command, { stdin: joinFields(paths) })).ok;
}
