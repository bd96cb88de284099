import type { Registry } from '../actions/registry.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { isMadeUp } from '../playbook/made-up-names.js';
import { type Invariant, type Playbook, type Reference, withCallees, worksOf } from '../playbook/playbook.js';
import { isWithin, namesOf, pointsOf } from '../playbook/points.js';
import { findViolation } from './prover.js';

/** Every state, rule and action that a playbook's invariants and scenarios can name. */
export function pointNames(owner: Playbook, registry: Registry): Set<string> {
  const names = new Set(registry.actions.keys());
  for (const playbook of withCallees(owner)) {
    for (const point of pointsOf(playbook)) for (const name of namesOf(point, playbook === owner)) names.add(name);
  }
  return names;
}

export function checkInvariants(playbook: Playbook, registry: Registry, problems: Problems): void {
  if (playbook.invariants.length === 0) return;
  const ownNames = new Set(pointsOf(playbook).flatMap((point) => namesOf(point, true)));
  const isKnown = (name: string): boolean =>
    ownNames.has(name) || registry.actions.has(name) || isWithin(playbook, name);
  const isComplete = worksOf(playbook.states).every(
    (work) => work.kind !== 'call' || playbook.callees.has(work.playbook.name),
  );
  for (const invariant of playbook.invariants) {
    const { before, after, require, since } = invariant;
    const unknown = [...before, ...after, ...require, ...since].filter(({ name }) => !isKnown(name));
    for (const { name, span } of unknown) {
      // What is inside a playbook that failed to load cannot be known.
      if (isComplete || !name.includes('/'))
        problems.error(
          span,
          'unknown-point',
          `There is no state, rule or action "${name}".`,
          suggest(
            name,
            [...pointNames(playbook, registry)].filter((known) => !isMadeUp(known)),
          ),
        );
    }
    const path =
      isComplete && unknown.length === 0 && require.length > 0 ? findViolation(playbook, invariant) : undefined;
    if (!path) continue;
    const waiver = `, or in an override drop the invariant with waive: { ${invariant.name}: <reason> }`;
    const isOverridden = withCallees(playbook).some(({ bases }) => bases.length > 0);
    const hint = `Lead that path through ${anyOf(require)}${isOverridden ? waiver : ''}.`;
    const message = `The invariant "${invariant.name}" is broken: ${demandOf(invariant)}.\nThis path does not: ${path.join(' → ')}`;
    problems.error(invariant.span, 'invariant-broken', message, hint);
  }
}

function anyOf(references: readonly Reference[]): string {
  return references.map(({ name }) => name).join(' or ');
}

function demandOf({ before, after, require, since }: Invariant): string {
  if (after.length > 0) return `every path from ${anyOf(after)} to an outcome must pass ${anyOf(require)}`;
  return `every path to ${anyOf(before)} must pass ${anyOf(require)}${since.length > 0 ? ` after the last ${anyOf(since)}` : ''}`;
}
