import { isIsolated, UNMERGED } from '../playbook/isolation.js';
import { nameOfMove, writtenName } from '../playbook/made-up-names.js';
import {
  type Branch,
  calleeOf,
  type Invariant,
  type Job,
  type Playbook,
  type Reference,
  type Rule,
  type State,
} from '../playbook/playbook.js';
import { isInside, isWithin, namesOf, type Point } from '../playbook/points.js';
import { canEndIn, liveRules, rulesAfterOutcome } from './outcome-rules.js';

/** The steps taken so far, last first, so that extending a path costs nothing. */
interface Trail {
  readonly label: string;
  readonly before?: Trail;
  /** The steps inside a call, which are shared by every caller. */
  readonly inside?: Trail;
  /** The call ended properly and left the invariant as it was, so a long path can do without its steps. */
  readonly isAside?: boolean;
}

/** A path, and the one thing that matters about it: whether `require` is still owed. */
interface Walker {
  readonly owes: boolean;
  readonly trail?: Trail;
}

interface Exit extends Walker {
  /** Nothing, when the playbook failed. */
  readonly outcome?: string;
}

/** How one go at a job's work can end. */
interface Way extends Exit {
  readonly isFailure?: boolean;
}

class Broken extends Error {
  constructor(public trail: Trail) {
    super('The invariant is broken.');
  }
}

/** A path that breaks the invariant, or nothing when none does. */
export function findViolation(playbook: Playbook, invariant: Invariant): string[] | undefined {
  try {
    const exits = new Prover(playbook, invariant).explore(playbook, invariant.before.length > 0);
    const unpaid = invariant.after.length > 0 && exits.find(({ outcome, owes }) => outcome !== undefined && owes);
    return unpaid ? pathOf(unpaid.trail) : undefined;
  } catch (error) {
    if (error instanceof Broken) return pathOf(error.trail);
    throw error;
  }
}

const LONGEST_FULL_PATH = 12;

function pathOf(trail: Trail | undefined): string[] {
  const full = labelsOf(trail, true);
  return full.length > LONGEST_FULL_PATH ? labelsOf(trail, false) : full;
}

function labelsOf(trail: Trail | undefined, withAsides: boolean): string[] {
  const steps: Trail[] = [];
  for (let step = trail; step; step = step.before) if (withAsides || !step.isAside) steps.push(step);
  return steps.reverse().flatMap(({ label, inside }) => (inside ? labelsOf(inside, withAsides) : label));
}

/** The exits of called playbooks in which an invariant names nothing. They are the same for all such invariants. */
const bystanders = new WeakMap<Playbook, Exit[]>();

/**
 * Walks every state with `require` owed and not owed, so the work is linear in the playbook's size. A called playbook
 * is summarised once for each of the two: the outcomes that it can end in, and what is owed then.
 */
class Prover {
  readonly #summaries = new Map<string, Exit[]>();

  constructor(
    private readonly owner: Playbook,
    private readonly invariant: Invariant,
  ) {}

  explore(playbook: Playbook, owes: boolean): Exit[] {
    const key = `${owes} ${playbook.file}`;
    const exits = this.#summaries.get(key) ?? this.#summarise(playbook, owes);
    this.#summaries.set(key, exits);
    return exits;
  }

