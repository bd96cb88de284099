import type { Registry } from '../actions/registry.js';
import { mapValues, own } from '../data/json.js';
import type { Value } from '../expressions/value.js';
import { UNMERGED } from '../playbook/isolation.js';
import { namedStatesOf } from '../playbook/outline.js';
import {
  calleeOf,
  type Entries,
  type Input,
  type Job,
  jobsOf,
  type Playbook,
  type State,
  type TableRule,
} from '../playbook/playbook.js';
import { defaultPolicy } from '../playbook/policy.js';
import { child, locatedText } from '../source/located.js';
import type { Borrowing } from '../types/schema-notes.js';
import { holding, partAt, restsOn, typesOfPolicy, withoutOpenFields } from './declared-types.js';
import { argumentOf, inputPassedAs, typeMeeting, withGivenSchemas } from './given-schema.js';
import { naming, type Surroundings } from './surroundings.js';
import { TypeChecker } from './type-checker.js';
import * as types from './value-type.js';
import {
  ANY,
  BOOL,
  declaredMap,
  listOf,
  NEVER,
  NUMBER,
  TEXT,
  typeOfSchema,
  union,
  type ValueType,
} from './value-type.js';

const RUN = declaredMap({
  id: TEXT,
  now: TEXT,
  dry_run: BOOL,
  agent: TEXT,
  attended: BOOL,
  finishing: BOOL,
  overridden: BOOL,
  spent: declaredMap({ usd: NUMBER, seconds: NUMBER, agent_calls: NUMBER }),
});
const TRY = { attempt: NUMBER, feedback: TEXT };
const MOST_PASSES = 8;

/** The types of a playbook's facts: its vars from all that is stored in them, and its steps from what they do. */
export class PlaybookTypes {
  /** What the first values of vars can read. */
  readonly atStart: Surroundings;
  readonly inStates: Surroundings;
  readonly firstValues: Readonly<Record<string, ValueType>>;
  /** What a caller gets. */
  readonly callResult: ValueType;
  /** What its types ask of other playbooks' outputs that is not there, and the outputs that are. */
  readonly missingParts: (Borrowing & { readonly fields: readonly string[] })[] = [];
  readonly #typeOf = types.schemaReader((borrowing) => this.#borrow(borrowing));
  readonly #declaredVars: Readonly<Record<string, ValueType>>;
  readonly #vars: Record<string, ValueType>;
  readonly #steps: Record<string, ValueType> = {};
  readonly #quiet: TypeChecker;
  #passedOn?: string[];

