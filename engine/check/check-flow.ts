import type { Registry } from '../actions/registry.js';
import type { Problems, Span } from '../errors/problem.js';
import { closest } from '../errors/suggest.js';
import { isIsolated, UNMERGED } from '../playbook/isolation.js';
import { isMadeUp, theState } from '../playbook/made-up-names.js';
import { namedStatesOf } from '../playbook/outline.js';
import { branchesOf, calleeOf, type Playbook, type Rule, type State } from '../playbook/playbook.js';
import { isWithin } from '../playbook/points.js';
import { child } from '../source/located.js';
import { canEndIn, liveRules, outcomesOf, rulesAfterOutcome } from './outcome-rules.js';

function reachable(from: readonly string[], next: (state: string) => readonly string[]): Set<string> {
  const found = new Set(from);
  for (const state of found) for (const other of next(state)) found.add(other);
  return found;
}

/** Checks that every state is named rightly, can be reached, and leads to an outcome. */
export function checkFlow(playbook: Playbook, registry: Registry, problems: Problems): void {
  const { states, start } = playbook;
  const references = [
    start,
    playbook.finally,
    ...[...states.values()].flatMap((state) => [state.onError, ...state.rules.map((rule) => rule.to)]),
  ];
  for (const { name, span } of references.filter((reference) => reference !== undefined)) {
    if (!name || states.has(name)) continue;
    if ([...states.values()].some((state) => state.name === name)) {
      const message = `Nothing can go to "${name}": it follows several rules, so it has no one place to go on to.`;
      problems.error(span, 'unknown-state', message, 'Insert it after one rule, as "state.rule", or make it a state.');
    } else problems.unknown(span, 'state', name, writtenNames(playbook));
  }
  const isAction = (name: string): boolean => registry.actions.has(name) && isWithin(playbook, name);
  for (const state of states.values()) {
    for (const { name, span } of state.rules.filter(({ name }) => isAction(`${state.name}.${name}`))) {
      const message = `In invariants and scenarios, "${state.name}.${name}" means both this rule and the action.`;
      problems.warn(span, 'reserved-name', message, 'Rename the rule or its state.');
    }
    for (const { name, span } of state.rules.filter((rule) =>
      branchesOf(state).some(({ name }) => name === rule.name),
    )) {
      const message = `In invariants and scenarios, "${state.name}.${name}" would mean both this rule and the branch.`;
      problems.error(span, 'reserved-name', message, 'Rename one of the two.');
    }
    checkFallback(state.rules, state.span, theState(state.name), problems, coversOutcomes(playbook, state));
  }
  for (const [name, rules] of playbook.tables) {
    const span = child(child(playbook.source, 'tables'), name)?.keySpan as Span;
    const uses = [...states.values()].flatMap(({ work }) =>
      work.kind === 'table' && work.table.name === name ? work : [],
    );
    if (uses.length > 0 && uses.every(({ matchesAll }) => matchesAll)) continue;
    checkFallback(rules, span, `the table "${name}"`, problems, false);
  }
  if (states.has(start.name)) checkPaths(playbook, problems);
}

function writtenNames({ states }: Playbook): string[] {
  return [...states.values()].flatMap(({ id, name }) => (isMadeUp(name) || id !== name ? [] : name));
}

function coversOutcomes(playbook: Playbook, state: State): boolean {
  const callee = state.each ? undefined : calleeOf(playbook, state);
  if (state.rules.length === 0) return true;
  if (!callee) return false;
  const outcomes = [...outcomesOf(callee), ...(isIsolated(state) ? [UNMERGED] : [])];
  return outcomes.every(
    (outcome) => !canEndIn(playbook, state, outcome) || rulesAfterOutcome(playbook, state, outcome).isCovered,
  );
}

function alwaysHolds({ when }: Pick<Rule, 'when'>): boolean {
  return !when || (when.kind === 'leaf' && when.operator === 'is' && when.fact.node.args === true);
}

