import { readFileSync, readlinkSync } from 'node:fs';
import { type BytePath, toText, under } from '../byte-path.js';
import { readCommitted, readStaged, type Staged, type StagedEntries, sameContent } from '../history/staged-entries.js';
import { type Difference, side } from '../store/compare.js';
import { SYMLINK, unpack } from '../store/entries.js';
import type { Snapshot } from '../store/snapshot.js';
import type { Store } from '../store/store.js';
import type { Repository } from '../work-tree.js';

/**
 * The changed files that held uncommitted work at `since`. Contents are compared, since `git status` does not show
 * edits to skip-worktree and assume-unchanged files.
 */
export async function sharedFiles(
  store: Store,
  { git }: Repository,
  since: Snapshot,
  changes: readonly Difference[],
  committedNow: StagedEntries,
): Promise<BytePath[]> {
  const [committed, staged, fileMode] = await Promise.all([
    readCommitted(git, since.history?.head ?? null),
    readStaged(git.withIndex(since.userIndex)),
    git.optional(['config', '--type=bool', 'core.fileMode']),
  ]);
  let unpacked: string | undefined;

  const wasSameAs = async ({ path, before }: Difference, entry: Staged | undefined): Promise<boolean> => {
    if (!before || !entry) return !before && (!entry || staged.get(path)?.tag === 'S');
    const [mode, blob] = entry.versions[0]?.split(' ') ?? [];
    if (mode !== before.mode && (fileMode !== 'false' || before.mode === SYMLINK)) return false;
    if (blob === before.blob) return true;
    // The snapshot has raw bytes, and the commit has them after line-end conversion and clean filters.
    unpacked ??= await unpack(store, side(changes, 'before'));
    const isLink = before.mode === SYMLINK;
    const bytes = isLink ? readlinkSync(under(unpacked, path), 'buffer') : readFileSync(under(unpacked, path));
    return (
      blob === (await git.text(['hash-object', '--stdin', isLink ? '--no-filters' : `--path=${toText(path)}`], bytes))
    );
  };

  const shared: BytePath[] = [];
  for (const change of changes) {
    const [then, now, inIndex] = [committed, committedNow, staged].map((entries) => entries.get(change.path));
    // Work that has been committed in the meantime is no longer at stake.
    const safe = sameContent(then, now) ? [then] : [then, now];
    let clean = false;
    for (const entry of safe) clean ||= await wasSameAs(change, entry);
    if (!clean || !safe.some((entry) => sameContent(entry, inIndex))) shared.push(change.path);
  }
  return shared;
}
