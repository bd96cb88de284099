import type { Registry } from '../actions/registry.js';
import type { Problems, Span } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { type Invariant, type Playbook, type Reference, withCallees } from '../playbook/playbook.js';
import { namesOf } from '../playbook/points.js';
import { findViolation } from './prover.js';

/** Every state, rule and action that a playbook's invariants and scenarios can name. */
export function pointNames(owner: Playbook, registry: Registry): Set<string> {
  const names = new Set(registry.actions.keys());
  for (const playbook of withCallees(owner)) {
    for (const { name: state, rules, work } of playbook.states.values()) {
      const point = { playbook: playbook.name, state };
      const points = [
        point,
        ...rules.map(({ name }) => ({ ...point, rule: name })),
        ...(work.kind === 'do' ? [{ ...point, action: work.action.name }] : []),
      ];
      for (const name of points.flatMap((one) => namesOf(one, playbook === owner))) names.add(name);
    }
  }
  return names;
}

export function checkInvariants(playbook: Playbook, registry: Registry, problems: Problems): void {
  if (playbook.invariants.length === 0) return;
  const known = pointNames(playbook, registry);
  const isComplete = [...playbook.states.values()].every(
    ({ work }) => work.kind !== 'call' || playbook.callees.has(work.playbook.name),
  );
  for (const invariant of playbook.invariants) {
    const { before, after, require, since } = invariant;
    const unknown = [...before, ...after, ...require, ...since].filter(({ name }) => !known.has(name));
    for (const { name, span } of unknown) {
      // What is inside a playbook that failed to load cannot be known.
      if (isComplete || !name.includes('/'))
        problems.error(span, 'unknown-point', `There is no state, rule or action "${name}".`, suggest(name, known));
    }
    const path =
      isComplete && unknown.length === 0 && require.length > 0 ? findViolation(playbook, invariant) : undefined;
    if (!path) continue;
    const hint = `Lead that path through ${anyOf(require)}${playbook.bases.length > 0 ? `, or drop the invariant with waive: { ${invariant.name}: <reason> }` : ''}.`;
    const message = `The invariant "${invariant.name}" is broken: ${demandOf(invariant)}.\nThis path does not: ${path.join(' → ')}`;
    problems.error(blameFor(playbook, invariant, path), 'invariant-broken', message, hint);
  }
}

function anyOf(references: readonly Reference[]): string {
  return references.map(({ name }) => name).join(' or ');
}

function demandOf({ before, after, require, since }: Invariant): string {
  if (after.length > 0) return `every path from ${anyOf(after)} to an outcome must pass ${anyOf(require)}`;
  return `every path to ${anyOf(before)} must pass ${anyOf(require)}${since.length > 0 ? ` after the last ${anyOf(since)}` : ''}`;
}

/** An inherited invariant held before the override, so the last step of the path that an override wrote is to blame. */
function blameFor(owner: Playbook, invariant: Invariant, path: readonly string[]): Span {
  const playbooks = new Map(withCallees(owner).map((playbook) => [playbook.name, playbook]));
  const written = path.flatMap((label) => {
    const [, name, stateName = '', ruleName = 'default', fails] =
      /^(?:(.+)\/)?([\w-]+)(?:\.([\w-]+))?( \(fails\))?$/.exec(label) ?? [];
    const playbook = (name && playbooks.get(name)) || owner;
    const state = playbook.states.get(stateName);
    const spans = [
      playbook.start.name === stateName && playbook.start.span,
      state?.span,
      (fails ? state?.onError : state?.rules.find((rule) => rule.name === ruleName)?.to)?.span,
    ];
    const original = playbook.bases.at(-1)?.span.file;
    return spans.filter(
      (span): span is Span => !!span && !!original && span.file !== original && span.file !== invariant.span.file,
    );
  });
  return written.at(-1) ?? invariant.span;
}
