import { preview } from '../data/cut-text.js';
import { isMap, type Json, own } from '../data/json.js';
import { type Problem, problemAt, type Span } from '../errors/problem.js';
import { sameValue } from '../expressions/operators.js';
import { referencesIn } from '../playbook/build-state.js';
import type { Playbook } from '../playbook/playbook.js';
import { child, entriesOf, keySpanOf, type Located, toJson } from '../source/located.js';
import type { Scenario } from './scenario.js';
import type { SimulatedStep } from './scripted-world.js';
import type { Simulation } from './simulate.js';
import { turningPoint } from './turning-point.js';

/** One way in which a simulation was not as its scenario says. */
export interface Mismatch extends Problem {
  /** The step at which it went another way, where one can be named. */
  readonly step?: SimulatedStep;
}

/** The first difference between a value and the part of it that is expected, or nothing. */
function differenceOf(actual: Json | undefined, expected: Json, path: string): string | undefined {
  if (isMap(expected) && 'contains' in expected && typeof actual === 'string') {
    const lacking = [expected.contains ?? []].flat().find((part) => !actual.includes(String(part)));
    return lacking === undefined ? undefined : `${path} does not hold ${preview(lacking)}`;
  }
  if (isMap(expected) && isMap(actual)) {
    return Object.entries(expected)
      .map(([key, value]) => differenceOf(own(actual, key), value, path ? `${path}.${key}` : key))
      .find(Boolean);
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.map((item, index) => differenceOf(actual[index], item, `${path}[${index}]`)).find(Boolean);
  }
  return sameValue(actual, expected) ? undefined : `${path} is ${preview(actual, 100)}, not ${preview(expected, 100)}`;
}

export function mismatchesOf(scenario: Scenario, playbook: Playbook, simulation: Simulation): Mismatch[] {
  return new Comparison(scenario, playbook, simulation).run();
}

class Comparison {
  readonly #found: Mismatch[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly playbook: Playbook,
    private readonly simulation: Simulation,
  ) {}

  run(): Mismatch[] {
    const { fault, failure, steps } = this.simulation;
    const { expect, span } = this.scenario;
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
    this.#checkEnding();
    this.#checkCounts();
    for (const [name, expected] of entriesOf(child(expect, 'with'))) this.#checkWith(name, expected);
    // A wrong turn leaves results unused, and saying so as well would only bury it.
    if (this.#found.length === 0) this.#checkGivens();
    return this.#found;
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
    const fired = this.simulation.steps.flatMap(({ passed: [state = [], ...rules], performed }, index) => {
      const actions = performed.map(({ names }) => names.filter((name) => !state.includes(name)));
      return [state, ...actions, ...rules].map((names) => ({ names, index }));
    });
    let position = 0;
    let previous: string | undefined;
    for (const { name, span } of referencesIn(child(this.scenario.expect, 'rules'))) {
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

  #checkEnding(): void {
    const { expect, until } = this.scenario;
    const { ending, failure, steps } = this.simulation;
    if (until && ending)
      this.#report(
        until.span,
        'expected-state',
        `It ended in "${ending.outcome}" without reaching ${until.name}.`,
        this.#turn((one) => one === until.name),
      );

    const outcome = child(expect, 'outcome');
    if (outcome && outcome.value !== ending?.outcome) {
      const isGoal = (name: string): boolean => {
        const work = this.playbook.states.get(name)?.work;
        return work?.kind === 'outcome' && work.outcome === outcome.value;
      };
      const actual = ending ? `ended in "${ending.outcome}"` : `stopped at ${until?.name}`;
      this.#report(
        outcome.span,
        'expected-outcome',
        `It ${actual}, not in "${outcome.value}".`,
        this.#found.length > 0 ? undefined : this.#turn(isGoal),
      );
    }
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
      const times = step.passed.some((names) => names.includes(name))
        ? 1
        : step.performed.filter(({ names }) => names.includes(name)).length;
      return Array.from({ length: times }, () => step);
    });
  }

  #checkCounts(): void {
    const { expect } = this.scenario;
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
    return steps.slice(0, steps.indexOf(step)).findLast(({ decision }) => decision.tried.some(({ when }) => when));
  }

  #checkWith(name: string, node: Located): void {
    const inputs = this.simulation.steps.flatMap(({ performed }) =>
      performed.filter(({ names }) => names.includes(name)).map(({ input }) => input),
    );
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
