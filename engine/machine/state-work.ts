import { isAbsolute, join } from 'node:path';
import type { Action } from '../actions/define.js';
import { deepCopy, isMap, type Json, type JsonMap, mapValues, own } from '../data/json.js';
import { errorAt } from '../errors/broken-file.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Span } from '../errors/problem.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render } from '../expressions/render.js';
import { asText } from '../expressions/text-functions.js';
import type { Value } from '../expressions/value.js';
import { exclusiveActionOf } from '../playbook/isolation.js';
import type { Each, Playbook, State, Work } from '../playbook/playbook.js';
import { policyForCallers, policyMistakes } from '../playbook/policy.js';
import { decide } from '../rules/decide.js';
import { takesNull, validatedInPlace } from '../schema/validate.js';
import { Classification } from './classify.js';
import type { Frame } from './frame.js';
import type { Position } from './isolate.js';
import type { PlaybookScope } from './playbook-scope.js';
import type { Clock, Step, StepDecision } from './world.js';

type WorkOf<Kind> = Extract<Work, { kind: Kind }>;

export function renderMap(value: Value | undefined, scope: PlaybookScope, key: string): JsonMap {
  const map = value ? render(value, scope) : {};
  if (isMap(map)) return map;
  throw new Misuse(`"${key}" must be a map, not ${described(map)}.`, 'Give it keys and values.').at(
    (value as Value).span,
  );
}

