import type { Registry } from '../actions/registry.js';
import { pointNames } from '../check/check-invariants.js';
import { outcomesOf } from '../check/outcome-rules.js';
import { isMap, type JsonMap } from '../data/json.js';
import type { Problems, Span } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { referencesIn } from '../playbook/build-state.js';
import { branchesOf, type Playbook, type Reference, withCallees } from '../playbook/playbook.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText, toJson } from '../source/located.js';

export interface Given {
  readonly span: Span;
  readonly answers: readonly Located[];
  /** It comes from the file's `defaults`, and so need not be used. */
  readonly isDefault: boolean;
}

/** A `resume` that changes the run's terms, on arriving at a state or once its work is done. */
export interface Resume {
  readonly when: 'before' | 'during';
  readonly state: Reference;
  /** Which visit to the state, from 1. */
  readonly visit: number;
  readonly policy: JsonMap;
  readonly finishing: boolean;
}

export interface Scenario {
  readonly name: string;
  readonly span: Span;
  readonly inputs: JsonMap;
  readonly policy: JsonMap;
  readonly agent: string | null;
  readonly attended: boolean;
  readonly overridden: boolean;
  readonly finishing: boolean;
  readonly resumes: readonly Resume[];
  readonly dryRun: boolean;
  readonly now: string;
  readonly until?: Reference;
  readonly given: ReadonlyMap<string, Given>;
  readonly expect: Located | undefined;
  /** The expectations that no override may break. */
  readonly safety?: Located;
}

function keysIn(node: Located | undefined): Reference[] {
  return [...entriesOf(node)].map(([name, entry]) => ({ name, span: keySpanOf(entry) }));
}

function buildResume(node: Located): Resume[] {
  const { visit = 1, policy = {}, finishing = false } = toJson(node) as Partial<Resume>;
  const when = child(node, 'before') ? 'before' : 'during';
  return referencesIn(child(node, when)).map((state) => ({ when, state, visit, policy, finishing }));
}

export function buildScenario(name: string, node: Located, defaults: Located | undefined): Scenario {
  const either = (key: string): Located | undefined => child(node, key) ?? child(defaults, key);
  const merged = (key: string): JsonMap =>
    Object.assign({}, ...[child(defaults, key), child(node, key)].map((part) => part && toJson(part)).filter(isMap));
  const givenIn = (owner: Located | undefined): [string, Given][] =>
    [...entriesOf(child(owner, 'given'))].map(([key, entry]) => [
      key,
      {
        span: keySpanOf(entry),
        answers: Array.isArray(entry.value) ? itemsOf(entry) : [entry],
        isDefault: owner === defaults,
      },
    ]);
  return {
    name,
    span: keySpanOf(node),
    inputs: merged('inputs'),
    policy: merged('policy'),
    agent: either('agent') ? (locatedText(either('agent')) ?? null) : 'command',
    attended: either('attended')?.value === true,
    overridden: either('overridden')?.value === true,
    finishing: either('finishing')?.value === true,
    resumes: itemsOf(child(node, 'resumes')).flatMap(buildResume),
    dryRun: either('dry_run')?.value === true,
    now: locatedText(either('now')) ?? '2030-01-01T00:00:00.000Z',
    until: referencesIn(child(node, 'until'))[0],
    given: new Map([...givenIn(defaults), ...givenIn(node)]),
    expect: child(node, 'expect'),
    safety: child(node, 'safety'),
  };
}

/** A table's rules are named like a state's: `table.rule`, and `playbook/table.rule` from a caller. */
export function tableRuleNames(playbook: string, table: string, rule: string, isOwn: boolean): string[] {
  return [...(isOwn ? [`${table}.${rule}`] : []), `${playbook}/${table}.${rule}`];
}

/** A misspelt name under `never` or `calls` would pass for ever, so every name must be the playbook's. */
export function checkScenarios(
  scenarios: readonly Scenario[],
  playbook: Playbook,
  registry: Registry,
  problems: Problems,
): void {
  const playbooks = withCallees(playbook);
  const points = pointNames(playbook, registry);
  for (const one of playbooks) {
    if (one !== playbook) points.add(one.name);
    for (const [table, rules] of one.tables) {
      for (const name of rules.flatMap((rule) => tableRuleNames(one.name, table, rule.name, one === playbook)))
        points.add(name);
    }
  }
  const refuseUnknown = (references: readonly Reference[], known: Iterable<string>, noun: string): void => {
    const names = known instanceof Set ? known : new Set(known);
    for (const { name, span } of references.filter(({ name }) => !names.has(name))) {
      const inCallee = playbooks.map((one) => `${one.name}/${name}`).find((full) => names.has(full));
      problems.error(
        span,
        'unknown-name',
        `${playbook.name} has no ${noun} "${name}".`,
        suggest(inCallee ?? name, names),
      );
    }
  };

  for (const { given, until, resumes, expect, safety } of scenarios) {
    const givenNames = [...given].map(([name, { span }]) => ({ name, span }));
    const written = (...keys: string[]): (Located | undefined)[] =>
      keys.flatMap((key) => [child(expect, key), child(safety, key)]);
    const expected = [...written('rules', 'never').flatMap(referencesIn), ...written('calls', 'with').flatMap(keysIn)];
    const outcomes = written('outcome').flatMap((node) => referencesIn(child(node, 'not') ?? node));
    refuseUnknown(
      [...givenNames, ...expected, ...(until ? [until] : []), ...resumes.map(({ state }) => state)],
      points,
      'state, rule or action',
    );
    refuseUnknown(outcomes, [...outcomesOf(playbook), 'error'], 'outcome');
    for (const [name, { span, answers }] of given) {
      const state = playbook.states.get(name);
      const [branch] = state ? branchesOf(state) : [];
      const hint = `Give each branch its own, as "${name}.${branch?.name}".`;
      if (branch)
        problems.error(span, 'wrong-value', `"${name}" has branches, and no result of its own to give.`, hint);
      if (answers.length === 0)
        problems.error(span, 'wrong-value', `"${name}" is given no result.`, 'Give it one, or remove it.');
    }
  }
}
