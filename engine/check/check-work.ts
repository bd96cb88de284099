import type { Registry } from '../actions/registry.js';
import { type Json, own } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import type { Value } from '../expressions/value.js';
import { calleeOf, type Job, type Playbook, type Reference, type TableRule } from '../playbook/playbook.js';
import { policyForCallers } from '../playbook/policy.js';
import { ArgumentChecker, refuseSplicing } from './check-arguments.js';
import type { DeclaredCheck } from './check-declared.js';
import { argumentOf, checkGivenSchema } from './given-schema.js';
import type { PlaybookTypes } from './playbook-types.js';
import { knowing, naming, type Surroundings } from './surroundings.js';
import type { TypeChecker } from './type-checker.js';
import { ANY, isKnown, typeOfPolicy, wordsFor } from './value-type.js';

/** Checks what a state or a branch gives to its action, its called playbook or its table. */
export class WorkCheck {
  constructor(
    private readonly checker: TypeChecker,
    private readonly declared: DeclaredCheck,
    private readonly types: PlaybookTypes,
    private readonly registry: Registry,
    private readonly problems: Problems,
  ) {}

  check(job: Job, entering: Surroundings, around: Surroundings): void {
    const { work } = job;
    const { playbook } = this.checker;
    for (const input of this.types.schemaInputsOf(job))
      checkGivenSchema(argumentOf(playbook, 'with' in work ? work.with : undefined, input), input, this.problems);
    if (work.kind === 'do') {
      const action = this.registry.actions.get(work.action.name);
      if (!action) this.#unknownAction(work.action);
      if (action && work.with) refuseSplicing(work.with, action.literalInputs ?? [], this.problems);
      this.#checkWith(work.with, action?.input as Json | undefined, work.action, around);
    }
    if (work.kind === 'call') {
      const callee = calleeOf(playbook, job);
      this.#checkWith(work.with, callee?.inputSchema, work.playbook, around);
      this.#checkPolicy(work.policy, callee, around);
      this.declared.shaped(work.in, 'text', 'in', around);
    }
    if (work.kind === 'table') {
      this.declared.shaped(work.item, 'map', 'item', entering);
      this.#checkClassifying(job, work.table, work.matchesAll, around);
    }
    if (work.kind === 'approve' || work.kind === 'ask') this.checker.value(work.question, around);
  }

  table(rules: readonly TableRule[], around: Surroundings): void {
    for (const [index, { tried, fired }] of this.checker.presence.throughRules(rules).entries()) {
      const { when, then, append } = rules[index] as TableRule;
      this.checker.condition(when, knowing(around, tried));
      for (const value of Object.values({ ...then, ...append })) this.checker.value(value, knowing(around, fired));
    }
  }

  #checkWith(
    given: Value | undefined,
    schema: Json | undefined,
    { name, span }: Reference,
    around: Surroundings,
  ): void {
    // The playbook's schema has reported these.
    if (given?.kind === 'literal' || given?.kind === 'list') return;
    const checker = new ArgumentChecker(this.checker, this.problems, name, around);
    checker.check(given ?? { kind: 'map', entries: {}, span }, schema, '"with"');
  }

  #checkClassifying({ each }: Job, { name, span }: Reference, matchesAll: boolean, around: Surroundings): void {
    const { tables } = this.checker.playbook;
    const rules = tables.get(name) ?? [];
    if (!tables.has(name)) this.problems.unknown(span, 'table', name, tables.keys());
    this.checker.used.add(`tables.${name}`);
    const { item = ANY } = around.names;
    if (each && isKnown(item) && item.kind !== 'map') {
      const hint = "Wrap each item, as in list.map(x, {'name': x}).";
      this.problems.error(each.list.span, 'wrong-type', `A table classifies maps, not ${wordsFor(item)}.`, hint);
    }
    if (!matchesAll) this.table(rules, around);
    else
      rules.reduce((seen, rule) => {
        this.table([rule], seen);
        return naming(seen, { item: this.types.afterRule(rule, seen) });
      }, around);
  }

  #unknownAction({ name, span }: Reference): void {
    const all = [...this.registry.actions.keys()];
    const siblings = all.filter((other) => other.split('.')[0] === name.split('.')[0]);
    const guess = suggest(name, siblings.length > 0 ? siblings : all);
    const hint =
      siblings.length > 0 || guess.startsWith('Did')
        ? guess
        : '`fixbook list --all` names the actions. A plugin of your own goes under "plugins" in the config.';
    this.problems.error(span, 'unknown-action', `There is no action "${name}".`, hint);
  }

  #checkPolicy(given: Value | undefined, callee: Playbook | undefined, around: Surroundings): void {
    if (given?.kind !== 'map' || !callee) {
      this.declared.shaped(given, 'map', 'policy', around);
      return;
    }
    const defaults = policyForCallers(callee);
    for (const [key, entry] of Object.entries(given.entries)) {
      const schema = callee.schema.policy.get(key);
      if (schema) {
        this.declared.policyFor(callee, key, schema, entry, around);
        continue;
      }
      const known = own(defaults, key);
      const kind = known === undefined ? undefined : typeOfPolicy(known).kind;
      this.declared.kind(entry, kind ?? 'any', key, around);
      if (!kind)
        this.problems.error(
          entry.keySpan ?? entry.span,
          'unknown-policy',
          `${callee.name} has no policy "${key}".`,
          suggest(key, Object.keys(defaults)),
        );
    }
  }
}