function checkFallback(
  rules: readonly Pick<Rule, 'name' | 'span' | 'when'>[],
  span: Span,
  owner: string,
  problems: Problems,
  isCovered: boolean,
): void {
  const live = liveRules(rules);
  const last = live.at(-1);
  if (!live.some(alwaysHolds) && !isCovered) {
    problems.error(
      span,
      'no-fallback',
      `Every rule of ${owner} has a "when", so none may hold.`,
      'End them with a rule that has no "when".',
    );
  }
  const shadowed = rules[live.length];
  if (!last || !shadowed) return;
  // When an override put the fallback in front, the mistake is in the override.
  const culprit = last.span.file === shadowed.span.file ? shadowed : last;
  const hint = `Give "${last.name}" a "when", or put it last.`;
  // One that replaces the inherited fallback may have been written before the rules that it now hides.
  const isReplacement = culprit === last && rules.slice(live.length).every(({ when }) => when);
  problems[isReplacement ? 'warn' : 'error'](
    culprit.span,
    'rule-after-fallback',
    `The rule "${shadowed.name}" can never fire, because "${last.name}" before it always holds.`,
    hint,
  );
}

function isDeadEnd(state: State | undefined): boolean {
  return state?.rules.length === 0 && state.work.kind !== 'outcome';
}

function checkPaths(playbook: Playbook, problems: Problems): void {
  const { states } = playbook;
  const entries = new Map([...states.values()].flatMap(({ id, begins }) => begins.map((name) => [name, id] as const)));
  // A misspelt name is followed to where it was meant to go, so that one slip is one error.
  const meant = (name: string): string =>
    name === '' || states.has(name) ? name : (entries.get(closest(name, writtenNames(playbook)) ?? '') ?? '');
  const targets = new Map(
    [...states].map(([name, state]) => [
      name,
      [...state.rules.map((rule) => rule.to), state.onError ?? []].flat().map((to) => meant(to.name)),
    ]),
  );
  const next = (name: string): string[] => targets.get(name) ?? [];
  const sources = new Map<string, string[]>([...states.keys(), ''].map((name) => [name, []]));
  for (const [name, list] of targets) for (const target of list) sources.get(target)?.push(name);

  const running = reachable([playbook.start.name], next);
  const cleaning = reachable(playbook.finally ? [meant(playbook.finally.name)] : [], next);
  const ends = [...states.values()].filter(({ rules }) => rules.length === 0).map(({ id }) => id);
  const ending = reachable([...ends, ''], (name) => sources.get(name) ?? []);

  // Until a missing or unknown `next` is mended, there is no telling what it leads to.
  const isCutOff = [...running].some((name) => name === '' || isDeadEnd(states.get(name)));

  const inherited = namedStatesOf(playbook.bases[0]);
  const isReached = (id = ''): boolean => running.has(id) || cleaning.has(id);
  for (const { id, name, span, owner } of states.values()) {
    if (isMadeUp(name)) continue;
    const noWayOut = (message: string, hint: string): void => problems.error(span, 'no-way-out', message, hint);
    if (!isReached(id)) {
      // The steps of a state that nothing leads to need no report of their own.
      if (isCutOff || (owner !== undefined && !isReached(entries.get(owner)))) continue;
      if (isReached(entries.get(name)) && !inherited.has(name)) {
        const hint = 'Give the step that leaves an "if", or move its "next" or "outcome" to the state.';
        problems.error(span, 'unreachable-state', `The state "${name}" never gets to the end of its steps.`, hint);
        continue;
      }
      const intended = closest(name, inherited.keys());
      const [report, hint] = inherited.has(name)
        ? (['warn', 'An override goes around it. If that is meant, nothing need be done.'] as const)
        : (['error', intended ? `Did you mean "${intended}"?` : 'Lead a rule to it, or remove it.'] as const);
      problems[report](span, 'unreachable-state', `Nothing leads to the state "${name}".`, hint);
    } else if (running.has(id) && isDeadEnd(states.get(id))) {
      noWayOut(`The state "${name}" has no "next".`, 'Say where to go next, or make it an "outcome".');
    } else if (!ending.has(id)) {
      noWayOut(`No outcome can be reached from the state "${name}".`, 'Give this loop a rule that leaves it.');
    }
  }
}
