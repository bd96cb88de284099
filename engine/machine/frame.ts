import { isAbsolute, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { createActor, toPromise } from 'xstate';
import type { Registry } from '../actions/registry.js';
import type { JsonMap } from '../data/json.js';
import { errorAt } from '../errors/broken-file.js';
import { renderEntries } from '../expressions/render.js';
import { writtenName } from '../playbook/made-up-names.js';
import type { Playbook, State } from '../playbook/playbook.js';
import { namesOf, type Point } from '../playbook/points.js';
import { effectivePolicy } from '../playbook/policy.js';
import { decide } from '../rules/decide.js';
import { describeLeaf, leavesOf } from '../rules/trace.js';
import { compileMachine, type Ending, type Memory, type Visit } from './compile-machine.js';
import { type Position, runIsolated } from './isolate.js';
import { PlaybookScope } from './playbook-scope.js';
import { type Clock, Halt, type RunFacts, type Terms, type World } from './world.js';

export const MAX_STEPS = 1_000_000;
/** A loop of instant steps would otherwise starve timers and signal handlers. */
const STEPS_PER_TURN = 100;

/** What every playbook of one run shares. */
export interface Execution {
  readonly world: World;
  readonly registry: Registry;
  readonly run: RunFacts;
  readonly maxSteps: number;
  /** Given, since a visit to a state may in turn make a frame. */
  readonly visit: (frame: Frame, state: State, memory: Memory) => Promise<Visit>;
}

export interface Caller {
  readonly frame: Frame;
  readonly scope: PlaybookScope;
  /** The call's `policy`, which is worked out again when the terms change. */
  readonly policy: (scope: PlaybookScope) => JsonMap;
}

/** One run of one playbook: the top one, or a called one. */
export class Frame {
  readonly directory: string;
  readonly keyPrefix: string;
  /** The `progress` values last reported, as JSON. */
  shownProgress = '{}';
  readonly #policies = new Map<Terms, JsonMap>();
  readonly #key: string;
  readonly #counter: { steps: number };
  /** By folder. */
  readonly #turns: Map<string, LimitFunction>;

  constructor(
    readonly playbook: Playbook,
    readonly inputs: JsonMap,
    readonly execution: Execution,
    { key, directory }: Position,
    private readonly caller?: Caller,
  ) {
    this.directory = directory;
    this.#key = key;
    this.keyPrefix = key && `${key}/`;
    this.#turns = caller ? caller.frame.#turns : new Map();
    this.#counter = caller ? caller.frame.#counter : { steps: 0 };
  }

  get firstPolicy(): JsonMap {
    return this.#policyUnder(this.execution.world.terms(this.#key, 'begin'));
  }

  async run(clock: Clock): Promise<Ending> {
    const blank: Memory = { visits: 0, clock, vars: {}, steps: {} };
    const terms = this.execution.world.terms(this.#key, 'begin');
    const memory = { ...blank, vars: renderEntries(this.playbook.vars, this.scopeOf(blank, terms)) };
    const visit = this.execution.visit.bind(null, this);
    const actor = createActor(compileMachine(this.playbook), { input: { memory, visit } });
    const finished: Promise<Memory> = toPromise(actor);
    actor.start();
    const { failure, ending } = await finished;
    if (failure || !ending) throw failure;
    return ending;
  }

  callee(playbook: Playbook, inputs: JsonMap, position: Position, caller: Omit<Caller, 'frame'>): Frame {
    return new Frame(playbook, inputs, this.execution, position, { ...caller, frame: this });
  }

  /** Runs a frame in a private copy of the position's folder. */
  isolate({ key, directory }: Position, frameAt: (position: Position) => Frame, clock: Clock): Promise<Ending> {
    const inTurn = this.#turns.get(directory) ?? pLimit(1);
    this.#turns.set(directory, inTurn);
    return runIsolated({
      owner: this.playbook,
      key,
      directory,
      clock,
      inTurn,
      part: (playbook, inputs, position) => new Frame(playbook, inputs, this.execution, position),
      main: (copy) => frameAt({ key, directory: isAbsolute(copy) ? copy : join(directory, copy) }),
    });
  }

  scopeOf({ vars, steps, error, clock }: Memory, terms: Terms): PlaybookScope {
    const { id, dry_run, agent, attended } = this.execution.run;
    const { finishing } = terms;
    const overridden = this.playbook.bases.length > 0 || this.execution.run.overridden === true;
    const run = { id, dry_run, agent, attended, finishing, overridden, now: clock.now, spent: clock.spent };
    const facts = { inputs: this.inputs, policy: this.#policyUnder(terms), vars, steps, run };
    const scope = new PlaybookScope(this.playbook, terms, facts);
    return error ? scope.with({ error }) : scope;
  }

  /** One of this frame's scopes, as it is under terms that may have changed since it was made. */
  under(terms: Terms, scope: PlaybookScope): PlaybookScope {
    if (terms === scope.terms) return scope;
    const run = { ...(scope.fact('run') as JsonMap), finishing: terms.finishing };
    return scope.with({ policy: this.#policyUnder(terms), run }, terms);
  }

  #policyUnder(terms: Terms): JsonMap {
    const { playbook, caller } = this;
    const policy =
      this.#policies.get(terms) ??
      effectivePolicy(playbook, terms.policy, caller?.policy(caller.frame.under(terms, caller.scope)));
    this.#policies.set(terms, policy);
    return policy;
  }

  async countStep(state: string): Promise<void> {
    const steps = ++this.#counter.steps;
    if (steps % STEPS_PER_TURN === 0) await nextTurn();
    if (steps <= this.execution.maxSteps) return;
    const message = `${this.playbook.name} was still going after ${this.execution.maxSteps} steps, last in "${writtenName(state)}".`;
    throw new Halt('too-many-steps', message, { hint: 'Give that loop a rule that ends it.' });
  }

  /** Checks the `assert` invariants that guard this point, in this playbook and in those that called it. */
  async reach(point: Point, scope: PlaybookScope, isOwn = true): Promise<void> {
    for (const { name, span, before, assert } of this.playbook.invariants) {
      const guarded = assert && before.find((reference) => namesOf(point, isOwn).includes(reference.name));
      if (!guarded) continue;
      const { rule, tried } = await decide([{ name, when: assert }], this.playbook.conditions, scope);
      if (rule) continue;
      const facts = leavesOf(tried[0]?.when).map(describeLeaf).join('; ');
      const message = `The invariant "${name}" does not hold before ${guarded.name}: ${facts}.`;
      const hint = 'Correct the rules that lead here, or waive the invariant in an override.';
      throw errorAt(span, 'invariant-violated', message, hint);
    }
    await this.caller?.frame.reach(point, this.caller.frame.under(scope.terms, this.caller.scope), false);
  }
}
