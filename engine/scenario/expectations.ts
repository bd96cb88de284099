import { preview } from '../data/cut-text.js';
import { type Problem, problemAt, type Span } from '../errors/problem.js';
import { referencesIn } from '../playbook/build-state.js';
import type { Playbook } from '../playbook/playbook.js';
import { namesOf } from '../playbook/points.js';
import { child, entriesOf, keySpanOf, type Located, toJson } from '../source/located.js';
import { differenceOf } from './difference.js';
import type { Scenario } from './scenario.js';
import type { SimulatedStep } from './scripted-world.js';
import type { Simulation } from './simulate.js';
import { turningPoint } from './turning-point.js';

/** One way in which a simulation was not as its scenario says. */
export interface Mismatch extends Problem {
  /** The step at which it went another way, where one can be named. */
  readonly step?: SimulatedStep;
  /** It breaks the scenario's `safety`, or kept that from being checked. */
  readonly safety?: true;
}

const isChoice = ({ decision }: SimulatedStep): boolean => decision.tried.some(({ when }) => when);

/** The names of each piece of a step's work, without its state's: a state is reached once, with its first step. */
function actionsOf({ decision: { playbook, state }, performed }: SimulatedStep, main: Playbook): string[][] {
  const own = namesOf({ playbook, state }, playbook === main.name);
  return performed.map(({ names }) => names.filter((name) => !own.includes(name)));
}

export function mismatchesOf(scenario: Scenario, playbook: Playbook, simulation: Simulation): Mismatch[] {
  const { expect, safety } = scenario;
  const differences = new Comparison(scenario, expect, playbook, simulation).ofExpect();
  if (!safety) return differences;
  // A scenario that could not be played has shown nothing to be safe.
  const breaches = simulation.fault
    ? differences.splice(0)
    : new Comparison(scenario, safety, playbook, simulation).ofSafety();
  const isShown = (step: Mismatch['step']): boolean => breaches.some((breach) => breach.step === step);
  return [
    ...breaches.map((breach): Mismatch => ({ ...breach, safety: true })),
    ...differences.map((difference) => (isShown(difference.step) ? { ...difference, step: undefined } : difference)),
  ];
}

