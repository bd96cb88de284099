// An isolated call is three: one playbook makes a folder for it to work in, and another takes its result back.
import type { Registry } from '../actions/registry.js';
import type { Span } from '../errors/problem.js';
import type { Value } from '../expressions/value.js';
import { calleeOf, type Playbook, type Reference, type State, withCallees } from './playbook.js';

export const OPENER = 'open-worktree';
export const LANDER = 'land-worktree';
/** The outcome of an isolated call whose result was not taken back. */
export const UNMERGED = 'unmerged';

export function isolationCalls(span: Span): Reference[] {
  return [OPENER, LANDER].map((name) => ({ name, span }));
}

export function isIsolated({ work }: State): boolean {
  return work.kind === 'call' && work.isolate !== undefined;
}

const isComputed = (value: Value | undefined): boolean => value !== undefined && value.kind !== 'literal';

/** An action that the state may perform in the tree that it is in, and that needs that tree to itself. */
export function exclusiveActionOf(playbook: Playbook, state: State, registry: Registry): string | undefined {
  const isExclusive = (name: string): boolean => registry.actions.get(name)?.exclusive === true;
  const seen = new Set<Playbook>();
  const search = (owner: Playbook, one: State): string | undefined => {
    const { work } = one;
    if (work.kind === 'do') return isExclusive(work.action.name) ? work.action.name : undefined;
    // A computed `in` may be another tree for each item.
    const callee = work.kind === 'call' && !work.isolate && !isComputed(work.in) ? calleeOf(owner, one) : undefined;
    if (!callee || seen.has(callee)) return undefined;
    seen.add(callee);
    if (!withCallees(callee).some(({ actions }) => actions.some(isExclusive))) return undefined;
    return [...callee.states.values()].map((inner) => search(callee, inner)).find(Boolean);
  };
  return search(playbook, state);
}