  constructor(
    private readonly playbook: Playbook,
    private readonly registry: Registry,
    private readonly typesOfCallee: (callee: Playbook) => PlaybookTypes,
    /** Leaves declared types out, so that to declare one does not change how a scenario's answers are filled out. */
    private readonly onlyInfers = false,
  ) {
    this.#quiet = new TypeChecker(playbook);
    const typeOfInput = ({ schema }: Input): ValueType =>
      onlyInfers ? withoutOpenFields(typeOfSchema(schema)) : this.#typeOf(schema);
    const inputs = declaredMap(mapValues(Object.fromEntries(playbook.inputs), typeOfInput));
    const policy = declaredMap(
      onlyInfers ? mapValues(defaultPolicy(playbook), types.typeOfPolicy) : typesOfPolicy(playbook),
    );
    this.atStart = { names: { inputs, policy, run: RUN }, present: [] };
    this.firstValues = mapValues(playbook.vars, (value) => this.#quiet.value(value, this.atStart));
    this.#declaredVars = onlyInfers ? {} : mapValues(Object.fromEntries(playbook.schema.vars), this.#typeOf);
    this.#vars = mapValues(this.firstValues, (first, name) => {
      const declared = own(this.#declaredVars, name);
      return declared ? holding(declared, first) : first;
    });
    for (const { name } of playbook.states.values()) this.#steps[name] = NEVER;
    this.inStates = naming(this.atStart, {
      vars: declaredMap(this.#vars),
      steps: declaredMap(this.#steps),
      error: types.FAILURE,
    });
    this.#infer();
    this.callResult = this.#typeOfCall();
  }

  /** What the `with` of a state or a branch can read. */
  beforeWork(job: Job, around = this.inStates): Surroundings {
    const forItem = this.forItem(job, around);
    return job.retry ? naming(forItem, { retry: declaredMap(TRY) }) : forItem;
  }

  /** The same, outside any one try. */
  forItem({ each, work }: Job, around: Surroundings): Surroundings {
    if (each) return naming(around, { item: types.itemTypeOf(this.#quiet.value(each.list, around)) });
    return work.kind === 'table'
      ? naming(around, { item: work.item ? this.#quiet.value(work.item, this.inStates) : ANY })
      : around;
  }

  /** What its `set`, `say` and rules can read. */
  afterWork({ name, work, each, retry }: State, around = this.inStates): Surroundings {
    if (work.kind === 'decide' || (work.kind === 'outcome' && !work.last)) return around;
    const tries = retry && !each && { retry: declaredMap({ ...TRY, spent: BOOL }) };
    return naming(around, { result: this.#steps[name] ?? ANY, ...tries });
  }

  /** The result for one item, or the whole result when there is no `each`. */
  resultOf(state: Job): ValueType {
    const { work } = state;
    switch (work.kind) {
      case 'do':
        return this.#resultOfAction(work.action.name, work.with);
      case 'call': {
        const callee = calleeOf(this.playbook, state);
        if (!callee) return ANY;
        const result = work.isolate
          ? this.typesOfCallee(callee).#typeOfCall(true)
          : this.typesOfCallee(callee).callResult;
        return withGivenSchemas(result, (input) => argumentOf(this.playbook, work.with, input));
      }
      case 'table': {
        const around = this.beforeWork(state);
        const [rules, item] = [this.playbook.tables.get(work.table.name), around.names.item ?? ANY];
        if (!rules) return ANY;
        if (work.matchesAll)
          return rules.reduce((seen, rule) => this.afterRule(rule, naming(around, { item: seen })), item);
        return types.merged(item, rules.map((rule) => this.#changesOf(rule, around)).reduce(union, NEVER));
      }
      case 'steps':
      case 'outcome':
        return work.last ? (this.#steps[work.last] ?? ANY) : types.NULL;
      case 'approve':
        return declaredMap({ approved: BOOL });
      case 'ask':
        return declaredMap({ answer: TEXT });
      case 'branches':
        return declaredMap(
          Object.fromEntries(work.branches.map((branch) => [branch.name, this.#wholeResultOf(branch)])),
        );
      default:
        return types.NULL;
    }
  }

  #wholeResultOf(job: Job): ValueType {
    return job.each ? listOf(this.resultOf(job)) : this.resultOf(job);
  }

  /** The item that the next rule sees, in a table that applies every rule that holds. */
  afterRule(rule: TableRule, around: Surroundings): ValueType {
    const { item = ANY } = around.names;
    const changed = types.merged(item, this.#changesOf(rule, around));
    return rule.when ? union(item, changed) : changed;
  }

  #changesOf({ then, append }: TableRule, around: Surroundings): ValueType {
    const { item } = around.names;
    const fields = mapValues(this.#stored(then, append, around), (type, name) => {
      const earlier = name in append && item?.kind === 'map' ? own(item.fields, name) : undefined;
      return earlier ? union(earlier, type) : type;
    });
    return { kind: 'map', fields };
  }

  #stored(set: Entries, append: Entries, around: Surroundings): Record<string, ValueType> {
    return {
      ...mapValues(set, (value) => this.#quiet.value(value, around)),
      ...mapValues(append, (value) => types.appended(this.#quiet.value(value, around))),
    };
  }

  /** The inputs of a state's action or called playbook that are JSON Schemas. */
  schemaInputsOf(job: Job): string[] {
    const { work } = job;
    if (work.kind === 'do') return Object.values(this.registry.actions.get(work.action.name)?.shapedBy ?? {});
    const callee = calleeOf(this.playbook, job);
    return callee ? this.typesOfCallee(callee).#schemaInputs() : [];
  }

  /** Its own inputs that it passes on as such. */
  #schemaInputs(): string[] {
    this.#passedOn ??= [...this.playbook.states.values()]
      .flatMap(jobsOf)
      .flatMap((job) =>
        this.schemaInputsOf(job).flatMap(
          (input) =>
            inputPassedAs(argumentOf(this.playbook, 'with' in job.work ? job.work.with : undefined, input)) ?? [],
        ),
      );
    return this.#passedOn;
  }

  #resultOfAction(name: string, given: Value | undefined): ValueType {
    const action = this.registry.actions.get(name);
    const result = typeOfSchema(action?.output);
    if (!action?.shapedBy || result.kind !== 'map' || this.onlyInfers) return result;
    const shaped = mapValues(action.shapedBy, (input) => typeMeeting(argumentOf(this.playbook, given, input)));
    return { ...result, fields: { ...result.fields, ...shaped } };
  }

  /** In a circle only what is declared is known, so that no type depends on where the check began. */
  #borrow(borrowing: Borrowing): ValueType {
    const owner = this.playbook.consulted.get(borrowing.playbook);
    const outputs =
      owner && !restsOn(owner, this.playbook)
        ? partAt(this.typesOfCallee(owner).callResult, ['outputs'])
        : typeOfSchema(owner?.schema.outputs ?? { type: 'object' });
    const part = partAt(outputs, borrowing.path);
    if (!part)
      this.missingParts.push({ ...borrowing, fields: Object.keys(outputs?.kind === 'map' ? outputs.fields : {}) });
    return part ?? ANY;
  }

  /** Vars and steps depend on each other, so their types are widened until a pass changes none. */
  #infer(): void {
    const storeAll = (): void => {
      for (const state of this.playbook.states.values()) {
        if (isComputed(state) || this.#steps[state.name] === NEVER) {
          this.#steps[state.name] = this.#wholeResultOf(state);
        }
        const around = this.afterWork(state);
        const stored = [state, ...state.rules].map(({ set, append }) => this.#stored(set, append, around));
        for (const [name, type] of stored.flatMap((fields) => Object.entries(fields))) {
          const known = own(this.#vars, name);
          if (!known) continue;
          this.#vars[name] = own(this.#declaredVars, name)
            ? holding(known, type)
            : widened(known, type, this.firstValues[name] ?? ANY);
        }
      }
    };
    const tables = [...this.playbook.states.values()].filter(isComputed);
    let before = '';
    for (let pass = 0; pass < MOST_PASSES; pass += 1) {
      storeAll();
      const after = JSON.stringify([this.#vars, tables.map(({ name }) => this.#steps[name])]);
      if (after === before) return;
      before = after;
    }
    for (const name of Object.keys(this.#vars)) this.#vars[name] = own(this.#declaredVars, name) ?? ANY;
    storeAll();
  }

  #typeOfCall(isIsolated = false): ValueType {
    const endings = [...this.playbook.states.values()].flatMap((state) =>
      state.work.kind === 'outcome' ? [{ ...state.work, around: this.afterWork(state) }] : [],
    );
    const outputs = endings.map((ending) =>
      ending.outputs ? this.#quiet.value(ending.outputs, ending.around) : declaredMap({}),
    );
    // Callers are written for the original of a copy, which may have gained outcomes and outputs since.
    const { original } = this.playbook;
    const later = [...namedStatesOf(original).values()].flatMap((state) => locatedText(child(state, 'outcome')) ?? []);
    const outcomes = new Set([...endings.map(({ outcome }) => outcome), ...later, ...(isIsolated ? [UNMERGED] : [])]);
    const inferred = outputs.reduce(union, original ? { kind: 'map', fields: {} } : NEVER);
    const declared = this.onlyInfers ? undefined : this.playbook.schema.outputs;
    const given = declared ? holding(this.#typeOf(declared), inferred) : inferred;
    return declaredMap({
      outcome: { kind: 'text', values: [...outcomes], declared: true },
      outputs: isIsolated ? types.merged(given, declaredMap({ worktree: ANY })) : given,
      message: types.TEXT,
    });
  }
}

/** Whether its result depends on the types of other facts. */
function isComputed({ work }: State): boolean {
  return work.kind === 'table' || 'last' in work;
}

/** A value of another kind than the first is reported where it is stored, and must not hide later mistakes with the var. */
function widened(known: ValueType, stored: ValueType, first: ValueType): ValueType {
  return types.isKnown(first) && types.isKnown(stored) && first.kind !== stored.kind ? known : union(known, stored);
}
