// A run's private trees are listed in its own folder, so that no path from a playbook is ever deleted.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { replaceFile } from '../../files/replace-file.js';
import type { BytePath } from '../byte-path.js';
import type { History } from '../history/read-history.js';
import type { Difference } from '../store/compare.js';
import type { Entry } from '../store/entries.js';
import { namesIn } from '../store/store.js';

const FORMAT = 1;

export interface PrivateTree {
  readonly name: string;
  /** The folder that holds it, and nothing that is anyone else's. */
  readonly home: string;
  readonly top: string;
  /** The project's folder in it. */
  readonly path: string;
  /** The top of the tree that it was made from. */
  readonly source: string;
  /** Nothing until it is whole. */
  readonly start?: Start;
  readonly result?: Result;
  readonly plan?: Plan;
}

export interface Start {
  /** Snapshots of the same files, in the source and in the private tree. */
  readonly theirs: string;
  readonly ours: string;
  /** It has links to what the source has installed. */
  readonly isLinked: boolean;
  /** Globs for results that git may ignore, and the files that they matched. */
  readonly results: readonly string[];
  readonly matched: readonly [BytePath, Entry][];
}

/** What the work in it came to. The tree itself may since have been made to show a merge. */
export interface Result {
  /** Taken only before the files are first changed for that. */
  readonly snapshot?: string;
  readonly head: Head | null;
  readonly changes: readonly Difference[];
  readonly ignored: readonly Difference[];
}

export type Head = Pick<History, 'head' | 'branch'>;

/** How the result goes into the source, while that has this HEAD and has had these changes since the start. */
export interface Plan {
  readonly head: Head | null;
  readonly meanwhile: readonly Difference[];
  readonly files: readonly Difference[];
  readonly move: Move | null;
}

export const headOf = (history: History | null): Head | null =>
  history && { head: history.head, branch: history.branch };

/** Where HEAD goes. `from` is what `branch` must point at until then. */
export interface Move {
  readonly branch: string | null;
  readonly from: string | null;
  readonly to: string;
  /** Index entries, as `<mode> <blob> 0`, or '' for none. */
  readonly staged: readonly { readonly path: BytePath; readonly before: string; readonly after: string }[];
}

type Run = Pick<Workplace, 'runDirectory'>;

const folderOf = ({ runDirectory }: Run): string => join(runDirectory, 'private-trees');
const fileOf = (run: Run, name: string): string => join(folderOf(run), `${name}.json`);

export function treesOf(run: Run): PrivateTree[] {
  return namesIn(folderOf(run))
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(folderOf(run), name), 'utf8')));
}

export function wholeTreeAt(run: Run, path: string): PrivateTree & { readonly start: Start } {
  const tree = treesOf(run).find((one) => one.path === path);
  if (tree?.start && existsSync(tree.top)) return { ...tree, start: tree.start };
  throw new FixbookError('unknown-worktree', `This run has no private work tree at ${path}.`, {
    hint: tree ? 'It has been deleted. Start a new run.' : 'Give the path that git.worktree returned.',
  });
}

export function noteTree(run: Run, tree: PrivateTree): void {
  replaceFile(fileOf(run, tree.name), JSON.stringify({ format: FORMAT, ...tree }));
}

export function forgetTree(run: Run, { name }: PrivateTree): void {
  rmSync(fileOf(run, name), { force: true });
}
