import type { History, StepHistory } from '../../engine/journal/history.js';
import type { RecordOf } from '../../engine/journal/records.js';
import { visitOf } from '../../engine/journal/timeline.js';
import type { Step } from '../../engine/machine/world.js';
import { describeAmendment } from '../output/amendment.js';

/** One visit to a state. It has no decision when the run stopped in it. */
export interface Visit extends Step {
  /** Its place among the run's visits. */
  index: number;
  decision?: RecordOf<'decision'>;
  /** The action or question: one, or one for each item. */
  readonly calls: Set<StepHistory>;
  /** Notices, pauses and resumptions since the visit before. */
  readonly events: string[];
  milliseconds: number;
  usd: number;
}

/** Branches may have several. */
export function actionOf({ calls }: Visit): string | undefined {
  return [...new Set([...calls].flatMap(({ intent }) => intent?.action ?? []))].join(', ') || undefined;
}

/** In the order of their decisions, so a call comes after the steps inside it. Unfinished visits come last. */
export function visitsOf({ records, steps }: History): Visit[] {
  const decided: Visit[] = [];
  const open = new Map<string, Visit>();
  const events: string[] = [];
  let countedUntil = 0;
  const visitTo = ({ key: stepKey, playbook, state }: Step): Visit => {
    const key = visitOf(stepKey);
    const fresh = {
      key,
      playbook,
      state,
      index: 0,
      calls: new Set<StepHistory>(),
      events: [],
      milliseconds: 0,
      usd: 0,
    };
    const visit = open.get(key) ?? fresh;
    open.set(key, visit);
    return visit;
  };

  for (const record of records) {
    if (record.type === 'notice') events.push(record.message);
    if (record.type === 'pause') events.push(`Paused (${record.reason}).`);
    if (record.type === 'amend') events.push(describeAmendment(record));
    if (record.type === 'resume') events.push('Resumed.');
    if (!('key' in record)) continue;
    const step = steps.get(record.key) ?? {};
    const visit = 'state' in record ? visitTo(record) : open.get(visitOf(record.key));
    if (!visit) continue;
    if (record.type === 'intent' || record.type === 'question') visit.calls.add(step);
    if (record.type === 'spend') visit.usd += record.usd ?? 0;
    if (record.type === 'result' && step.intent) {
      // Items that ran side by side share their time.
      const ended = Date.parse(record.at);
      visit.milliseconds += Math.max(0, ended - Math.max(Date.parse(step.intent.at), countedUntil));
      countedUntil = ended;
    }
    if (record.type === 'decision') {
      visit.decision = record;
      for (const event of events.splice(0)) visit.events.push(event);
      open.delete(visit.key);
      decided.push(visit);
    }
  }
  const visits = [...decided, ...open.values()];
  for (const event of events) visits.at(-1)?.events.push(event);
  for (const [index, visit] of visits.entries()) visit.index = index;
  return visits;
}