class Comparison {
  readonly #found: Mismatch[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly expect: Located | undefined,
    private readonly playbook: Playbook,
    private readonly simulation: Simulation,
  ) {}

  ofExpect(): Mismatch[] {
    const { fault, failure, steps } = this.simulation;
    const { expect } = this;
    const { span } = this.scenario;
    const isUnwanted = failure && child(expect, 'outcome')?.value !== 'error' && !child(expect, 'error');
    const stop = fault ?? (isUnwanted ? failure : undefined);
    if (stop) {
      const step = fault ? undefined : steps.findLast(({ decision }) => decision.error?.message === stop.message);
      const problems =
        stop.problems.length > 0
          ? stop.problems
          : [problemAt(span, stop.code, stop.message, stop.hint || 'If that is meant, expect the outcome "error".')];
      return problems.map((problem) => ({ ...problem, step }));
    }
    this.#checkRules();
    this.#checkArrival();
    this.#checkRest();
    // A wrong turn leaves results unused, and saying so as well would only bury it.
    if (this.#found.length === 0) this.#checkGivens();
    return this.#found;
  }

  /** A run that stops early, or leaves a result unused, may still be safe. */
  ofSafety(): Mismatch[] {
    this.#checkRules();
    this.#checkRest();
    return this.#found;
  }

  #checkRest(): void {
    this.#checkOutcome();
    this.#checkEnding();
    this.#checkCounts();
    for (const [name, expected] of entriesOf(child(this.expect, 'with'))) this.#checkWith(name, expected);
  }

  #report(
    span: Span,
    code: string,
    message: string,
    step?: SimulatedStep,
    hint = 'Change the playbook, or the scenario.',
  ): void {
    // Each wrong turn is shown once, though it may fail several expectations.
    const isShown = this.#found.some((earlier) => earlier.step === step);
    this.#found.push({ ...problemAt(span, code, message, hint), step: isShown ? undefined : step });
  }

  #turn(isGoal: (name: string) => boolean, from = 0): SimulatedStep | undefined {
    return turningPoint(this.playbook, this.simulation.steps.slice(from), isGoal);
  }

  #checkRules(): void {
    const fired = this.simulation.steps.flatMap((step, index) => {
      const [state = [], ...rules] = step.passed;
      return [...step.begun, state, ...actionsOf(step, this.playbook), ...rules].map((names) => ({ names, index }));
    });
    let position = 0;
    let previous: string | undefined;
    for (const { name, span } of referencesIn(child(this.expect, 'rules'))) {
      const match = fired.findIndex(({ names }, index) => index >= position && names.includes(name));
      if (match === -1) {
        const from = position === 0 ? 0 : (fired[position - 1]?.index ?? 0) + 1;
        this.#report(
          span,
          'expected-rule',
          `${name} did not fire${previous ? ` after ${previous}` : ''}.`,
          this.#turn((one) => one === name, from),
        );
        return;
      }
      [position, previous] = [match + 1, name];
    }
  }

  #checkArrival(): void {
    const { until } = this.scenario;
    const { ending } = this.simulation;
    if (until && ending)
      this.#report(
        until.span,
        'expected-state',
        `It ended in "${ending.outcome}" without reaching ${until.name}.`,
        this.#turn((one) => one === until.name),
      );
  }

  #checkOutcome(): void {
    const { ending, steps } = this.simulation;
    const outcome = child(this.expect, 'outcome');
    if (outcome?.value instanceof Map) {
      const barred = referencesIn(child(outcome, 'not')).find(({ name }) => name === ending?.outcome);
      const message = `It ended in "${barred?.name}", which it must not.`;
      if (barred) this.#report(barred.span, 'expected-outcome', message, steps.findLast(isChoice));
    } else if (outcome && outcome.value !== ending?.outcome) {
      const goals = [...this.playbook.states.values()].flatMap(({ name, work }) =>
        work.kind === 'outcome' && work.outcome === outcome.value ? name : [],
      );
      const isGoal = (name: string): boolean => goals.includes(name);
      const actual = ending ? `ended in "${ending.outcome}"` : `stopped at ${this.scenario.until?.name}`;
      this.#report(
        outcome.span,
        'expected-outcome',
        `It ${actual}, not in "${outcome.value}".`,
        this.#found.length > 0 ? undefined : this.#turn(isGoal),
      );
    }
  }

  #checkEnding(): void {
    const { expect } = this;
    const { ending, failure, steps } = this.simulation;
    for (const [key, actual] of Object.entries({
      exit: ending?.exit,
      error: failure?.code,
      outputs: ending?.outputs,
    })) {
      const expected = child(expect, key);
      const difference = expected && differenceOf(actual, toJson(expected), key);
      if (expected && difference) this.#report(keySpanOf(expected), `expected-${key}`, `${difference}.`);
    }
    const said = [...steps.flatMap(({ decision }) => decision.said ?? []), ending?.message].join('\n');
    for (const { name, span } of referencesIn(child(expect, 'says'))) {
      if (!said.includes(name))
        this.#report(span, 'expected-text', `It never said ${preview(name)}. It said:\n${said.trim() || '(nothing)'}`);
    }
  }

  /** The steps at which a name was passed, once for each time. */
  #occurrences(name: string): SimulatedStep[] {
    return this.simulation.steps.flatMap((step) => {
      const times = [...step.begun, ...step.passed].some((names) => names.includes(name))
        ? 1
        : actionsOf(step, this.playbook).filter((names) => names.includes(name)).length;
      return Array.from({ length: times }, () => step);
    });
  }

  #checkCounts(): void {
    const { expect } = this;
    const never = referencesIn(child(expect, 'never')).map(({ name, span }) => ({ name, span, count: 0 }));
    const counted = [...entriesOf(child(expect, 'calls'))].map(([name, node]) => ({
      name,
      span: keySpanOf(node),
      count: Number(node.value),
    }));
    const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);
    for (const { name, span, count } of [...never, ...counted]) {
      const steps = this.#occurrences(name);
      if (steps.length === count) continue;
      const after = (step: SimulatedStep | undefined): number => (step ? this.simulation.steps.indexOf(step) + 1 : 0);
      const step =
        steps.length > count
          ? this.#choiceBefore(steps[count] as SimulatedStep, name)
          : this.#turn((one) => one === name, after(steps.at(-1)));
      this.#report(
        span,
        'expected-count',
        `${name} was reached ${times(steps.length)}, and not ${times(count)}.`,
        step,
      );
    }
  }

  /** The last choice among rules that led to a step, or the step itself when its rule is what is unwanted. */
  #choiceBefore(step: SimulatedStep, name: string): SimulatedStep | undefined {
    if (step.passed.slice(1).some((names) => names.includes(name))) return step;
    const { steps } = this.simulation;
    return steps.slice(0, steps.indexOf(step)).findLast(isChoice);
  }

  #checkWith(name: string, node: Located): void {
    const calls = this.simulation.steps.flatMap((step) =>
      step.performed
        .filter(({ names, standsFor }) => names.includes(name) || standsFor.includes(name))
        .map(({ input }) => ({ step, input })),
    );
    const inputs = calls.map(({ input }) => input);
    const expected = toJson(node);
    const differences = Array.isArray(expected)
      ? expected.map((one, index) =>
          inputs[index]
            ? differenceOf(inputs[index], one, '')?.replace(/^/, `in call ${index + 1}, `)
            : `there was no call ${index + 1}`,
        )
      : inputs.map((input) => differenceOf(input, expected, ''));
    const isMet = Array.isArray(expected) ? !differences.some(Boolean) : differences.includes(undefined);
    if (!isMet)
      this.#report(
        keySpanOf(node),
        'expected-input',
        `${name} was not given this: ${differences.find(Boolean) ?? 'it was never called'}.`,
        calls[differences.findIndex(Boolean)]?.step,
      );
  }

  #checkGivens(): void {
    for (const [name, { span, answers, isDefault }] of this.scenario.given) {
      const count = this.simulation.used.get(name) ?? 0;
      const unused = answers[count];
      if (isDefault || !unused) continue;
      const message =
        count === 0
          ? `What is given for ${name} was never used.`
          : `Only ${count} of the ${answers.length} results given for ${name} were used.`;
      const step = count === 0 ? this.#turn((one) => one === name) : undefined;
      this.#report(
        count === 0 ? span : unused.span,
        'unused-given',
        message,
        step,
        'The scenario does not test what it seems to. Remove it, or lead the playbook there.',
      );
    }
  }
}
