// Commits made on another base, with no checkout.
import type { BytePath } from '../byte-path.js';
import { pathsOf } from '../byte-path.js';
import { commitTree } from '../commit/commit-tree.js';
import type { Git } from '../git-command.js';
import { readCommitted, type Staged } from '../history/staged-entries.js';
import { type Edit, mergeVersions, type Version } from '../merge/merge-versions.js';
import { indexRecords, sameEntry } from '../store/entries.js';
import type { Store } from '../store/store.js';

const NO_MODE = '000000';

export function versionOf(entry: Staged | undefined): Version {
  const [mode, blob] = entry?.versions[0]?.split(' ') ?? [];
  return mode && blob ? { mode, blob } : undefined;
}

export async function editsBetween(git: Git, from: string | null, to: string): Promise<Edit[]> {
  const base = from ?? (await git.text(['hash-object', '-t', 'tree', '--stdin'], ''));
  const fields = await git.list(['diff-tree', '-r', '-z', '--raw', '--no-renames', '--no-abbrev', base, to]);
  return fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const [oldMode = '', newMode = '', oldBlob = '', newBlob = ''] = field.slice(1).split(' ');
    const version = (mode: string, blob: string): Version => (mode === NO_MODE ? undefined : { mode, blob });
    return { path: fields[at + 1] ?? '', before: version(oldMode, oldBlob), after: version(newMode, newBlob) };
  });
}

/** The tree of a commit with those of the edits made that fit it. Null when that is the commit's own. */
export async function treeWith(
  git: Git,
  store: Store,
  commit: string | null,
  edits: readonly Edit[],
): Promise<{ tree: string | null; conflicts: BytePath[] }> {
  const committed = await readCommitted(git, commit);
  const [records, conflicts]: [string[], BytePath[]] = [[], []];
  for (const edit of edits) {
    const current = versionOf(committed.get(edit.path));
    const { value: merged, meets } = await mergeVersions(git, edit.before, edit.after, current);
    if (meets) conflicts.push(edit.path);
    else if (sameEntry(merged, current)) continue;
    else if (merged) records.push(...indexRecords([[edit.path, merged]]));
    else records.unshift(`0 ${current?.blob}\t${edit.path}`);
  }
  if (records.length === 0) return { tree: null, conflicts };
  const draft = git.withIndex(store.scratchPath()).withConfig('core.splitIndex=false', 'core.sparseCheckout=false');
  await draft.run(['read-tree', commit ?? '--empty']);
  await draft.feed(['update-index', '-z', '--index-info'], records);
  const tree = await draft.text(['write-tree']);
  // Git silently drops a file that stands where a folder is wanted, and the reverse.
  const edited = new Set(pathsOf(edits));
  const displaced = (await editsBetween(git, commit, tree)).map(({ path }) => path).filter((path) => !edited.has(path));
  return { tree: displaced.length > 0 ? null : tree, conflicts: [...conflicts, ...displaced] };
}

/** Makes these commits again, oldest first. One whose change is there already is dropped. */
export async function replay(
  git: Git,
  store: Store,
  commits: readonly string[],
  onto: string,
): Promise<{ head: string; conflicts: BytePath[] }> {
  let head = onto;
  for (const commit of commits) {
    const show = ['show', '--no-patch', '--no-show-signature', '--format=format:%P%x00%an%x00%ae%x00%aI%x00%B', commit];
    const [parent, name, email, date, message = ''] = (await git.run(show)).stdout.split('\0');
    const { tree, conflicts } = await treeWith(git, store, head, await editsBetween(git, parent || null, commit));
    if (conflicts.length > 0) return { head, conflicts };
    const asAuthor = git.withEnvironment({ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date });
    if (tree) head = await commitTree(asAuthor, tree, head, message);
  }
  return { head, conflicts: [] };
}
