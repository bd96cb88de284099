import type { Action, Effect } from '../../engine/actions/define.js';
import type { Step } from '../../engine/machine/world.js';
import { mayWrite } from '../../engine/playbook/effects.js';
import { type Playbook, withCallees, worksOf } from '../../engine/playbook/playbook.js';
import { DeathWatch } from '../../host/death-watch.js';
import type { Project } from '../project/project.js';
import type { StoredRun } from './run-store.js';
import { takeWorkTree, type Waiting } from './take-locks.js';

export function actionsOf(playbook: Playbook, { registry }: Project): Action[] {
  return withCallees(playbook).flatMap(({ actions }) => actions.flatMap((name) => registry.actions.get(name) ?? []));
}

export function edits(playbook: Playbook, project: Project): boolean {
  const { registry } = project;
  const writes = (name: string): boolean => registry.actions.get(name)?.effect === 'write';
  // Reading the states of a built-in playbook builds it.
  const suspects = withCallees(playbook).filter(({ actions }) => actions.some(writes));
  return suspects.some(({ states }) => worksOf(states).some((work) => mayWrite(work, registry)));
}

export function startsRuns(playbook: Playbook, project: Project): boolean {
  return actionsOf(playbook, project).some((action) => action.startsRuns);
}

/**
 * Whether a run takes the work tree's lock before its first step. `hasSnapshots`: it is resumed, and has had it.
 * `isPrivate`: it works in a tree of its own.
 */
export function locksAtStart(playbook: Playbook, project: Project, hasSnapshots = false, isPrivate = false): boolean {
  if (isPrivate || playbook.lock === 'on_write') return hasSnapshots;
  return edits(playbook, project) || actionsOf(playbook, project).some(({ effectOf }) => effectOf !== undefined);
}

/** A run as the one writer of its work tree: from its start or, under `lock: on_write`, from when it needs to be. */
export class Writer {
  readonly #canEdit: boolean;
  /** A playbook that edits must not act on what it saw before it had the lock, so its first action takes it. */
  readonly #lockingPlaybooks: ReadonlySet<string>;
  #hasLock: boolean;
  #taking: Promise<void> | undefined;
  #release: (() => void) | undefined;
  #watch: DeathWatch | undefined;

  constructor(
    private readonly run: StoredRun,
    playbook: Playbook,
    project: Project,
    private readonly waiting: Waiting,
    hasLock: boolean,
  ) {
    this.#canEdit = edits(playbook, project);
    const locking = withCallees(playbook).filter((one) => one.lock === 'at_start' && edits(one, project));
    this.#lockingPlaybooks = new Set(locking.flatMap(withCallees).map(({ name }) => name));
    this.#hasLock = hasLock;
    if (hasLock) this.watch();
  }

  /** It has the lock and actions that write, so it may act later on what it has only looked at so far. */
  get edits(): boolean {
    return this.#canEdit && this.#hasLock;
  }

  readonly track = (group: number, running: boolean): void => this.#watch?.track(group, running);

  /** From here on, a kill of this process ends those that it started. */
  watch(): void {
    this.#watch ??= new DeathWatch(this.run.deathFile);
  }

  async before({ playbook }: Step, effect: Effect): Promise<void> {
    if (this.#hasLock || (effect !== 'write' && !this.#lockingPlaybooks.has(playbook))) return;
    this.#taking ??= this.#take();
    await this.#taking;
  }

  stop(isCutShort: boolean): void {
    this.#watch?.stop(isCutShort);
    this.#release?.();
  }

  async #take(): Promise<void> {
    this.#release = await takeWorkTree(this.run, this.waiting);
    this.#hasLock = true;
    this.watch();
  }
}
