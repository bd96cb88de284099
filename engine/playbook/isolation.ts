// An isolated call is three: one playbook makes a folder for it to work in, and another takes its result back.
import type { Registry } from '../actions/registry.js';
import type { Span } from '../errors/problem.js';
import type { Value } from '../expressions/value.js';
import { mayWrite } from './effects.js';
import {
  type Branch,
  branchesOf,
  calleeOf,
  type Job,
  type Playbook,
  type Reference,
  withCallees,
  worksOf,
} from './playbook.js';

export const OPENER = 'open-worktree';
export const LANDER = 'land-worktree';
/** The outcome of an isolated call whose result was not taken back. */
export const UNMERGED = 'unmerged';

export function isolationCalls(span: Span): Reference[] {
  return [OPENER, LANDER].map((name) => ({ name, span }));
}

export function isIsolated({ work }: Job): boolean {
  return work.kind === 'call' && work.isolate !== undefined;
}

const isComputed = (value: Value | undefined): boolean => value !== undefined && value.kind !== 'literal';

/** An action that the job may perform in the tree that it is in, and that needs that tree to itself. */
export function exclusiveActionOf(playbook: Playbook, job: Job, registry: Registry): string | undefined {
  const isExclusive = (name: string): boolean => registry.actions.get(name)?.exclusive === true;
  const seen = new Set<Playbook>();
  const search = (owner: Playbook, one: Job): string | undefined => {
    const { work } = one;
    if (work.kind === 'branches') return work.branches.map((branch) => search(owner, branch)).find(Boolean);
    if (work.kind === 'do') return isExclusive(work.action.name) ? work.action.name : undefined;
    // A computed `in` may be another tree for each item.
    const callee = work.kind === 'call' && !work.isolate && !isComputed(work.in) ? calleeOf(owner, one) : undefined;
    if (!callee || seen.has(callee)) return undefined;
    seen.add(callee);
    if (!withCallees(callee).some(({ actions }) => actions.some(isExclusive))) return undefined;
    return [...callee.states.values()].map((inner) => search(callee, inner)).find(Boolean);
  };
  return search(playbook, job);
}

export interface Clash {
  readonly branch: Branch;
  /** What the branch does that needs the tree to itself. */
  readonly action: string;
  readonly other: Branch;
}

/** Two branches that cannot run at once. An isolated one counts as a writer, since its result is merged. */
export function clashAmongBranches(playbook: Playbook, job: Job, registry: Registry): Clash | undefined {
  const writes = (branch: Branch): boolean => {
    const { work } = branch;
    const callee = work.kind === 'call' && !isComputed(work.in) ? calleeOf(playbook, branch) : undefined;
    const works = callee ? withCallees(callee).flatMap(({ states }) => worksOf(states)) : [work];
    return works.some((one) => mayWrite(one, registry));
  };
  const branches = branchesOf(job);
  for (const branch of branches) {
    const action = exclusiveActionOf(playbook, branch, registry);
    const other = action && branches.find((one) => one !== branch && writes(one));
    if (other) return { branch, action, other };
  }
  return undefined;
}