  #summarise(playbook: Playbook, owes: boolean): Exit[] {
    const { before, after, require, since } = this.invariant;
    const isNamed = (): boolean => [before, after, require, since].flat().some(({ name }) => isWithin(playbook, name));
    if (playbook === this.owner || isNamed()) return this.#walk(playbook, owes);
    const exits = bystanders.get(playbook) ?? this.#walk(playbook, owes);
    bystanders.set(playbook, exits);
    return exits.map((exit) => ({ ...exit, owes }));
  }

  #walk(playbook: Playbook, owesAtStart: boolean): Exit[] {
    const exits = new Map<string, Exit>();
    const queue = new Map<string, { state: State; walker: Walker; cleaning: boolean }>();
    const go = ({ name }: Reference, walker: Walker, cleaning: boolean): void => {
      const [key, state] = [`${name} ${walker.owes} ${cleaning}`, playbook.states.get(name)];
      if (state && !queue.has(key)) queue.set(key, { state, walker, cleaning });
    };
    const leave = (walker: Walker, outcome?: string): void => {
      if (!exits.has(`${outcome} ${walker.owes}`)) exits.set(`${outcome} ${walker.owes}`, { ...walker, outcome });
    };

    go(playbook.start, { owes: owesAtStart }, false);
    for (const { state, walker, cleaning } of queue.values()) {
      const point = { playbook: playbook.name, state: state.name };
      const prefix = playbook === this.owner ? '' : `${playbook.name}/`;
      const name = prefix + writtenName(state.name);
      const entered = state.begins.reduce(
        (arrived, begun) => this.#reach(playbook, { ...point, state: begun }, name, arrived),
        walker,
      );
      const { done, failed } = this.#work(playbook, state, point, name, entered);

      for (const { outcome, ran, ...after } of done) {
        const passed = ran ? this.#pass(playbook, point, after) : after;
        if (state.rules.length === 0)
          leave(step(passed, name), !cleaning && state.work.kind === 'outcome' ? state.work.outcome : undefined);
        const rules: readonly Rule[] =
          outcome === undefined ? liveRules(state.rules) : rulesAfterOutcome(playbook, state, outcome).rules;
        for (const rule of rules) {
          const firing = { ...point, rule: rule.name };
          const label = prefix + nameOfMove(state.name, rule.name);
          go(
            rule.to,
            step(this.#pass(playbook, firing, this.#reach(playbook, firing, label, passed)), label),
            cleaning,
          );
        }
      }
      for (const failure of failed.map((one) => step(one, `${name} (fails)`))) {
        if (state.onError) go(state.onError, failure, cleaning);
        else if (playbook.finally && !cleaning) go(playbook.finally, failure, true);
        else leave(failure);
      }
    }
    return [...exits.values()];
  }

  /** The ways that a job can finish, and can fail. `ran` is false after an `each` of no items. */
  #work(
    playbook: Playbook,
    job: Job,
    point: Point,
    name: string,
    entered: Walker,
  ): { done: (Exit & { ran: boolean })[]; failed: Walker[] } {
    const { each, retry, work } = job;
    const mayBeEmpty = each && !(each.list.kind === 'list' && each.list.items.length > 0);
    const done: (Exit & { ran: boolean })[] = mayBeEmpty ? [{ ...entered, ran: false }] : [];
    const failed = [entered];
    const starts = [entered];
    for (const start of starts) {
      for (const { outcome, isFailure, ...walker } of this.#once(playbook, job, point, name, start)) {
        if (!isFailure && canEndIn(playbook, job, outcome))
          done.push({ ...walker, outcome: each ? undefined : outcome, ran: true });
        // A call's steps have been passed even if the calling state then fails. A failed state's own action has not.
        if (isFailure || work.kind !== 'do') failed.push(walker);
        const repeats = isFailure ? retry?.errors : (each ?? retry?.until);
        if (repeats && !starts.some(({ owes }) => owes === walker.owes)) starts.push(walker);
      }
    }
    return { done, failed };
  }

  /**
   * Branches may interleave in any way. So `require` is owed afterwards when some branch can leave it so by its own
   * doing, since that one may end last, or when it was owed before and no branch is sure to pass it.
   */
  #together(playbook: Playbook, branches: readonly Branch[], point: Point, name: string, entered: Walker): Way[] {
    const walk = (from: Walker) => branches.map((branch) => this.#branch(playbook, branch, point, name, from));
    const fromEntry = walk(entered);
    for (const branch of branches) this.#meetOthers(playbook, branch, branches, point, name, entered);
    const fromClear = entered.owes ? walk({ ...entered, owes: false }) : fromEntry;

    const owing = (walkers: readonly Walker[]): Walker | undefined => walkers.find(({ owes }) => owes);
    const staysOwed = entered.owes && fromEntry.every(({ done }) => owing(done));
    const finished = owing(fromClear.flatMap(({ done }) => done)) ?? { ...entered, owes: staysOwed };
    const failure = owing(fromClear.flatMap(({ failed }) => failed)) ?? entered;
    return [finished, { ...failure, isFailure: true }];
  }

  #branch(
    playbook: Playbook,
    branch: Branch,
    state: Point,
    name: string,
    from: Walker,
  ): Record<'done' | 'failed', Walker[]> {
    const [point, label] = [{ ...state, rule: branch.name }, `${name}.${branch.name}`];
    const { done, failed } = this.#work(playbook, branch, state, label, this.#reach(playbook, point, label, from));
    const passed = done.map(({ owes, trail, ran }) =>
      ran ? this.#pass(playbook, point, { owes, trail }) : { owes, trail },
    );
    return { done: branch.if ? [...passed, from] : passed, failed };
  }

  /** Another branch in the same tree may undo `require` at any moment, so nothing that this one passes protects it. */
  #meetOthers(
    playbook: Playbook,
    branch: Branch,
    all: readonly Branch[],
    point: Point,
    name: string,
    from: Walker,
  ): void {
    const { since } = this.invariant;
    const undoes = (other: Branch): boolean =>
      this.#isAmong(since, playbook, { ...point, rule: other.name }) ||
      since.some((reference) => isInside(playbook, other, reference.name));
    const other = all.find((one) => one !== branch && !(isIsolated(one) && isIsolated(branch)) && undoes(one));
    if (!other) return;
    const undone = { ...step(from, `${name}.${other.name}`), owes: true };
    new Prover(this.owner, { ...this.invariant, require: [] }).#branch(playbook, branch, point, name, undone);
  }

  #once(playbook: Playbook, state: Job, point: Point, name: string, walker: Walker): Way[] {
    if (state.work.kind === 'branches') return this.#together(playbook, state.work.branches, point, name, walker);
    if (state.work.kind === 'do') {
      const acting = { ...point, action: state.work.action.name };
      const begun = this.#reach(playbook, acting, name, walker);
      return [this.#pass(playbook, acting, begun), { ...begun, isFailure: true }];
    }
    const callee = calleeOf(playbook, state);
    if (!callee) return [walker];
    const through = (inside: Trail | undefined): Trail => ({ label: name, before: walker.trail, inside });
    try {
      const exits = this.explore(callee, walker.owes);
      // Whatever an isolated call comes to, its result may not fit.
      const unmerged = exits.flatMap((exit) =>
        isIsolated(state) && exit.outcome ? { ...exit, outcome: UNMERGED } : [],
      );
      return [...exits, ...unmerged].map((exit) => ({
        ...exit,
        trail: { ...through(exit.trail), isAside: exit.outcome !== undefined && exit.owes === walker.owes },
        isFailure: exit.outcome === undefined,
      }));
    } catch (error) {
      if (error instanceof Broken) error.trail = through(error.trail);
      throw error;
    }
  }

  /** Beginning something is enough to be guarded, and to undo `require`: it may have its effect and then fail. */
  #reach(playbook: Playbook, point: Point, label: string, walker: Walker): Walker {
    const { before, after, since } = this.invariant;
    if (walker.owes && this.#isAmong(before, playbook, point)) throw new Broken({ label, before: walker.trail });
    return this.#isAmong(since, playbook, point) || this.#isAmong(after, playbook, point)
      ? { ...walker, owes: true }
      : walker;
  }

  #pass(playbook: Playbook, point: Point, walker: Walker): Walker {
    return this.#isAmong(this.invariant.require, playbook, point) ? { ...walker, owes: false } : walker;
  }

  #isAmong(references: readonly Reference[], playbook: Playbook, point: Point): boolean {
    const names = references.length > 0 ? namesOf(point, playbook === this.owner) : [];
    return references.some(({ name }) => names.includes(name));
  }
}

function step({ owes, trail }: Walker, label: string): Walker {
  return { owes, trail: { label, before: trail } };
}
