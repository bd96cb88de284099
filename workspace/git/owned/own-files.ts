import type { BytePath } from '../byte-path.js';
import { mergeVersions } from '../merge/merge-versions.js';
import { type Difference, differences } from '../store/compare.js';
import { type Entry, sameEntry } from '../store/entries.js';
import type { Snapshot } from '../store/snapshot.js';
import type { Store } from '../store/store.js';
import { type OwnRecord, ownRecords } from './own-records.js';

/** The changes between two snapshots, in two parts that meet at the files as they would be without the run. */
export interface Shares {
  readonly others: Difference[];
  readonly own: Difference[];
  /** The files in which someone has changed the very lines that the run did. Those lines are theirs now. */
  readonly overlapping: BytePath[];
}

type Step = Pick<Difference, 'before' | 'after'>;

export async function sharesOf(store: Store, from: Snapshot, to?: Snapshot): Promise<Shares> {
  const records = await ownRecords(store, from, to);
  return divide(store, await differences(store, from, to), records);
}

export async function divide(
  store: Store,
  changes: readonly Difference[],
  records: readonly OwnRecord[] | undefined,
): Promise<Shares> {
  if (!records) return { others: [], own: [...changes], overlapping: [] };
  const steps = stepsOf(changes, records);
  const shares: Shares = { others: [], own: [], overlapping: [] };
  for (const { path, before, after } of changes) {
    // Whatever happened between two of the run's steps is someone else's, and is carried over.
    let [theirs, left]: (Entry | undefined)[] = [before, before];
    let overlaps = false;
    for (const step of [...(steps.get(path) ?? []), { before: after, after }]) {
      const merged = await mergeVersions(store.git, left, theirs, step.before);
      [theirs, left] = [merged.value, step.after];
      overlaps ||= merged.overlaps;
    }
    if (!sameEntry(before, theirs)) shares.others.push({ path, before, after: theirs });
    if (!sameEntry(theirs, after)) shares.own.push({ path, before: theirs, after });
    if (overlaps) shares.overlapping.push(path);
  }
  return shares;
}

function stepsOf(changes: readonly Difference[], records: readonly OwnRecord[]): Map<BytePath, Step[]> {
  const whole = new Map(changes.map((change) => [change.path, change]));
  const steps = new Map<BytePath, Step[]>();
  for (const { files, cutAtStart, cutAtEnd } of records) {
    for (const file of files) {
      const change = whole.get(file.path);
      if (!change) continue;
      const step = { before: (cutAtStart ? change : file).before, after: (cutAtEnd ? change : file).after };
      steps.set(file.path, [...(steps.get(file.path) ?? []), step]);
    }
  }
  return steps;
}
