// A commit that differs from the files only by what the agent did.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessItFails } from '../../../engine/errors/unless-it-fails.js';
import { type BytePath, isContent, statter, under } from '../../../workspace/git/byte-path.js';
import { type Git, splitRecord } from '../../../workspace/git/git-command.js';
import { isAncestor } from '../../../workspace/git/history/ancestry.js';
import { copyIndex } from '../../../workspace/git/history/staged-entries.js';
import { mergeVersions, type Version } from '../../../workspace/git/merge/merge-versions.js';
import { indexRecords, removalRecord } from '../../../workspace/git/store/entries.js';
import { stampOf, type Tree } from './dirty-state.js';
import { readMoves, secondOf } from './reflog.js';
import { type Start, stage, withScratchIndex } from './start.js';

const LARGEST_FILE = 32 * 2 ** 20;
/** The moves that record work done here. Any other brings in commits that were made elsewhere. */
const OWN_MOVE = /^(commit( \((amend|initial)\))?|revert|am)$/;
/** With these, the same files give the same commit. */
const AUTHORSHIP = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'fixbook'],
    [`GIT_${role}_EMAIL`, 'fixbook@localhost'],
    [`GIT_${role}_DATE`, '@0 +0000'],
  ]),
);

/** From one tree or commit to another. */
type Change = readonly [from: string, to: string];

export interface BaseCommit {
  readonly commit: string;
  /** The person's files that the commit could not hold, and that the agent has not touched. */
  readonly leftOut: readonly BytePath[];
}

/** It is on no branch, and neither the user's index nor a ref changes. `index` is the conversation's. */
export async function baseCommit(tree: Tree, start: Start, index: string, head: string | null): Promise<BaseCommit> {
  const scratch = mkdtempSync(join(tmpdir(), 'fixbook-stop-'));
  try {
    const git = withScratchIndex(tree.git, join(scratch, 'index')).withEnvironment(AUTHORSHIP);
    const nothing = await git.text(['mktree'], '');
    const [then, now] = [start.head ?? nothing, head ?? nothing];
    if (start.stored.length > 0) copyIndex(index, join(scratch, 'index'));
    // `git gc --prune=now` takes what was stored.
    const isIntact = start.stored.length > 0 && (await git.attempt(['write-tree'])).ok;
    if (!isIntact) await git.run(['read-tree', then]);
    const leftOut = await stageUntouched(git, tree.top, isIntact ? start : { ...start, stored: [] });
    let files = await git.text(['write-tree']);

    const incoming = await mergeInProgress(git, tree);
    if (now !== then || incoming.length > 0) {
      const undoings = (await ownChanges(git, start, then, now)).map(([from, to]): Change => [to, from]).reverse();
      files = await withChanges(git, now, [...undoings, [then, files], ...incoming]);
    }
    const parents = start.head ? ['-p', start.head] : [];
    const isHead = start.head !== null && files === (await git.text(['rev-parse', `${start.head}^{tree}`]));
    const commit = isHead ? then : await git.text(['commit-tree', ...parents, '-m', 'Before the agent began', files]);
    return { commit, leftOut };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Adds the person's files that were not stored at the start and are still as they were. Gives those that it cannot. */
async function stageUntouched(git: Git, top: string, { files, stored }: Start): Promise<BytePath[]> {
  const [held, stat] = [new Set(stored), statter(top)];
  const untouched = files.filter(([path, stamp]) => !held.has(path) && String(stampOf(stat(path))) === String(stamp));
  const paths = untouched.map(([path]) => path);
  const isOdd = (path: BytePath): boolean => {
    const stats = stat(path);
    if (!stats || stats.isSymbolicLink() || stats.isDirectory()) return false;
    return !isContent(stats) || stats.size > LARGEST_FILE || !unlessItFails(() => readFileSync(under(top, path)));
  };
  const odd = new Set(paths.filter(isOdd));
  const ordinary = paths.filter((path) => !odd.has(path));
  return (await stage(git, ordinary)) ? [...odd] : paths;
}

/** What the agent committed, oldest first. */
async function ownChanges(git: Git, start: Start, then: string, now: string): Promise<Change[]> {
  const moves = await readMoves(git);
  if (moves.length === 0) return (await isAncestor(git, start.head, now)) ? [[then, now]] : [];
  // The reflog counts in seconds, so within that of the start it is the commit that says where to begin.
  const later = moves.findIndex(({ second }) => second >= secondOf(start.at));
  const earliest = later === -1 ? moves.length - 1 : Math.max(later - 1, 0);
  const anchor = moves.findIndex(({ commit }, at) => at >= earliest && commit === then);
  const changes: Change[] = [];
  let from = then;
  for (const { commit, how } of moves.slice(anchor === -1 ? Math.max(later, 0) : anchor + 1)) {
    // To go back is to take work away, or to commit it anew.
    if (OWN_MOVE.test(how) || (how === 'reset' && (await isAncestor(git, commit, from)))) changes.push([from, commit]);
    from = commit;
  }
  return changes;
}

/** What a merge that is not yet committed has brought into the files. */
async function mergeInProgress(git: Git, { gitDirectory }: Tree): Promise<Change[]> {
  const other = unlessItFails(() => readFileSync(join(gitDirectory, 'MERGE_HEAD'), 'utf8').split('\n')[0]);
  const fork = other && (await git.optional(['merge-base', 'HEAD', other]));
  return other && fork ? [[fork, other]] : [];
}

/** The tree of `onto` with each change made in turn. One that is there already, or no longer fits, is passed over. */
async function withChanges(git: Git, onto: string, changes: readonly Change[]): Promise<string> {
  const version = (mode = '', blob = ''): Version => (Number(mode) === 0 ? undefined : { mode, blob });
  const listing = (await git.list(['ls-tree', '-r', '-z', onto])).map(splitRecord);
  const held = new Map(listing.map(([[mode, , blob], path]) => [path, version(mode, blob)]));
  const changed = new Map<BytePath, Version>();
  for (const [from, to] of changes) {
    const fields = await git.list(['diff-tree', '-r', '-z', '--no-renames', from, to]);
    for (let at = 0; at < fields.length; at += 2) {
      const [oldMode, newMode, oldBlob, newBlob] = (fields[at] ?? '').slice(1).split(' ');
      const path = fields[at + 1] ?? '';
      const { value } = await mergeVersions(git, version(oldMode, oldBlob), version(newMode, newBlob), held.get(path));
      for (const map of [held, changed]) map.set(path, value);
    }
  }
  await git.run(['read-tree', onto]);
  const records = [...changed].flatMap(([path, file]) => (file ? indexRecords([[path, file]]) : removalRecord(path)));
  await git.feed(['update-index', '--replace', '-z', '--index-info'], records);
  return git.text(['write-tree']);
}
