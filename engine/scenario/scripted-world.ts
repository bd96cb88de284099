import { outputOf } from '../actions/fields.js';
import { type Registry, standInOf } from '../actions/registry.js';
import { PlaybookTypes } from '../check/playbook-types.js';
import { isMap, type Json, type JsonMap } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { problemAt } from '../errors/problem.js';
import { branchOf, visitOf } from '../journal/timeline.js';
import {
  type ActionCall,
  type CallResult,
  type Clock,
  Halt,
  type Moment,
  type Step,
  type StepDecision,
  type Terms,
  type World,
} from '../machine/world.js';
import { writtenName } from '../playbook/made-up-names.js';
import { type Playbook, withCallees } from '../playbook/playbook.js';
import { namesOf } from '../playbook/points.js';
import { violationsOf } from '../schema/validate.js';
import { keySpanOf, type Located, locate, toJson } from '../source/located.js';
import { fillOut, schemaOfType } from './fill-out.js';
import { type Scenario, tableRuleNames } from './scenario.js';
import type { ScriptedResumes } from './scripted-resumes.js';
import { type StateNames, stateNamesOf } from './state-names.js';

/** An action that was performed, a playbook that was called, or a question that was asked. */
export interface Performed {
  /** Every name by which a scenario can refer to it. */
  readonly names: readonly string[];
  /** The states whose last step it is. Their result is its own. */
  readonly standsFor: readonly string[];
  readonly label: string;
  readonly input: JsonMap;
  /** What the scenario gave for it, as written. Nothing when the stand-in was used or the call really ran. */
  readonly given?: Json;
  /** Kept only for an action that can `recall` it. */
  result?: Json;
}

export interface SimulatedStep {
  readonly decision: StepDecision;
  readonly performed: readonly Performed[];
  /** The names of each state that began with this, as its first step. */
  readonly begun: StateNames['begun'];
  /** The names of the state, and of the table rules and the rule that fired, in that order. */
  readonly passed: readonly (readonly string[])[];
}

/** Thrown on arriving at the scenario's `until`. */
export class Arrived extends Error {}

const APPROVAL = outputOf({ approved: { type: 'boolean' } });
const ANSWER = outputOf({ answer: { type: 'string' } });
/** Once the scripted results repeat and no var changes, nothing can end a loop. */
const LONGEST_STANDSTILL = 5000;

const inferred = new WeakMap<Playbook, PlaybookTypes>();

