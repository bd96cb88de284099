import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import type { AmendEntry } from '../../engine/journal/records.js';
import { Timeline } from '../../engine/journal/timeline.js';
import type { PolicyChanges } from '../../engine/playbook/outside-policy.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { parseAssignments, withChanges } from '../project/policy-overrides.js';
import { BATCH_PLAYBOOK } from './run-store.js';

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
  { records, run }: History,
): AmendEntry | undefined {
  if (!finish && !assignments?.length && Object.keys(policy ?? {}).length === 0) return undefined;
  if (playbook.name === BATCH_PLAYBOOK) {
    throw new FixbookError('bad-usage', `Run ${run.id} is a batch, which cannot be resumed with --set or --finish.`, {
      hint: 'What has landed stays on its branch. Resume it as it is, or start a new batch for the items that are left.',
    });
  }
  const set = { ...policy, ...parseAssignments(playbook, assignments) };
  return { type: 'amend', set, policy: withChanges(new Timeline(records).latest.policy, playbook, set), finish };
}
