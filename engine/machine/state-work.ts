import { isAbsolute, join } from 'node:path';
import type { Action } from '../actions/define.js';
import { deepCopy, type Json, type JsonMap, own } from '../data/json.js';
import { render } from '../expressions/render.js';
import { asText } from '../expressions/text-functions.js';
import type { Job, Playbook, State, Work } from '../playbook/playbook.js';
import { inputFor, inputsOfCall, policyOfCall, renderMap } from './arguments.js';
import { Classification } from './classify.js';
import type { Frame } from './frame.js';
import type { Position } from './isolate.js';
import type { PlaybookScope } from './playbook-scope.js';
import { type RetryFacts, withRetries } from './retry.js';
import { forEachItem, inBranches } from './side-by-side.js';
import type { Clock, Retried, Step, StepDecision } from './world.js';

type WorkOf<Kind> = Extract<Work, { kind: Kind }>;

/** Does what a state says to do: for each item, in as many tries as it takes. */
export class StateWork {
  /** The tries that did not do, of the state and of its items and branches. */
  readonly retried: Retried[] = [];
  /** How the state's own `retry` ended. */
  retry: RetryFacts | undefined;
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

  perform(scope: PlaybookScope): Promise<Json> | Json {
    return this.#job(this.state, this.step, scope);
  }

  #job(job: Job, step: Step, scope: PlaybookScope): Promise<Json> | Json {
    const { frame } = this;
    if (!job.each) return this.#tries(job, step, scope);
    return forEachItem(job, job.each, { frame, step, scope }, (item, itemScope) => this.#tries(job, item, itemScope));
  }

  #tries(job: Job, step: Step, scope: PlaybookScope): Promise<Json> | Json {
    const { frame, state, retried } = this;
    if (!job.retry) return this.#once(job, step, scope);
    const ending = withRetries(job.retry, { frame, step, scope }, retried, (one, its) => this.#once(job, one, its));
    return ending.then(({ result, facts }) => {
      if (job === state && !job.each) this.retry = facts;
      return result;
    });
  }

  #once(job: Job, step: Step, scope: PlaybookScope): Promise<Json> | Json {
    const { work } = job;
    switch (work.kind) {
      case 'do':
        return this.#act(work, step, scope);
      case 'call':
        return this.#call(work, step, scope);
      case 'table':
        this.#classification ??= new Classification(this.frame.playbook, work);
        return this.#classification.of(scope);
      case 'steps':
      case 'outcome':
        return work.last ? (own(scope.fact('steps') as JsonMap, work.last) ?? null) : null;
      case 'approve':
      case 'ask':
        return this.#ask(work, step, scope);
      case 'branches':
        return inBranches(job, { frame: this.frame, step, scope }, (branch, one, its) => this.#job(branch, one, its));
      default:
        return null;
    }
  }

  async #ask({ kind, question }: WorkOf<'approve' | 'ask'>, step: Step, scope: PlaybookScope): Promise<Json> {
    const { world } = this.frame.execution;
    const text = asText(render(question, scope)).trimEnd();
    return kind === 'ask' ? { answer: await world.ask(step, text) } : { approved: await world.approve(step, text) };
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
    const callee = this.frame.playbook.callees.get(work.playbook.name) as Playbook;
    const inputs = inputsOfCall(work, callee, scope);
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
