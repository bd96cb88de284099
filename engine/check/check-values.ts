import type { Registry } from '../actions/registry.js';
import type { Problems, Span } from '../errors/problem.js';
import { branchesOf, type Job, type Playbook, type Retry, type Rule, type State } from '../playbook/playbook.js';
import { isInside, namesOf } from '../playbook/points.js';
import { DeclaredCheck } from './check-declared.js';
import { EffectsCheck } from './check-effects.js';
import { WorkCheck } from './check-work.js';
import type { PlaybookTypes } from './playbook-types.js';
import { knowing, naming, type Observer, type Surroundings } from './surroundings.js';
import { TypeChecker } from './type-checker.js';
import { ANY, type ValueType } from './value-type.js';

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
  readonly #work: WorkCheck;
  readonly #effects: EffectsCheck;

  constructor(
    private readonly playbook: Playbook,
    registry: Registry,
    private readonly types: PlaybookTypes,
    problems: Problems,
  ) {
    this.#checker = new TypeChecker(playbook, (span, { code, message, hint, isWarning }) =>
      isWarning ? problems.warn(span(), code, message, hint) : problems.error(span(), code, message, hint),
    );
    this.#declared = new DeclaredCheck(this.#checker, problems);
    this.#work = new WorkCheck(this.#checker, this.#declared, types, registry, problems);
    this.#effects = new EffectsCheck(this.#checker, this.#declared, types, problems);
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
      if (!this.#checker.used.has(`tables.${name}`)) this.#work.table(rules, anywhere);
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
    this.#effects.check(state, leaving);
    if (work.kind === 'outcome') {
      if (this.#declared.shaped(work.outputs, 'map', 'outputs', leaving))
        this.#declared.outputs(work.outputs ?? { kind: 'map', entries: {}, span: state.span }, leaving);
      this.#declared.shaped(work.document, 'any', 'document', leaving);
    }
    for (const [index, { tried, fired }] of this.#checker.presence.throughRules(rules).entries()) {
      const rule = rules[index] as Rule;
      this.#checker.condition(rule.when, knowing(leaving, tried));
      this.#checkAssertions(
        (name) => namesOf({ ...point, rule: rule.name }, true).includes(name),
        knowing(leaving, fired),
      );
      this.#effects.check(rule, knowing(leaving, fired));
    }
  }

  #checkJob(job: Job, entering: Surroundings): void {
    const { each, retry, work } = job;
    const [forItem, working] = [this.types.forItem(job, entering), this.types.beforeWork(job, entering)];
    this.#declared.shaped(each?.list, 'list', 'each', entering);
    this.#declared.shaped(each?.parallel, 'number', 'parallel', entering);
    this.#work.check(job, entering, working);
    if (work.kind !== 'branches') this.#checkAssertions((name) => isInside(this.playbook, job, name), working);
    if (each?.until) this.#checker.condition(each.until, naming(forItem, { result: this.types.resultOf(job) }));
    this.#declared.shaped(retry?.times, 'number', 'times', forItem);
    if (retry) this.#checkRetry(retry, working, this.types.resultOf(job));
  }

  #checkRetry({ until, feedback, errors }: Retry, working: Surroundings, result: ValueType): void {
    this.#checker.condition(errors, knowing(working, ['error']));
    const judging = naming(working, { result });
    this.#checker.condition(until, judging);
    const turnedDown = until ? knowing(judging, this.#checker.presence.after(until, false)) : judging;
    this.#declared.shaped(feedback, 'text', 'feedback', turnedDown);
  }
}
