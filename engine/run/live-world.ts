import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ActionContext, StepContext, Workplace } from '../actions/action-context.js';
import type { Action, Effect, Plugin } from '../actions/define.js';
import type { Ownership } from '../actions/ownership.js';
import { interruption, Pause } from '../actions/pause.js';
import { declaredEffectOf, standInOf } from '../actions/registry.js';
import type { Settings } from '../actions/settings.js';
import { preview } from '../data/cut-text.js';
import { asJson, type Json } from '../data/json.js';
import { asFixbookError, FixbookError } from '../errors/fixbook-error.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import type { History, StepHistory } from '../journal/history.js';
import type { Journal } from '../journal/journal.js';
import { Timeline } from '../journal/timeline.js';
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
import { violationsOf } from '../schema/validate.js';
import { Spending } from './budget.js';
import { haltIfDiskIsFull } from './full-disk.js';

export interface LiveSetting {
  readonly place: Workplace;
  readonly journal: Journal;
  readonly history: History;
  readonly signal: AbortSignal;
  readonly reply?: Json;
  readonly plugins: readonly Plugin[];
  settings<Value>(section: Settings<Value>): Value;
  equip(step: StepContext): ActionContext;
  /** Wraps every action, so that the files can be recorded before and after those that write. */
  around<Result>(call: ActionCall, effect: Effect, act: () => Promise<Result>): Promise<Result>;
  ownershipOf?(call: ActionCall): Ownership | undefined;
}

/**
 * Performs actions and journals them. A resumed run starts the machine from the top, and is answered from the journal
 * for as long as that lasts, so no step is done twice and no machine snapshot is needed.
 */
export class LiveWorld implements World {
  readonly #spending: Spending;
  readonly #timeline: Timeline;
  #reply: Json | undefined;
  #hasSkippedWrite = false;
  #hasSkippedQuestion = false;

  constructor(private readonly setting: LiveSetting) {
    this.#spending = new Spending(setting.history.budget, setting.history.spent);
    this.#timeline = new Timeline(setting.history.records);
    this.#reply = setting.reply;
  }

  get isAssuming(): boolean {
    return this.#hasSkippedWrite || this.#hasSkippedQuestion;
  }

