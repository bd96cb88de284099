// Snapshots, for the runtime and the sdk. Paths in and out are relative to `place.root`.

import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import type { Claim } from '../../engine/actions/ownership.js';
import { newSavedFolder } from './restore/put-back.js';
import { recoveryLine } from './restore/recovery.js';
import { withStore } from './store/store.js';
import { take } from './store/take.js';

export { findOwned, type Theirs } from './owned/find-owned.js';
export { changedAfter } from './restore/changed-after.js';
export type { Restored } from './restore/recovery.js';
export { type RestoreOptions, restoreSnapshot } from './restore/restore.js';
export { planUndo, type UndoCommits, type UndoPlan, undo } from './restore/undo.js';
export {
  changedPaths,
  changesAcross,
  countChanges,
  type FileChange,
  listChanges,
  listMoves,
  patchBetween,
  withoutSides,
} from './store/describe-changes.js';
export { dropSnapshots } from './store/drop.js';
export { fileAt } from './store/read-snapshot.js';
export { recordStartSnapshot, startSnapshot } from './store/start-snapshot.js';

/** Records the whole work tree, the index, HEAD, branches and stashes. The id is valid until its run is dropped. */
export function takeSnapshot(place: Workplace): Promise<string> {
  return withStore(place, take);
}

/** Makes a claim, and gives a snapshot of the moment from which it holds. */
export async function claimedSnapshot(place: Workplace, claim: Claim): Promise<string> {
  return (await place.ownership?.claim(place.root, claim)) ?? takeSnapshot(place);
}

/** Copies files among the run's records. Gives the line that tells the user how to get them back. */
export function saveAside(place: Workplace, paths: readonly string[]): string {
  const saved = newSavedFolder(place);
  for (const path of paths) {
    cpSync(resolve(place.root, path), join(saved, path), { recursive: true, verbatimSymlinks: true });
  }
  return recoveryLine(place.root, saved, []) ?? '';
}
