import type { Registry } from '../actions/registry.js';
import { type Json, own } from '../data/json.js';
import type { Problems, Span } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import type { Value } from '../expressions/value.js';
import {
  branchesOf,
  calleeOf,
  type Effects,
  type Job,
  type Playbook,
  type Retry,
  type Rule,
  type State,
  type TableRule,
} from '../playbook/playbook.js';
import { isInside, namesOf } from '../playbook/points.js';
import { policyForCallers } from '../playbook/policy.js';
import { ArgumentChecker, refuseSplicing } from './check-arguments.js';
import { DeclaredCheck } from './check-declared.js';
import { argumentOf, checkGivenSchema } from './given-schema.js';
import type { PlaybookTypes } from './playbook-types.js';
import { knowing, naming, type Observer, type Surroundings } from './surroundings.js';
import { TypeChecker } from './type-checker.js';
import { ANY, isKnown, typeOfPolicy, typeOfSchema, type ValueType, wordsFor } from './value-type.js';

/** A read of a fact that some paths may not have produced. */
export interface Read {
  readonly fact: string;
  readonly state: State;
  readonly span: () => Span;
}

export interface Uses {
  readonly reads: readonly Read[];
  /** What the playbook names, such as `vars.attempt` and `tables.kinds`. */
  readonly used: ReadonlySet<string>;
}

/** Checks every value and condition of a playbook where it is used. */
export function checkValues(
  playbook: Playbook,
  registry: Registry,
  types: PlaybookTypes,
  problems: Problems,
  observer?: Observer,
): Uses {
  return new ValueCheck(playbook, registry, types, problems).run(observer);
}

class ValueCheck {
  readonly #reads: Read[] = [];
  readonly #checker: TypeChecker;
  readonly #declared: DeclaredCheck;

