import type { Registry } from '../actions/registry.js';
import type { Problems } from '../errors/problem.js';
import { exclusiveActionOf } from '../playbook/isolation.js';
import type { Playbook } from '../playbook/playbook.js';

/** The one error that stops no run, since a released playbook may have it. Its items then take turns. */
export const PARALLEL_EDITS = 'parallel-edits';

export function checkParallel(playbook: Playbook, registry: Registry, problems: Problems): void {
  for (const state of playbook.states.values()) {
    const width = state.each?.parallel;
    if (!width || (width.kind === 'literal' && width.value === 1)) continue;
    const action = exclusiveActionOf(playbook, state, registry);
    if (!action) continue;
    const isolate = state.work.kind === 'call' ? 'Add "isolate: true"' : 'Call a playbook with "isolate: true"';
    problems.error(
      width.span,
      PARALLEL_EDITS,
      `The items of "${state.name}" cannot run at once: with ${action} in one work tree, they would erase each other's edits.`,
      `${isolate} to give each a tree of its own, or remove "parallel". Until then a run takes them one at a time.`,
    );
  }
}
