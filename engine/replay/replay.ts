import type { Registry } from '../actions/registry.js';
import type { Json, JsonMap } from '../data/json.js';
import { valueAt } from '../data/json-path.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { sameValue } from '../expressions/operators.js';
import type { Scope } from '../expressions/scope.js';
import type { History } from '../journal/history.js';
import { type PolicyAfter, Timeline, visitOf } from '../journal/timeline.js';
import type { Ending } from '../machine/compile-machine.js';
import { execute } from '../machine/execute.js';
import { MAX_STEPS } from '../machine/frame.js';
import {
  type ActionCall,
  type Clock,
  Halt,
  type Moment,
  type Step,
  type StepDecision,
  type Terms,
  type World,
} from '../machine/world.js';
import { placeOf } from '../playbook/made-up-names.js';
import type { Playbook } from '../playbook/playbook.js';
import { validated } from '../schema/validate.js';

export interface Difference {
  /** What the run did at this step. Nothing when it had no such step. */
  readonly recorded: StepDecision | undefined;
  /** What is decided now. Nothing when the step now does other work, whose result no one knows. */
  readonly replayed: StepDecision | undefined;
  readonly step: Step;
  readonly reason: string;
}

export interface ChangedInput extends Step {
  readonly action: string;
  readonly keys: readonly string[];
}

export interface Replay {
  /** How many decisions came out the same. */
  readonly same: number;
  readonly difference?: Difference;
  /** Actions that would now be given something else, so that their recorded results are an assumption. */
  readonly changedInputs: readonly ChangedInput[];
  /** Nothing when the recording stops short of an outcome, or at a difference. */
  readonly ending?: Ending;
}

export interface ReplayOptions {
  readonly playbook: Playbook;
  readonly registry: Registry;
  /** In place of the policy that was recorded. */
  readonly policy?: PolicyAfter;
  readonly onDecision?: (decision: StepDecision, scope: Scope) => void;
}

class Stop extends Error {
  constructor(readonly difference?: Difference) {
    super('The replay has gone as far as it can.');
  }
}

/** Feeds a journal to a playbook, with no effects, up to the first decision that differs. */
export async function replay(
  history: History,
  { playbook, registry, policy, onDecision }: ReplayOptions,
): Promise<Replay> {
  const { run } = history;
  const inputs = validated(
    playbook.inputSchema,
    history.start.inputs,
    'bad-input',
    `${playbook.name} cannot take the inputs of run ${run.id}`,
  );
  const world = new RecordedWorld(history, new Timeline(history.records, policy), onDecision);
  const execution = { world, registry, run, maxSteps: MAX_STEPS };
  const rest = await execute(playbook, inputs, execution, history.firstClock).then(
    (ending) => ({ ending }),
    (error: unknown) => {
      if (error instanceof Stop) return { difference: error.difference };
      const failure = error instanceof Halt ? error.reason : error;
      if (!(failure instanceof FixbookError) || world.same === 0) throw failure;
      return { ending: { outcome: 'error', exit: 2, message: failure.message, outputs: {} } };
    },
  );
  return { same: world.same, changedInputs: world.changedInputs, ...rest };
}

class RecordedWorld implements World {
  readonly changedInputs: ChangedInput[] = [];
  same = 0;

  constructor(
    private readonly history: History,
    private readonly timeline: Timeline,
    private readonly onDecision: ReplayOptions['onDecision'],
  ) {}

  arrive(step: Step): void {
    const recorded = this.history.steps.get(step.key)?.decision;
    if (recorded && recorded.state !== step.state)
      throw this.#otherWork(
        step,
        `It now starts at ${placeOf(step.state)}, and started at ${placeOf(recorded.state)}.`,
      );
  }

  clock(key: string): Clock {
    return this.history.steps.get(key)?.decision?.clock ?? this.history.firstClock;
  }

  terms(key: string, moment: Moment): Terms {
    return this.timeline.at(key, moment);
  }

  async perform({ key, playbook, state, name, action, input }: ActionCall): Promise<Json> {
    const step = { key, playbook, state };
    const { intent, result } = this.history.steps.get(key) ?? {};
    if (intent?.action !== name)
      throw this.#otherWork(step, `It would now perform ${name}, which the run did not do here.`);
    if (!result) throw new Stop();
    // An input that the action has gained since is no change while it has its default.
    const keys = changedKeys(intent.input, input).filter(
      (name) =>
        name in intent.input || !sameValue(input[name], valueAt(action.input as Json, 'properties', name, 'default')),
    );
    if (keys.length > 0) this.changedInputs.push({ ...step, action: name, keys });
    if (result.error) throw new FixbookError(result.error.code, result.error.message, result.error);
    return result.result ?? null;
  }

  async approve(step: Step): Promise<boolean> {
    const { question, approved } = this.history.steps.get(step.key) ?? {};
    if (approved !== undefined) return approved;
    throw question && !question.in_words
      ? new Stop()
      : this.#otherWork(step, 'It would now ask for approval, which the run did not do here.');
  }

  async ask(step: Step): Promise<string> {
    const { question, answer } = this.history.steps.get(step.key) ?? {};
    if (answer !== undefined) return answer;
    throw question?.in_words
      ? new Stop()
      : this.#otherWork(step, 'It would now ask a question, which the run did not do here.');
  }

  decided(replayed: StepDecision, scope: Scope): void {
    const { key, playbook, state } = replayed;
    const recorded = this.history.steps.get(key)?.decision;
    if (!recorded && !this.#hasEnded) throw new Stop();
    const reason = recorded ? reasonOf(recorded, replayed) : 'The run had no such step.';
    if (reason) throw new Stop({ recorded, replayed, step: { key, playbook, state }, reason });
    this.same += 1;
    this.onDecision?.(replayed, scope);
  }

  get #hasEnded(): boolean {
    return this.history.records.some(({ type }) => type === 'end');
  }

  /** Past the end of an unfinished recording there is nothing to differ from. */
  #otherWork(step: Step, reason: string): Stop {
    const recorded = this.history.steps.get(visitOf(step.key))?.decision;
    return new Stop(recorded || this.#hasEnded ? { recorded, replayed: undefined, step, reason } : undefined);
  }
}

function changedKeys(before: JsonMap, after: JsonMap): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (key) => !sameValue(before[key], after[key]),
  );
}

function reasonOf(recorded: StepDecision, replayed: StepDecision): string | undefined {
  const classes = ({ table }: StepDecision): string =>
    table?.tallies.map(({ rule, count }) => `${count} ${rule}`).join(', ') || 'nothing';
  const move = ({ rule, to, outcome, error }: StepDecision): string =>
    outcome
      ? `end in "${outcome}"`
      : error
        ? `fail${to ? ` and go to ${placeOf(to)}` : ''}`
        : `go to ${placeOf(to ?? '')} by the rule "${rule}"`;
  if (classes(recorded) !== classes(replayed))
    return `Its table now finds ${classes(replayed)}, and found ${classes(recorded)}.`;
  const [before, now] = [recorded, replayed].map(({ retried = [] }) => retried.length);
  if (before !== now) return `It now turns down ${now} of its tries, and turned down ${before}.`;
  return move(recorded) === move(replayed) ? undefined : `It would now ${move(replayed)}, and not ${move(recorded)}.`;
}
