import type { OwnedEntry } from '../../../engine/actions/ownership.js';
import type { Snapshot } from '../store/snapshot.js';
import { numberOf, runKey, type Store } from '../store/store.js';

/** A record, and whether the span that is asked about begins or ends in the middle of it. */
export interface OwnRecord extends OwnedEntry {
  readonly cutAtStart: boolean;
  readonly cutAtEnd: boolean;
}

/** What the run's steps did between two snapshots, oldest first. Nothing, when no ledger tells and all is the run's. */
export async function ownRecords(store: Store, from: Snapshot, to?: Snapshot): Promise<OwnRecord[] | undefined> {
  const { ownership, runId } = store.place;
  const ledger = from.id.endsWith(runKey(runId)) ? await ownership?.ledger(store.tree.top) : undefined;
  if (!ledger || from.takenAt < ledger.keptSince) return undefined;
  const position = (id: string | undefined): number => (id === undefined ? Number.POSITIVE_INFINITY : numberOf(id));
  const [start, end] = [position(from.id), position(to?.id)];
  return ledger.records
    .filter(({ before, after }) => position(after) > start && position(before) < end)
    .map((record) => ({
      ...record,
      cutAtStart: position(record.before) < start,
      cutAtEnd: position(record.after) > end,
    }));
}
