import { type Registry, wasWrite } from '../../engine/actions/registry.js';
import { textAt } from '../../engine/data/json-path.js';
import type { History } from '../../engine/journal/history.js';
import { recall } from './past-steps.js';

/** A step that may have changed files. */
export interface Write {
  readonly key: string;
  /** The snapshots nearest to it on either side. */
  before?: string;
  after?: string;
  /** How many other writes lie between the same snapshots, having been too quick to get their own. */
  sharedWith: number;
  /** The key of the restore that took it back for good. */
  undoneBy?: string;
  /** It was made in another work tree, such as a throwaway copy, and is no part of this one's history. */
  readonly elsewhere?: boolean;
  /** The newest write that the files held when it was made. */
  readonly basis: Write | undefined;
}

/** Follows the snapshots and restores of a journal. It needs no snapshot to be there still. */
export function writesOf({ records, steps, snapshots }: History, registry: Registry): Write[] {
  const writes: Write[] = [];
  const newestIn = new Map<string, Write | undefined>();
  /** Steps under way, with the snapshots from before and during each. */
  const open = new Map<string, { before?: string; after?: string }>();
  // A snapshot's id begins with its work tree's.
  const isOurs = (snapshot: string): boolean => snapshot.split('-')[0] === snapshots[0]?.split('-')[0];
  let unrecorded: Write[] = [];
  let newest: Write | undefined;
  let latest: string | undefined;

  const recorded = (snapshot: string): void => {
    if (!isOurs(snapshot)) return;
    const last = unrecorded.at(-1);
    if (last) [last.after, last.sharedWith] = [snapshot, unrecorded.length - 1];
    [unrecorded, latest] = [[], snapshot];
    newestIn.set(snapshot, newest);
  };
  const begun = new Set<string>();
  const begin = (key: string, snapshot: string): void => {
    recorded(snapshot);
    open.set(key, { before: snapshot });
    begun.add(key);
  };
  const finish = (key: string): void => {
    const { before, after } = open.get(key) ?? {};
    const step = steps.get(key);
    const alwaysWrites = wasWrite(registry, step?.intent);
    if (!(after || alwaysWrites) || recall(step, registry).restored) return;
    if (before && !isOurs(before)) {
      writes.push({ key, sharedWith: 0, basis: undefined, elsewhere: true });
      return;
    }
    newest = { key, before, after, sharedWith: 0, basis: newest };
    writes.push(newest);
    unrecorded.push(newest);
    if (after) recorded(after);
  };
  const restored = (snapshot: string, key: string): void => {
    const target = newestIn.get(snapshot);
    for (let write = newest; write && write !== target; write = write.basis) write.undoneBy = key;
    newest = target;
  };

  for (const record of records) {
    if (record.type === 'intent') open.set(record.key, open.get(record.key) ?? { before: latest });
    if (record.type === 'tree') {
      if (open.size === 0) recorded(record.snapshot);
      for (const step of open.values()) step.after = record.snapshot;
    }
    // A step's first claim, or an agent's note, has a snapshot that leaves out what others wrote before it.
    if (record.type === 'claim' && open.has(record.key) && !begun.has(record.key) && isOurs(record.before))
      begin(record.key, record.before);
    const noted = record.type === 'note' ? textAt(record.value, 'snapshot') : undefined;
    if (record.type === 'note' && noted) begin(record.key, noted);
    if (record.type !== 'result' || !open.has(record.key)) continue;
    const { took, restored: target } = recall(steps.get(record.key), registry);
    finish(record.key);
    if (took) recorded(took);
    if (target && !record.error) {
      if (target.files && newestIn.has(target.snapshot)) restored(target.snapshot, record.key);
      unrecorded = [];
      recorded(open.get(record.key)?.after ?? target.snapshot);
    }
    open.delete(record.key);
  }
  for (const key of open.keys()) finish(key);
  // A restore may also go forward, and bring back what an earlier one took away.
  for (let write = newest; write; write = write.basis) write.undoneBy = undefined;
  return writes;
}
