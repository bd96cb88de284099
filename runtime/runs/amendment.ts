import type { History } from '../../engine/journal/history.js';
import type { AmendEntry } from '../../engine/journal/records.js';
import { Timeline } from '../../engine/journal/timeline.js';
import type { PolicyChanges } from '../../engine/playbook/outside-policy.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { parseAssignments, withChanges } from '../project/policy-overrides.js';

export interface Amendment {
  /** As `--set`. It holds from where the run stands, and what was decided before stays as it was. */
  readonly policy?: PolicyChanges;
  /** @internal `--set` as it was typed, which only the run's own playbook can say how to read. */
  readonly assignments?: readonly string[];
  /** As `--finish`: keep what is fixed, call no agent again, and stop. */
  readonly finish?: boolean;
}

/**
 * The record of what a resume changes, if it changes anything. It throws for what `run --set` would refuse.
 * @internal
 */
export function amendEntryOf(
  { policy, assignments, finish = false }: Amendment,
  playbook: Playbook,
  { records }: History,
): AmendEntry | undefined {
  if (!finish && !assignments?.length && Object.keys(policy ?? {}).length === 0) return undefined;
  const set = { ...policy, ...parseAssignments(playbook, assignments) };
  return { type: 'amend', set, policy: withChanges(new Timeline(records).latest.policy, playbook, set), finish };
}