/** Answers every action from a scenario, or else with its stand-in. It touches nothing. */
export class ScriptedWorld implements World {
  readonly steps: SimulatedStep[] = [];
  /** How many answers of each `given` were used. */
  readonly used = new Map<string, number>();
  readonly #performed = new Map<string, Performed[]>();
  /** Every step is kept, so the steps share these. */
  readonly #names = new Map<string, string[]>();
  readonly #clock: Clock;
  #standstill = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly playbook: Playbook,
    private readonly registry: Registry,
    private readonly resumes: ScriptedResumes,
  ) {
    this.#clock = { now: scenario.now, spent: { usd: 0, seconds: 0, agent_calls: 0 } };
  }

  clock(): Clock {
    return this.#clock;
  }

  terms(key: string, moment: Moment): Terms {
    if (moment === 'decide') this.resumes.endWork(key);
    return this.resumes.terms;
  }

  arrive(step: Step): void {
    const { until } = this.scenario;
    const { own, begun } = this.#stateNames(step);
    const names = [...begun.flat(), ...own];
    this.resumes.arrive(step.key, names);
    if (until && names.includes(until.name)) throw new Arrived();
    if (++this.#standstill < LONGEST_STANDSTILL) return;
    const message = `${step.playbook} goes round for ever, through "${writtenName(step.state)}".`;
    throw new Halt('too-many-steps', message, {
      hint: 'The last result of a `given` repeats. End it with one that leaves the loop.',
    });
  }

  async perform(call: ActionCall): Promise<Json> {
    const { name, action, input } = call;
    const answer = this.#take(call, [`${call.playbook}/${name}`, name], name, input);
    const result = this.#resultOf(answer, standInOf(action, input), action.output as JsonMap, name);
    const performed = action.recall && this.#performed.get(visitOf(call.key))?.at(-1);
    if (performed) performed.result = result;
    return result;
  }

  async approve(step: Step, question: string): Promise<boolean> {
    const answer = this.#take(step, [], 'approval', { question });
    if (typeof answer?.value === 'boolean') return answer.value;
    return (this.#resultOf(answer, { approved: true }, APPROVAL, step.state) as JsonMap).approved === true;
  }

  async ask(step: Step, question: string): Promise<string> {
    const answer = this.#take(step, [], 'question', { question });
    if (typeof answer?.value === 'string') return answer.value;
    return String((this.#resultOf(answer, { answer: '' }, ANSWER, step.state) as JsonMap).answer);
  }

  answerCall(step: Step, name: string, inputs: JsonMap): CallResult | undefined {
    const answer = this.#take(step, [name], name, inputs);
    const callee = answer && withCallees(this.playbook).find((one) => one.name === name);
    return (
      callee && (this.#resultOf(answer, undefined, schemaOfType(this.#typesOf(callee).callResult), name) as CallResult)
    );
  }

  decided(decision: StepDecision): void {
    const { key, playbook, rule, table, set } = decision;
    if (set) this.#standstill = 0;
    // Work that failed has ended too.
    this.resumes.endWork(key);
    const { own, begun } = this.#stateNames(decision);
    const passed = [
      own,
      ...(table?.tallies ?? []).map((tally) =>
        tableRuleNames(playbook, table?.name ?? '', tally.rule, playbook === this.playbook.name),
      ),
      ...(rule ? [this.#namesOf({ playbook, state: decision.state, rule })] : []),
    ];
    this.steps.push({ decision, performed: this.#performed.get(key) ?? [], begun, passed });
    this.#performed.delete(key);
  }

  #namesOf({ playbook, state, rule }: { playbook: string; state: string; rule?: string }): string[] {
    const point = `${playbook}/${state}.${rule ?? ''}`;
    const names = this.#names.get(point) ?? namesOf({ playbook, state, rule }, playbook === this.playbook.name);
    this.#names.set(point, names);
    return names;
  }

  #stateNames({ playbook, state }: Pick<Step, 'playbook' | 'state'>): StateNames {
    return stateNamesOf(this.playbook, playbook, state);
  }

  #typesOf(playbook: Playbook): PlaybookTypes {
    const types =
      inferred.get(playbook) ?? new PlaybookTypes(playbook, this.registry, (callee) => this.#typesOf(callee), true);
    inferred.set(playbook, types);
    return types;
  }

  /** The next answer for a step. The scenario's own come before the defaults, and a state's before its action's. */
  #take(step: Step, otherNames: readonly string[], label: string, input: JsonMap): Located | undefined {
    const { given } = this.scenario;
    const { playbook, state, key } = step;
    const names = [...this.#namesOf({ playbook, state, rule: branchOf(key) }), ...otherNames];
    const { standsFor } = this.#stateNames(step);
    const keys = names.toSpliced(names.length - otherNames.length, 0, ...standsFor);
    const name = keys.find((one) => given.get(one)?.isDefault === false) ?? keys.find((one) => given.has(one)) ?? '';
    const answers = given.get(name)?.answers ?? [];
    const count = this.used.get(name) ?? 0;
    this.used.set(name, count + 1);
    if (count < answers.length) this.#standstill = 0;
    const answer = answers[count] ?? answers.at(-1);

    const visit = visitOf(step.key);
    const performed = this.#performed.get(visit) ?? [];
    performed.push({ names, standsFor, label, input, given: answer && toJson(answer) });
    this.#performed.set(visit, performed);
    return answer;
  }

  #resultOf(answer: Located | undefined, standIn: Json | undefined, schema: JsonMap, name: string): Json {
    if (!answer) return standIn ?? null;
    const written = toJson(answer);
    if (isMap(written) && written.error !== undefined && !(isMap(schema.properties) && 'error' in schema.properties)) {
      const {
        code = 'scripted-failure',
        message = `${name} failed.`,
        hint,
      } = isMap(written.error) ? written.error : { message: written.error, hint: '' };
      throw new FixbookError(String(code), String(message), { hint: String(hint ?? '') });
    }
    const result = fillOut(written ?? undefined, standIn, schema);
    const closed = isMap(schema.properties) ? { additionalProperties: false, ...schema } : schema;
    const violations = violationsOf(closed, result, `the result of ${name}`);
    const problems = violations.map(({ path, atKey, code, message, hint }) => {
      const node = locate(answer, path);
      return problemAt(atKey ? keySpanOf(node) : node.span, code, message, hint);
    });
    if (problems.length === 0) return result;
    throw new Halt('bad-given', `${name} cannot give this result. ${problems[0]?.message}`, { problems });
  }
}
