import type { Action } from '../actions/define.js';
import type { Json, JsonMap } from '../data/json.js';
import { type ErrorDetails, FixbookError } from '../errors/fixbook-error.js';
import type { Scope } from '../expressions/scope.js';
import type { PolicyOverrides } from '../playbook/outside-policy.js';
import type { Verdict } from '../rules/trace.js';
import type { Spent } from '../run/budget.js';

/** One visit to a state, or one of its items, branches or tries. */
export interface Step {
  /**
   * `7` is the seventh visit, `7/2` the second inside its call, `7[0]` its first item, `7[lint]` a branch and `7[#2]`
   * its second try. The same on every replay.
   */
  readonly key: string;
  readonly playbook: string;
  readonly state: string;
}

/** As the run's own playbook would name it. */
export const stateNameOf = ({ key, playbook, state }: Step): string =>
  key.includes('/') ? `${playbook}/${state}` : state;

export interface ActionCall extends Step {
  readonly name: string;
  readonly action: Action;
  readonly input: JsonMap;
  /** The folder to work in: absolute, or from the project's root. */
  readonly directory: string;
}

/** The facts that hold for the whole of a run. */
export interface RunFacts {
  readonly id: string;
  readonly dry_run: boolean;
  readonly agent: string | null;
  readonly attended: boolean;
  /** The whole run is as a call with `isolate`. */
  readonly isolated?: boolean;
  /** A scenario can have every playbook behave as if it were overridden. */
  readonly overridden?: boolean;
}

/** The facts that change by themselves. They are recorded with each decision, so that a replay sees the same. */
export interface Clock {
  readonly now: string;
  readonly spent: Spent;
}

/** What `resume` can change while a run is under way. */
export interface Terms {
  readonly policy: PolicyOverrides;
  readonly finishing: boolean;
}

/** A pause may lie between the beginning of a step's work and the decision that follows it. */
export type Moment = 'begin' | 'decide';

export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export const failureFacts = ({ code, message, hint }: FixbookError): Failure => ({ code, message, hint: hint ?? '' });

/** A try that did not do, and why, cut if long. */
export interface Retried {
  readonly key: string;
  readonly attempt: number;
  readonly feedback: string;
}

/** How many items a table's rule took, and why it took the first. */
export interface Tally {
  readonly rule: string;
  count: number;
  readonly tried: readonly Verdict[];
}

/** What a visit to a state came to. */
export interface StepDecision extends Step {
  readonly clock: Clock;
  readonly tried: readonly Verdict[];
  /** The rule that fired. There is none in an outcome or after a failure. */
  readonly rule?: string;
  readonly to?: string;
  readonly outcome?: string;
  readonly error?: Failure;
  readonly table?: { readonly name: string; readonly tallies: readonly Tally[] };
  readonly retried?: readonly Retried[];
  /** The vars that changed, with long values cut. */
  readonly set?: JsonMap;
  readonly said?: readonly string[];
  /** The playbook's `progress` values, when one has changed. */
  readonly progress?: JsonMap;
}

export interface CallResult extends JsonMap {
  outcome: string;
  outputs: JsonMap;
  message: string;
}

/**
 * All that the machine asks of the outside. Real runs, dry runs, scenarios and replays differ only in this.
 * A `FixbookError` is the step's failure; anything else that is thrown stops the run where it stands.
 */
export interface World {
  perform(call: ActionCall): Promise<Json>;
  approve(step: Step, question: string): Promise<boolean>;
  ask(step: Step, question: string): Promise<string>;
  clock(key: string): Clock;
  /** The same object for as long as they do not change. The key of the run itself is ''. */
  terms(key: string, moment: Moment): Terms;
  /** `scope` is what the state's rules could read. */
  decided(decision: StepDecision, scope: Scope): void;
  arrive?(step: Step): void;
  /** A dry run has begun to make results up, so that to try again would show nothing. */
  readonly isAssuming?: boolean;
  /** A result to use in place of running the called playbook. */
  answerCall?(step: Step, playbook: string, inputs: JsonMap): CallResult | undefined;
}

/** Stops the run with no `on_error` and no `finally`, since no further step could be trusted or recorded. */
export class Halt extends Error {
  readonly reason: FixbookError;

  constructor(code: string, message: string, details: ErrorDetails) {
    super(message);
    this.reason = new FixbookError(code, message, details);
  }
}
