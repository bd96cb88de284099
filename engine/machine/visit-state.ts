import { type JsonMap, mapValues } from '../data/json.js';
import { errorAt } from '../errors/broken-file.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { render, renderEntries } from '../expressions/render.js';
import { asText } from '../expressions/text-functions.js';
import { theState } from '../playbook/made-up-names.js';
import { type Effects, type Reference, type State, targetName, type Work } from '../playbook/playbook.js';
import { decide, holds } from '../rules/decide.js';
import { brief, type Verdict } from '../rules/trace.js';
import { renderMap } from './arguments.js';
import type { Memory, Move, Visit } from './compile-machine.js';
import { changesOf } from './effects.js';
import type { Frame } from './frame.js';
import type { PlaybookScope } from './playbook-scope.js';
import { StateWork } from './state-work.js';
import { failureFacts, type Retried, type Step, type StepDecision } from './world.js';

/** One visit: act, store, decide, and report the decision. */
export async function visitState(frame: Frame, state: State, memory: Memory): Promise<Visit> {
  const step = { key: `${frame.keyPrefix}${memory.visits + 1}`, playbook: frame.playbook.name, state: state.name };
  await frame.countStep(state.name);
  frame.execution.world.arrive?.(step);
  return new StateVisit(frame, state, memory, step).run();
}

function without(steps: Memory['steps'], names: readonly string[]): Memory['steps'] {
  return Object.fromEntries(Object.entries(steps).filter(([name]) => !names.includes(name)));
}

class StateVisit {
  readonly #changed: JsonMap = {};
  readonly #said: string[] = [];
  #memory: Memory;
  #scope: PlaybookScope;
  #tried: readonly Verdict[] = [];
  #table: StepDecision['table'];
  #retried: readonly Retried[] = [];

  constructor(
    private readonly frame: Frame,
    private readonly state: State,
    private readonly before: Memory,
    private readonly step: Step,
  ) {
    this.#memory = { ...before, visits: before.visits + 1 };
    this.#scope = frame.scopeOf(before, frame.execution.world.terms(step.key, 'begin'));
  }

  async run(): Promise<Visit> {
    try {
      await this.#act();
      const { work, rules } = this.state;
      if (work.kind === 'outcome') return this.#end(work);
      this.#apply(this.state);
      return rules.length === 0 && this.#memory.failure ? this.#leave('end', {}) : await this.#follow();
    } catch (error) {
      if (error instanceof FixbookError) return this.#fail(error);
      throw error;
    }
  }

  async #act(): Promise<void> {
    for (const state of this.state.begins) await this.frame.reach({ playbook: this.step.playbook, state }, this.#scope);
    const work = new StateWork(this.frame, this.state, this.step, this.before.clock);
    this.#retried = work.retried;
    const result = await work.perform(this.#scope);
    this.#table = work.table;
    const { world } = this.frame.execution;
    const clock = world.clock(this.step.key);
    this.#memory = { ...this.#memory, clock, steps: { ...this.#memory.steps, [this.state.name]: result } };
    this.#scope = this.frame
      .scopeOf(this.#memory, world.terms(this.step.key, 'decide'))
      .with({ result, ...(work.retry && { retry: work.retry }) });
  }

  #apply(effects: Effects): void {
    const { say } = effects;
    const values = changesOf(effects, this.#memory.vars, this.#scope);
    if (Object.keys(values).length > 0) {
      Object.assign(this.#changed, values);
      this.#memory = { ...this.#memory, vars: { ...this.#memory.vars, ...values } };
      this.#scope = this.#scope.with({ vars: this.#memory.vars });
    }
    const lines = (say ?? [])
      .filter(({ when }) => !when || holds(when, this.frame.playbook.conditions, this.#scope))
      .map(({ text }) => asText(render(text, this.#scope) ?? '').trimEnd())
      .filter((line) => line !== '');
    if (lines.length > 0) this.#said.push(lines.join('\n'));
  }

  async #follow(): Promise<Visit> {
    const { rule, tried } = await decide(this.state.rules, this.frame.playbook.conditions, this.#scope);
    this.#tried = tried;
    if (!rule) {
      const message = `No rule of ${theState(this.state.name)} holds.`;
      throw errorAt(this.state.span, 'no-rule', message, 'End its rules with one that has no "when".');
    }
    await this.frame.reach({ playbook: this.step.playbook, state: this.step.state, rule: rule.name }, this.#scope);
    this.#apply(rule);
    const progress = this.#newProgress();
    if (rule.forgets) this.#memory = { ...this.#memory, steps: without(this.#memory.steps, rule.forgets) };
    return this.#leave(`next.${rule.name}`, { rule: rule.name, to: this.#nameAt(rule.to), progress });
  }

  #nameAt(target: Reference): string {
    return targetName(this.frame.playbook, target);
  }

  #end({ outcome, exit, outputs, document }: Extract<Work, { kind: 'outcome' }>): Visit {
    this.#apply(this.state);
    const printed = document ? render(document, this.#scope) : null;
    const ending = {
      outcome,
      exit,
      message: this.#said.pop() ?? '',
      outputs: renderMap(outputs, this.#scope, 'outputs'),
      ...(printed !== null && { document: asText(printed) }),
    };
    this.#memory = { ...this.#memory, ending };
    return this.#leave('end', { outcome, progress: this.#newProgress() });
  }

  #fail(failure: FixbookError): Visit {
    const error = failureFacts(failure);
    const { name, within, onError } = this.state;
    const handler = onError && this.frame.playbook.states.get(onError.name);
    // An older result must not pass for that of this step, or of a state that fails with it.
    const steps = without(this.before.steps, [name, ...within.filter((outer) => !handler?.within.includes(outer))]);
    const clock = this.frame.execution.world.clock(this.step.key);
    this.#memory = { ...this.#memory, steps, error, clock };

    if (onError && failure.code !== 'invariant-violated')
      return this.#leave('on_error', { error, to: this.#nameAt(onError) });
    const cleanup = this.#memory.failure ? undefined : this.frame.playbook.finally;
    this.#memory = { ...this.#memory, failure: this.#memory.failure ?? failure };
    return this.#leave(cleanup ? 'finally' : 'end', { error, to: cleanup && this.#nameAt(cleanup) });
  }

  #newProgress(): JsonMap | undefined {
    const progress = renderEntries(this.frame.playbook.progress, this.#scope);
    const shown = JSON.stringify(progress);
    if (shown === this.frame.shownProgress) return undefined;
    this.frame.shownProgress = shown;
    return progress;
  }

  #leave(move: Move, details: Partial<StepDecision>): Visit {
    const { key, playbook, state } = this.step;
    const decision: StepDecision = {
      key,
      playbook,
      state,
      clock: this.#memory.clock,
      tried: this.#tried,
      table: this.#table,
      retried: this.#retried.length > 0 ? this.#retried : undefined,
      set: Object.keys(this.#changed).length > 0 ? mapValues(this.#changed, brief) : undefined,
      said: this.#said.length > 0 ? this.#said : undefined,
      ...details,
    };
    this.frame.execution.world.decided(decision, this.#scope);
    return { move, memory: this.#memory };
  }
}
