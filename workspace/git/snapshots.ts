// Snapshots, for the runtime and other plugins. Paths in and out are relative to `place.root`.
import type { Workplace } from '../../engine/actions/action-context.js';
import type { Claim } from '../../engine/actions/ownership.js';
import { ownRecords } from './owned/own-records.js';
import { withStore } from './store/store.js';
import { take } from './store/take.js';

export { findOwned, type Theirs } from './owned/find-owned.js';
export { changedAfter } from './restore/changed-after.js';
export type { Restored } from './restore/recovery.js';
export { type RestoreOptions, restoreSnapshot } from './restore/restore.js';
export { planUndo, type UndoCommits, type UndoPlan, undo } from './restore/undo.js';
export {
  type Changes,
  changesAcross,
  changesBetween,
  type FileChange,
  fileAt,
  patchBetween,
  type Whose,
} from './store/describe-changes.js';
export { dropSnapshots } from './store/drop.js';
export { earlierContents } from './store/earlier-contents.js';
export { treeOf } from './store/identify.js';
export { recordStartSnapshot, startSnapshot } from './store/start-snapshot.js';

/** Records the whole work tree, the index, HEAD, branches and stashes. The id is valid until its run is dropped. */
export function takeSnapshot(place: Workplace): Promise<string> {
  return withStore(place, take);
}

/** Makes a claim, and gives a snapshot of the moment from which it holds. */
export async function claimedSnapshot(place: Workplace, claim: Claim): Promise<string> {
  return (await place.ownership?.claim(place.root, claim)) ?? takeSnapshot(place);
}

/** The commits and switches of branch since a snapshot that may be an edit's, and cannot be taken back. */
export function stayingSince(place: Workplace, id: string): Promise<string[]> {
  return withStore(
    place,
    async (store) => (await ownRecords(store, store.load(id)))?.flatMap(({ staying = [] }) => staying) ?? [],
  );
}
