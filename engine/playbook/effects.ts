import type { Registry } from '../actions/registry.js';
import { own } from '../data/json.js';
import type { Work } from './playbook.js';

/** Whether this may change the work tree by an action of its own, as far as can be told before a run. */
export function mayWrite(work: Work, registry: Registry): boolean {
  if (work.kind !== 'do') return false;
  const { effect, elsewhere, readOnlyInput } = registry.actions.get(work.action.name) ?? {};
  const promise = readOnlyInput && work.with?.kind === 'map' ? own(work.with.entries, readOnlyInput) : undefined;
  return effect === 'write' && !elsewhere && !(promise?.kind === 'literal' && promise.value === true);
}