  constructor(
    private readonly playbook: Playbook,
    private readonly registry: Registry,
    private readonly types: PlaybookTypes,
    private readonly problems: Problems,
  ) {
    this.#checker = new TypeChecker(playbook, (span, { code, message, hint, isWarning }) =>
      isWarning ? problems.warn(span(), code, message, hint) : problems.error(span(), code, message, hint),
    );
    this.#declared = new DeclaredCheck(this.#checker, problems);
  }

  run(observer?: Observer): Uses {
    this.#checker.observer = observer;
    const { playbook, types } = this;
    for (const [name, value] of Object.entries(playbook.vars)) {
      this.#checker.value(value, types.atStart);
      this.#declared.stored(name, value, types.atStart);
    }
    for (const state of playbook.states.values()) this.#checkState(state);
    // Progress is shown from the first state on.
    const first = playbook.states.get(playbook.start.name);
    const showing = first ? knowing(this.#entering(first), [`steps.${first.name}`]) : types.inStates;
    for (const value of Object.values(playbook.progress)) this.#checker.value(value, showing);

    // What no state uses can only be checked without knowing its `item`, `result` and `retry`.
    const anywhere = naming(types.inStates, { item: ANY, result: ANY, retry: ANY });
    for (const { name, assert } of playbook.invariants)
      if (!this.#checker.used.has(`invariants.${name}`)) this.#checker.condition(assert, anywhere);
    for (const [name, rules] of playbook.tables)
      if (!this.#checker.used.has(`tables.${name}`)) this.#checkTable(rules, anywhere);
    for (const [name, condition] of playbook.conditions) {
      if (!this.#checker.used.has(`conditions.${name}`)) this.#checker.condition(condition, anywhere);
    }
    for (const [name, { params, value }] of playbook.templates) {
      if (!this.#checker.used.has(`templates.${name}`))
        this.#checker.value(value, naming(anywhere, Object.fromEntries(params.map((param) => [param, ANY]))));
    }
    return { reads: this.#reads, used: this.#checker.used };
  }

  #entering(state: State): Surroundings {
    return { ...this.types.inStates, onRead: (fact, span) => this.#reads.push({ fact, state, span }) };
  }

  /** An assertion reads the facts of the place where it is made. */
  #checkAssertions(isHere: (name: string) => boolean, around: Surroundings): void {
    for (const { name, before, assert } of this.playbook.invariants) {
      if (!assert || !before.some((point) => isHere(point.name))) continue;
      this.#checker.used.add(`invariants.${name}`);
      this.#checker.condition(assert, around);
    }
  }

  #checkState(state: State): void {
    const { work, rules } = state;
    const point = { playbook: this.playbook.name, state: state.name };
    const entering = this.#entering(state);
    this.#checkJob(state, entering);
    const begun = state.begins.flatMap((name) => namesOf({ ...point, state: name }, true));
    this.#checkAssertions((name) => begun.includes(name), entering);
    const working = this.types.beforeWork(state, entering);
    for (const branch of branchesOf(state)) {
      this.#checker.condition(branch.if, working);
      const taken = branch.if ? knowing(working, this.#checker.presence.after(branch.if, true)) : working;
      this.#checkAssertions((name) => namesOf({ ...point, rule: branch.name }, true).includes(name), taken);
      this.#checkJob(branch, taken);
    }

    const leaving = knowing(this.types.afterWork(state, entering), [`steps.${state.name}`]);
    this.#checkEffects(state, leaving);
    if (work.kind === 'outcome') {
      if (this.#expect(work.outputs, 'map', 'outputs', leaving))
        this.#declared.outputs(work.outputs ?? { kind: 'map', entries: {}, span: state.span }, leaving);
      this.#expect(work.document, 'any', 'document', leaving);
    }
    for (const [index, { tried, fired }] of this.#checker.presence.throughRules(rules).entries()) {
      const rule = rules[index] as Rule;
      this.#checker.condition(rule.when, knowing(leaving, tried));
      this.#checkAssertions(
        (name) => namesOf({ ...point, rule: rule.name }, true).includes(name),
        knowing(leaving, fired),
      );
      this.#checkEffects(rule, knowing(leaving, fired));
    }
  }

  #checkJob(job: Job, entering: Surroundings): void {
    const { each, retry, work } = job;
    const [forItem, working] = [this.types.forItem(job, entering), this.types.beforeWork(job, entering)];
    this.#expect(each?.list, 'list', 'each', entering);
    this.#expect(each?.parallel, 'number', 'parallel', entering);
    this.#checkWork(job, entering, working);
    if (work.kind !== 'branches') this.#checkAssertions((name) => isInside(this.playbook, job, name), working);
    if (each?.until) this.#checker.condition(each.until, naming(forItem, { result: this.types.resultOf(job) }));
    this.#expect(retry?.times, 'number', 'times', forItem);
    if (retry) this.#checkRetry(retry, working, this.types.resultOf(job));
  }

  #checkRetry({ until, feedback, errors }: Retry, working: Surroundings, result: ValueType): void {
    this.#checker.condition(errors, knowing(working, ['error']));
    const judging = naming(working, { result });
    this.#checker.condition(until, judging);
    const turnedDown = until ? knowing(judging, this.#checker.presence.after(until, false)) : judging;
    this.#expect(feedback, 'text', 'feedback', turnedDown);
  }

  #checkWork(state: Job, entering: Surroundings, around: Surroundings): void {
    const { work } = state;
    const pass = (given: Value | undefined, schema: Json | undefined, receiver: string, span: Span): void =>
      new ArgumentChecker(this.#checker, this.problems, receiver, around).check(
        given ?? { kind: 'map', entries: {}, span },
        schema,
        '"with"',
      );

    for (const input of this.types.schemaInputsOf(state))
      checkGivenSchema(argumentOf(this.playbook, 'with' in work ? work.with : undefined, input), input, this.problems);
    if (work.kind === 'do') {
      const { name, span } = work.action;
      const action = this.registry.actions.get(name);
      if (!action) this.#unknownAction(name, span);
      if (action && work.with) refuseSplicing(work.with, action.literalInputs ?? [], this.problems);
      pass(work.with, action?.input as Json | undefined, name, span);
    }
    if (work.kind === 'call') {
      const callee = calleeOf(this.playbook, state);
      pass(work.with, callee?.inputSchema, work.playbook.name, work.playbook.span);
      this.#checkPolicy(work.policy, callee, around);
      this.#expect(work.in, 'text', 'in', around);
    }
    if (work.kind === 'table') {
      const { name, span } = work.table;
      const table = this.playbook.tables.get(name);
      if (!table) this.problems.unknown(span, 'table', name, this.playbook.tables.keys());
      this.#checker.used.add(`tables.${name}`);
      this.#expect(work.item, 'map', 'item', entering);
      const { item = ANY } = around.names;
      if (state.each && isKnown(item) && item.kind !== 'map') {
        const message = `A table classifies maps, not ${wordsFor(item)}.`;
        this.problems.error(
          state.each.list.span,
          'wrong-type',
          message,
          "Wrap each item, as in list.map(x, {'name': x}).",
        );
      }
      if (!work.matchesAll) this.#checkTable(table ?? [], around);
      else
        table?.reduce((seen, rule) => {
          this.#checkTable([rule], seen);
          return naming(seen, { item: this.types.afterRule(rule, seen) });
        }, around);
    }
    if (work.kind === 'approve' || work.kind === 'ask') this.#checker.value(work.question, around);
  }

  #unknownAction(name: string, span: Span): void {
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
      this.#expect(given, 'map', 'policy', around);
      return;
    }
    const defaults = policyForCallers(callee);
    for (const [key, entry] of Object.entries(given.entries)) {
      const schema = callee.schema.policy.get(key);
      if (schema) {
        this.#declared.policyFor(callee, key, schema, entry, around);
        continue;
      }
      const known = own(defaults, key);
      const kind = known === undefined ? undefined : typeOfPolicy(known).kind;
      this.#expect(entry, kind ?? 'any', key, around);
      if (!kind)
        this.problems.error(
          entry.keySpan ?? entry.span,
          'unknown-policy',
          `${callee.name} has no policy "${key}".`,
          suggest(key, Object.keys(defaults)),
        );
    }
  }

  #checkTable(rules: readonly TableRule[], around: Surroundings): void {
    for (const [index, { tried, fired }] of this.#checker.presence.throughRules(rules).entries()) {
      const { when, then, append } = rules[index] as TableRule;
      this.#checker.condition(when, knowing(around, tried));
      for (const value of Object.values({ ...then, ...append })) this.#checker.value(value, knowing(around, fired));
    }
  }

  #checkEffects({ set, append, say }: Effects, around: Surroundings): void {
    for (const { when, text } of say ?? []) {
      this.#checker.condition(when, around);
      this.#checker.value(text, knowing(around, this.#checker.presence.after(when, true)));
    }
    for (const [name, value] of Object.entries(append)) {
      const type = this.#checker.value(value, around);
      this.#declared.appended(name, value, type.kind === 'list', around);
      const first = own(this.types.firstValues, name);
      if (!first) this.#unknownVar(name, value);
      else if (isKnown(first) && first.kind !== 'list') {
        const message = `"append" adds to a list, and vars.${name} is ${wordsFor(first)}.`;
        this.problems.error(value.keySpan ?? value.span, 'wrong-type', message, 'Use "set".');
      }
    }
    for (const [name, value] of Object.entries(set)) {
      const first = own(this.types.firstValues, name);
      const schema = this.playbook.schema.vars.get(name);
      const keepsKind = first && isKnown(first) && (!schema || typeOfSchema(schema).kind === first.kind);
      if (this.#expect(value, keepsKind ? first.kind : 'any', `vars.${name}`, around))
        this.#declared.stored(name, value, around);
      const lacking =
        first?.kind === 'map' &&
        value.kind === 'map' &&
        Object.keys(first.fields).find((key) => !(key in value.entries));
      if (lacking) {
        const hint = `"set" replaces the whole map. Give "${lacking}" too, or write \${{ merge(vars.${name}, {...}) }}.`;
        this.problems.warn(
          value.keySpan ?? value.span,
          'dropped-field',
          `This drops "${lacking}" from vars.${name}.`,
          hint,
        );
      }
      if (!first) this.#unknownVar(name, value);
    }
  }

  #unknownVar(name: string, value: Value): void {
    const guess = suggest(name, Object.keys(this.playbook.vars));
    const hint = guess.startsWith('Did') ? guess : 'Give it a first value under "vars".';
    this.problems.error(value.keySpan ?? value.span, 'unknown-var', `There is no var "${name}".`, hint);
  }

  #expect(value: Value | undefined, kind: ValueType['kind'], key: string, around: Surroundings): boolean {
    if (!value) return true;
    const type = this.#checker.value(value, around);
    if (kind === 'any' || !isKnown(type) || type.kind === kind) return true;
    const hint =
      value.kind === 'literal' || value.kind === 'text'
        ? 'Only a value that is one whole ${{ }} is computed and keeps its type. Over several lines, start it with >-.'
        : 'Correct the value.';
    this.problems.error(
      value.span,
      'wrong-type',
      `"${key}" must be ${wordsFor({ kind })}, not ${wordsFor(type)}.`,
      hint,
    );
    return false;
  }
}
