import type { Moment, Terms } from '../machine/world.js';
import type { PolicyChanges, PolicyOverrides } from '../playbook/outside-policy.js';
import type { JournalRecord, RecordOf } from './records.js';

/** The policy from outside the playbooks, once these changes have been made in turn. */
export type PolicyAfter = (changes: readonly PolicyChanges[]) => PolicyOverrides;

/**
 * Which terms held at each step. A step began under those in force at its first record, and was decided under those in
 * force at its decision. What has no record yet comes under the latest.
 */
export class Timeline {
  readonly #at = { begin: new Map<string, Terms>(), decide: new Map<string, Terms>() };
  #latest: Terms;

  /** `policyAfter` takes the place of the recorded policy. */
  constructor(records: readonly JournalRecord[], policyAfter?: PolicyAfter) {
    const changes: PolicyChanges[] = [];
    const start = records[0] as RecordOf<'start'>;
    this.#latest = { policy: policyAfter?.(changes) ?? start.policy, finishing: false };
    for (const record of records.slice(0, records.findLastIndex(({ type }) => type === 'amend') + 1)) {
      if ('key' in record) this.#note(record.key, record.type === 'decision');
      if (record.type !== 'amend') continue;
      changes.push(record.set);
      this.#latest = {
        policy: policyAfter?.(changes) ?? record.policy,
        finishing: this.#latest.finishing || record.finish,
      };
    }
  }

  get latest(): Terms {
    return this.#latest;
  }

  at(key: string, moment: Moment): Terms {
    // An item that failed before it left a record did so in the go that decided its state.
    return this.#at[moment].get(key) ?? this.#at.decide.get(visitOf(key)) ?? this.#latest;
  }

  #note(key: string, isDecision: boolean): void {
    for (const begun of enclosing(key)) if (!this.#at.begin.has(begun)) this.#at.begin.set(begun, this.#latest);
    if (isDecision) this.#at.decide.set(key, this.#latest);
  }
}

/** The visit that a step is, or is an item, a branch or a try of. */
export function visitOf(key: string): string {
  return key.endsWith(']') ? key.slice(0, key.indexOf('[', key.lastIndexOf('/'))) : key;
}

/** The branch of its own visit that a step is in. */
export function branchOf(key: string): string | undefined {
  return /\[([A-Za-z]\w*)\][^/]*$/.exec(key)?.[1];
}

/** A step with all that it is part of, outermost first: '', `7`, `7[0]` and `7[0]/2` for the last of those. */
export function enclosing(key: string): string[] {
  return [...key.matchAll(/^|[/[]|$/g)].map(({ index }) => key.slice(0, index));
}