  arrive({ key }: Step): void {
    if (this.setting.signal.aborted && !this.#earlier(key)?.decision) throw interruption();
  }

  clock(key: string): Clock {
    return this.#earlier(key)?.decision?.clock ?? { now: new Date().toISOString(), spent: this.#spending.spent };
  }

  terms(key: string, moment: Moment): Terms {
    return this.#timeline.at(key, moment);
  }

  decided(decision: StepDecision): void {
    const recorded = this.#earlier(decision.key)?.decision;
    if (!recorded) this.setting.journal.append({ type: 'decision', ...decision });
    else if (recorded.state !== decision.state || recorded.to !== decision.to) throw diverged(decision);
  }

  async approve(step: Step, question: string): Promise<boolean> {
    const { journal, history, place } = this.setting;
    const earlier = this.#earlier(step.key);
    if (earlier?.approved !== undefined) return earlier.approved;
    if (!earlier?.question) journal.append({ type: 'question', ...step, question });
    if (history.start.dry_run) return true;
    const message = `${question}\nAnswer with: fixbook resume ${place.runId} --approve (or --reject)`;
    throw pausing(step, new Pause('approval', message, { details: { question } }));
  }

  async ask(step: Step, question: string): Promise<string> {
    const { journal, history, place } = this.setting;
    const earlier = this.#earlier(step.key);
    if (earlier?.answer !== undefined) return earlier.answer;
    if (!earlier?.question) journal.append({ type: 'question', ...step, question, in_words: true });
    this.#hasSkippedQuestion = history.start.dry_run;
    if (history.start.dry_run) return '';
    const message = `${question}\nAnswer with: fixbook resume ${place.runId} --answer '...'`;
    throw pausing(step, new Pause('question', message, { details: { question } }));
  }

  async perform(call: ActionCall): Promise<Json> {
    const earlier = this.#earlier(call.key);
    if (earlier?.intent && earlier.intent.action !== call.name) throw diverged(call);
    if (earlier?.result?.error)
      throw new FixbookError(earlier.result.error.code, earlier.result.error.message, earlier.result.error);
    if (earlier?.result) return earlier.result.result ?? null;

    const { journal, signal, place } = this.setting;
    if (signal.aborted) throw interruption();
    try {
      const context = this.#contextFor(call, earlier);
      const effect = call.action.effectOf?.(call.input, context) ?? declaredEffectOf(call.action, call.input);
      if (context.dryRun && (effect === 'write' || (effect === 'measure' && this.#hasSkippedWrite))) {
        return this.#assume(call, effect === 'write');
      }
      if (!context.finishing) this.#spending.require(call.action.spends ?? [], place.runId);
      const result = await this.setting.around(call, effect, () => this.#run(call, context));
      if (effect !== 'read') haltIfDiskIsFull(place);
      journal.append({ type: 'result', key: call.key, result });
      return result;
    } catch (thrown) {
      if (thrown instanceof Pause) throw pausing(call, thrown);
      if (thrown instanceof Halt) throw thrown;
      // Whatever failed after Ctrl-C failed because of it, and must be tried again on resume.
      if (signal.aborted) throw interruption();
      const error = failureOf(thrown, call);
      haltIfDiskIsFull(place, error);
      const { code, message, hint = '' } = error;
      journal.append({ type: 'result', key: call.key, error: { code, message, hint } });
      throw error;
    }
  }

  async #run({ key, playbook, state, name, action, input }: ActionCall, context: ActionContext): Promise<Json> {
    const { journal } = this.setting;
    const doing = unlessItFails(() => action.doing?.(input));
    journal.append({ type: 'intent', key, playbook, state, action: name, input, doing });
    if (!existsSync(context.root)) {
      throw new FixbookError('missing-file', `The folder ${context.root} does not exist.`, {
        hint: 'Check the "in" of the call.',
      });
    }
    try {
      // As the journal will hold it, so that this run and a resumed one see the very same value.
      const result = asJson((await this.#act(action, input, context)) ?? {}) ?? null;
      const [violation] = violationsOf(action.output, result, 'its result');
      if (!violation) return result;
      throw new FixbookError('bad-result', `${name} gave a result that its schema refuses. ${violation.message}`, {
        hint: "Correct the action's `run` or its `output` schema.",
      });
    } catch (error) {
      if (error instanceof Pause && error.reason !== 'interrupted' && !error.midway)
        journal.append({ type: 'waiting', key });
      throw error;
    }
  }

  #act(action: Action, input: Json, context: ActionContext): Promise<unknown> {
    const { plugins, place, equip } = this.setting;
    let act = async (): Promise<unknown> => action.run(input, context);
    for (const { around } of plugins) {
      const inner = act;
      if (around) act = () => around(action, equip({ ...context, ...place }), inner);
    }
    return act();
  }

  #assume({ key, playbook, state, name, action, input }: ActionCall, isWrite: boolean): Json {
    this.#hasSkippedWrite ||= isWrite;
    const would = isWrite ? (action.describe?.(input) ?? `run ${name} with ${preview(input, 100)}`) : undefined;
    const result = standInOf(action, input);
    this.setting.journal.append({ type: 'intent', key, playbook, state, action: name, input, would });
    this.setting.journal.append({ type: 'result', key, result, assumed: true });
    return result;
  }

  #contextFor(call: ActionCall, earlier: StepHistory | undefined): ActionContext {
    const { key, directory } = call;
    const { place, journal, history, signal } = this.setting;
    const root = resolve(place.root, directory);
    const wentUnseen = earlier?.waiting === true && (history.shownStep ?? key) !== key;
    // A reply answers the step that asked for it, and none that is later or beside it.
    const isAnswered = earlier?.intent && !wentUnseen;
    const reply = isAnswered ? this.#reply : undefined;
    if (isAnswered) this.#reply = undefined;
    return this.setting.equip({
      ...place,
      root,
      exec: (argv, options) => place.exec(argv, { ...options, cwd: resolve(root, options?.cwd ?? '.') }),
      ownership: this.setting.ownershipOf?.(call),
      stepKey: `${place.runId}:${key}`,
      resumedAfter: earlier?.intent ? (earlier.waiting ? 'pause' : 'crash') : null,
      wentUnseen,
      remembered: earlier?.note,
      reply,
      dryRun: history.start.dry_run,
      finishing: this.#timeline.latest.finishing,
      signal,
      remember: (value) => journal.append({ type: 'note', key, value: asJson(value) ?? null }),
      notify: (message) => journal.append({ type: 'notice', message }),
      spend: (amounts) => {
        this.#spending.add(amounts);
        journal.append({ type: 'spend', key, ...amounts });
      },
      spending: this.#spending,
      settings: (section) => this.setting.settings(section),
    });
  }

  #earlier(key: string): StepHistory | undefined {
    return this.setting.history.steps.get(key);
  }
}

function pausing({ key }: Step, pause: Pause): Pause {
  if (pause.reason !== 'interrupted') pause.step = key;
  return pause;
}

function failureOf(thrown: unknown, { name }: ActionCall): FixbookError {
  const error = asFixbookError(thrown, 'action-failed');
  if (error === thrown) return error;
  const hint = error.hint ?? 'Run again with FIXBOOK_DEBUG=1 to see where.';
  return new FixbookError(error.code, `${name} failed: ${error.message}`, { hint, cause: thrown });
}

function diverged({ playbook, state }: Step): Halt {
  const message = `The run cannot be taken up: at ${playbook}/${state} it no longer does what its journal says.`;
  return new Halt('resume-diverged', message, {
    hint: 'Resume it with the fixbook and plugins that began it, or start a new run.',
  });
}
