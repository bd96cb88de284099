import type { ActionContext, FileChange, SnapshotFacts } from '../../../sdk/index.js';
import type { Facts } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';

/** The traces of `git clean` and, among the `suspects`, of `git checkout .`. Neither moves HEAD. */
export async function discardedWork(
  { git, snapshots }: ActionContext,
  start: SnapshotFacts & { id: string },
  edits: readonly Edit[],
  suspects: readonly FileChange[],
): Promise<Pick<Facts, 'untracked_deleted' | 'reverted'>> {
  if (!start.inRepository || !git.directories) return { untracked_deleted: [], reverted: [] };
  const isOwn = (path: string): boolean => !start.nested.some((folder) => path.startsWith(`${folder}/`));
  const deleted = edits.filter(({ path, status, renamedTo }) => status === 'deleted' && !renamedTo && isOwn(path));
  const [tracked, original] =
    deleted.length === 0 ? [[], []] : await Promise.all([snapshots.tracked(start.id), snapshots.files(start.first)]);
  const untracked = new Set(original.map(({ path }) => path));
  for (const path of tracked) untracked.delete(path);

  const modified = suspects.filter(({ path, status }) => status === 'modified' && isOwn(path));
  const dirty = new Set(modified.length > 0 ? (await git.status()).dirty : []);
  return {
    untracked_deleted: deleted.map(({ path }) => path).filter((path) => untracked.has(path)),
    reverted: modified
      .filter(({ path }) => !dirty.has(path))
      .map(({ path, added, removed }) => ({ file: path, lines: added + removed }))
      .sort((one, other) => other.lines - one.lines),
  };
}
