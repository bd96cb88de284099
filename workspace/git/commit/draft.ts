import { join } from 'node:path';
import type { BytePath } from '../byte-path.js';
import type { Git } from '../git-command.js';
import type { History } from '../history/read-history.js';
import { copyIndex, readStaged, type StagedEntries, sameContent, stageFrom } from '../history/staged-entries.js';
import { differences } from '../store/compare.js';
import type { Store } from '../store/store.js';
import type { Repository } from '../work-tree.js';
import type { Choice } from './choose-files.js';

/** The commit to be, in a scratch index. */
export interface Draft {
  readonly git: Git;
  readonly tree: string;
  readonly entries: StagedEntries;
  /** The paths that were entered, and those of them that differ from HEAD. */
  readonly chosen: BytePath[];
  readonly files: BytePath[];
}

export async function draftCommit(
  store: Store,
  repository: Repository,
  { head }: History,
  committed: StagedEntries,
  { present, removed }: Pick<Choice, 'present' | 'removed'>,
): Promise<Draft> {
  const index = store.scratchPath();
  // Starting from the user's index keeps its stat data and its sparse checkout, which hooks rely on.
  copyIndex(join(repository.gitDirectory, 'index'), index);
  const git = repository.git.withIndex(index);
  await git.run(head ? ['read-tree', '--reset', head] : ['read-tree', '--empty']);
  // Entered afresh, without stat data or flags, so that git must read each file.
  await stageFrom(git, present, committed);
  await git.feed(['update-index', '--force-remove', '-z', '--stdin'], removed);
  await git.feed(['update-index', '--add', '--replace', '-z', '--stdin'], present);
  const tree = await git.text(['write-tree']);
  const entries = await readStaged(git);
  const all = [...new Set([...committed.keys(), ...entries.keys()])];
  return {
    git,
    tree,
    entries,
    chosen: [...present, ...removed].sort(),
    files: all.filter((path) => !sameContent(committed.get(path), entries.get(path))).sort(),
  };
}

/** The files that hooks have changed since the snapshot, and that are in the draft or that they staged in it. */
export async function rewrittenSince(store: Store, snapshot: string, draft: Draft): Promise<BytePath[]> {
  const changed = (await differences(store, store.load(snapshot))).map(({ path }) => path);
  if (changed.length === 0) return [];
  const [ours, staged] = [new Set(draft.files), await readStaged(draft.git)];
  return changed.filter((path) => ours.has(path) || !sameContent(staged.get(path), draft.entries.get(path)));
}
