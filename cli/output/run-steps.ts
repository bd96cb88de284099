import { preview } from '../../engine/data/cut-text.js';
import { formatDuration } from '../../engine/data/duration.js';
import type { History } from '../../engine/journal/history.js';
import { branchOf, visitOf } from '../../engine/journal/timeline.js';
import { describeAmendment } from './amendment.js';
import type { ShownStep } from './decisions.js';

/** What a visit that has not been decided yet has done. */
interface Work {
  readonly actions: Set<string>;
  readonly began: number;
  readonly calls: Set<string>;
}

/** Each visit of a run, with what it did and how long that took. */
export function stepsOf({ records, steps: past }: History): ShownStep[] {
  const steps: ShownStep[] = [];
  const open = new Map<string, Work>();
  const questions = new Map<string, Set<string>>();
  let notices: string[] = [];
  const gave = (key: string): string[] => {
    const result = past.get(key)?.result?.result;
    return result === undefined ? [] : [`gave ${preview(result, 100)}`];
  };
  const linesOn = (visit: string, { began, calls }: Work, ended: number): string[] => {
    const branches = [...calls].filter((key) => branchOf(key) !== undefined);
    const times = calls.size > 1 && branches.length === 0 ? `${calls.size} times ` : '';
    const lastOfEach = new Map(branches.map((key) => [branchOf(key), key]));
    // Of several tries, the last one's result is the state's.
    const lastTry = [...calls].findLast((key) => key === visit || key.startsWith(`${visit}[#`)) ?? visit;
    return [
      [`${times}in ${formatDuration(ended - began)}`, ...(branches.length > 0 ? [] : gave(lastTry))].join(', '),
      ...[...lastOfEach].map(([branch, key]) =>
        [`${branch}: ${past.get(key)?.intent?.action}`, ...gave(key)].join(' '),
      ),
    ];
  };
  const exchange = (key: string): string => {
    const { question, approved, answer } = past.get(key) ?? {};
    const reply = answer !== undefined ? preview(answer, 100) : approved ? 'yes' : 'no';
    return `asked ${preview(question?.question, 100)}, and was told ${reply}`;
  };

  for (const record of records) {
    if (record.type === 'notice') notices.push(record.message);
    if (record.type === 'amend') notices.push(describeAmendment(record));
    const visit = 'key' in record ? visitOf(record.key) : '';
    if (record.type === 'answer') questions.set(visit, (questions.get(visit) ?? new Set<string>()).add(record.key));
    if (record.type === 'intent') {
      const known = open.get(visit) ?? { actions: new Set<string>(), began: 0, calls: new Set<string>() };
      open.set(visit, {
        actions: known.actions.add(record.action),
        began: known.calls.has(record.key) || !known.began ? Date.parse(record.at) : known.began,
        calls: known.calls.add(record.key),
      });
    }
    if (record.type !== 'decision') continue;
    const { type: _, at, ...decision } = record;
    const work = open.get(visit);
    const asked = [...(questions.get(visit) ?? [])].map(exchange);
    steps.push({
      decision,
      action: work && [...work.actions].join(', '),
      details: [...(work ? linesOn(visit, work, Date.parse(at)) : []), ...asked, ...notices],
    });
    notices = [];
  }
  return steps;
}