/** Does what a state says to do, once or for each item. */
export class StateWork {
  #classification: Classification | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly state: State,
    private readonly step: Step,
    private readonly clock: Clock,
  ) {}

  get table(): StepDecision['table'] {
    const { work } = this.state;
    return work.kind === 'table' ? { name: work.table.name, tallies: this.#classification?.tallies ?? [] } : undefined;
  }

  async perform(scope: PlaybookScope): Promise<Json> {
    return this.state.each ? this.#repeat(this.state.each, scope) : this.#once(this.step, scope);
  }

  async #repeat({ list, until, parallel }: Each, scope: PlaybookScope): Promise<Json[]> {
    const items = render(list, scope);
    if (!Array.isArray(items))
      throw new Misuse(`"each" needs a list, not ${described(items)}.`, 'Give it a list.').at(list.span);
    const width = parallel ? render(parallel, scope) : 1;
    if (typeof width !== 'number' || width < 1) {
      throw new Misuse(`"parallel" cannot be ${described(width)}.`, 'Give it 1 or more.').at((parallel as Value).span);
    }

    const { key, playbook, state } = this.step;
    const results: Json[] = [];
    const failures: { index: number; error: unknown }[] = [];
    let next = 0;
    let stopped = false;
    const takeItems = async (): Promise<void> => {
      while (next < items.length && !stopped) {
        const index = next++;
        const step = { key: `${key}[${index}]`, playbook, state };
        try {
          const itemScope = this.#scopeOfItem(step, scope).with({ item: items[index] });
          const result = await this.#once(step, itemScope);
          results[index] = result;
          if (!until) continue;
          const { rule } = await decide(
            [{ name: 'until', when: until }],
            this.frame.playbook.conditions,
            itemScope.with({ result }),
          );
          stopped = rule !== undefined;
        } catch (error) {
          stopped = true;
          failures.push({ index, error });
        }
      }
    };
    const takesTurns = width > 1 && exclusiveActionOf(this.frame.playbook, this.state, this.frame.execution.registry);
    // Items under way always finish, so nothing is still writing when the failure is handled.
    await Promise.all(Array.from({ length: Math.min(takesTurns ? 1 : Math.floor(width), items.length) }, takeItems));
    failures.sort((one, other) => one.index - other.index);
    const first = failures.find(({ error }) => !(error instanceof FixbookError)) ?? failures[0];
    if (first) throw first.error;
    return results;
  }

  /** The run can be resumed on other terms between two items, except in a table, which never pauses. */
  #scopeOfItem({ key }: Step, scope: PlaybookScope): PlaybookScope {
    const { frame, state } = this;
    return state.work.kind === 'table' ? scope : frame.under(frame.execution.world.terms(key, 'begin'), scope);
  }

  #once(step: Step, scope: PlaybookScope): Promise<Json> | Json {
    const { work } = this.state;
    switch (work.kind) {
      case 'do':
        return this.#act(work, step, scope);
      case 'call':
        return this.#call(work, step, scope);
      case 'table':
        this.#classification ??= new Classification(this.frame.playbook, work);
        return this.#classification.of(scope);
      case 'steps':
        return own(scope.fact('steps') as JsonMap, work.last) ?? null;
      case 'approve':
        return this.#approve(work, step, scope);
      default:
        return null;
    }
  }

  async #approve({ question }: WorkOf<'approve'>, step: Step, scope: PlaybookScope): Promise<Json> {
    return { approved: await this.frame.execution.world.approve(step, asText(render(question, scope)).trimEnd()) };
  }

  async #act(work: WorkOf<'do'>, step: Step, scope: PlaybookScope): Promise<Json> {
    const { registry, world } = this.frame.execution;
    const { name, span } = work.action;
    const action = registry.actions.get(name) as Action;
    const { key, playbook, state } = step;
    await this.frame.reach({ playbook, state, action: name }, scope);
    // An action may change what it is given.
    const input = inputFor(action.input as JsonMap, deepCopy(renderMap(work.with, scope, 'with')), name, span);
    return world.perform({ key, playbook, state, name, action, input, directory: this.frame.directory });
  }

  async #call(work: WorkOf<'call'>, step: Step, scope: PlaybookScope): Promise<Json> {
    const { name, span } = work.playbook;
    const callee = this.frame.playbook.callees.get(name) as Playbook;
    const given = mapValues(renderMap(work.with, scope, 'with'), (value, key) =>
      takesDefaults(callee.inputs.get(key)?.schema) ? deepCopy(value) : value,
    );
    const inputs = inputFor(callee.inputSchema, given, callee.name, span);
    const first = policyOfCall(work, callee, scope);
    const policy = (later: PlaybookScope): JsonMap => (later === scope ? first : policyOfCall(work, callee, later));
    const answer = this.frame.execution.world.answerCall?.(step, callee.name, inputs);
    if (answer) return answer;

    const folder = work.in ? asText(render(work.in, scope)) : '.';
    const directory = isAbsolute(folder) ? folder : join(this.frame.directory, folder);
    const here = { key: step.key, directory };
    const frameAt = (position: Position): Frame => this.frame.callee(callee, inputs, position, { scope, policy });
    const { outcome, outputs, message } = await (work.isolate
      ? this.frame.isolate(here, frameAt, this.clock)
      : frameAt(here).run(this.clock));
    return { outcome, outputs, message };
  }
}

function policyOfCall({ policy, playbook }: WorkOf<'call'>, callee: Playbook, scope: PlaybookScope): JsonMap {
  const given = renderMap(policy, scope, 'policy');
  const [mistake] = policyMistakes(callee, given, policyForCallers(callee));
  if (mistake) throw new Misuse(mistake.message, mistake.hint, mistake.code).at(playbook.span);
  return given;
}

/** Validation writes defaults into a value, and the caller's must stay as it is. */
function takesDefaults(schema: unknown): boolean {
  return /"(default|\$ref)":/.test(JSON.stringify(schema ?? {}));
}

/** A null leaves an optional input out, so that `${{ inputs.?x }}` passes on "not given". */
function inputFor(schema: JsonMap, given: JsonMap, name: string, span: Span): JsonMap {
  const properties = isMap(schema.properties) ? schema.properties : {};
  const kept = Object.entries(given).filter(([key, value]) => value !== null || takesNull(own(properties, key)));
  try {
    return validatedInPlace(schema, Object.fromEntries(kept), 'bad-input', `${name} cannot take this input`);
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    throw errorAt(span, error.code, error.message, error.hint ?? '');
  }
}
