import type { JsonMap } from '../data/json.js';
import type { JournalRecord } from '../journal/records.js';
import { enclosing, visitOf } from '../journal/timeline.js';
import { stateNameOf } from '../machine/world.js';

/** A scenario's `resumes` for the amendments among these records, each placed at the first step that came under it. */
export function resumesOf(records: readonly JournalRecord[]): JsonMap[] {
  const states = new Map(
    records.flatMap((record) => ('state' in record ? [[visitOf(record.key), stateNameOf(record)]] : [])),
  );
  const resumes: JsonMap[] = [];
  const begun = new Set<string>();
  let unplaced: JsonMap[] = [];
  for (const record of records) {
    if (record.type === 'amend') {
      const { set, finish } = record;
      unplaced.push({ ...(Object.keys(set).length > 0 && { policy: set }), ...(finish && { finishing: true }) });
    }
    if (!('state' in record)) continue;
    const visits = enclosing(record.key).filter((key) => states.has(key));
    const fresh = visits.find((key) => !begun.has(key));
    for (const key of visits) begun.add(key);
    if (unplaced.length === 0) continue;

    const key = fresh ?? visitOf(record.key);
    const state = states.get(key) ?? '';
    const visit = [...begun].filter((other) => states.get(other) === state).indexOf(key) + 1;
    const place = { [fresh ? 'before' : 'during']: state, ...(visit > 1 && { visit }) };
    resumes.push(...unplaced.map((change) => ({ ...place, ...change })));
    unplaced = [];
  }
  return resumes;
}
