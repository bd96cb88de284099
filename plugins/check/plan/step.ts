// A job in the making: while commands are being followed, steps point at one another and remember how they were reached.

import { hash } from 'node:crypto';
import { relative } from 'node:path';
import type { Reached, Use } from '../../../sdk/index.js';
import type { Job } from './job.js';
import type { Role } from './roles.js';

export interface Step extends Reached {
  readonly use?: Use;
  /** The variables that the command itself sets, which make it another job. */
  readonly ownEnv: Readonly<Record<string, string>>;
  role: Role;
  launch: Job['launch'];
  readonly needs: Set<Step>;
  readonly after: Set<Step>;
}

export const makesFiles = ({ tool, use, role }: Step): boolean => (tool ? use === 'builds' : role === 'build');

const keepsGuard = ({ role }: Step): boolean => role === 'other' || role === 'never';

/** A linter beside a compiler reads the same source, and not what the compiler writes. */
export function mayRead(step: Step, before: Step): boolean {
  const isBeside = step.tool && step.tool !== before.tool && step.role === 'check' && step.folder === before.folder;
  return !before.tool || (makesFiles(before) && !isBeside);
}

/**
 * Puts steps after others. A check waits only for what may make its input. Any other command keeps its guard, and runs
 * only when all before it have passed, since nothing says that it is safe to run otherwise.
 */
export function putAfter(earlier: readonly Step[], later: readonly Step[], isGuarded: boolean): void {
  for (const step of later) {
    for (const before of earlier) {
      if (before === step) continue;
      // A compiler writes its output though it finds errors.
      if (isGuarded && (keepsGuard(step) || (!before.tool && makesFiles(before)))) step.needs.add(before);
      else if (mayRead(step, before)) step.after.add(before);
    }
  }
}

/** Steps that follow one another. Each is put after just enough of those before it to come after them all. */
export class Sequence {
  readonly steps: Step[] = [];
  readonly #makers: Step[] = [];
  /** The last step that kept its guard stands for all before it. */
  #unvouched: Step[] = [];
  #lastWhole: Step[] = [];

  add(found: readonly Step[], isGuarded = true): void {
    for (const step of found) {
      const recent = isGuarded && keepsGuard(step) ? this.#unvouched : this.#lastWhole;
      putAfter([...this.#makers, ...recent], [step], isGuarded);
    }
    if (isGuarded && found.some(keepsGuard)) this.#unvouched = [];
    for (const step of found) {
      this.steps.push(step);
      this.#unvouched.push(step);
      if (makesFiles(step)) this.#makers.push(step);
      if (!step.tool) this.#lastWhole = [step];
    }
  }
}

/** What the project declares to come first is a build, whatever its name. */
export function asPrerequisites(steps: readonly Step[]): readonly Step[] {
  for (const step of steps) if (step.role === 'other') step.role = 'build';
  return steps;
}

const ids = new WeakMap<Step, string>();

export function idOf(step: Step, root: string): string {
  const { folder, tool, command, launch, ownEnv } = step;
  const call = tool ? [tool.name, launch.args, launch.files] : command;
  const id = ids.get(step) ?? hash('sha1', JSON.stringify([relative(root, folder), call, ownEnv])).slice(0, 12);
  ids.set(step, id);
  return id;
}

export function jobOf(step: Step, root: string, naming: Pick<Job, 'source' | 'via'>, builds: boolean): Job {
  const { tool, folder, command, role, launch } = step;
  const idsOf = (steps: Set<Step>): string[] => [...new Set([...steps].map((one) => idOf(one, root)))];
  return {
    id: idOf(step, root),
    ...naming,
    tool: tool?.name ?? '',
    folder: relative(root, folder) || '.',
    command,
    role: role === 'never' ? 'other' : role,
    writes: !tool || tool.role === 'test-runner' || (builds && makesFiles(step)),
    needs: idsOf(step.needs),
    after: idsOf(step.after),
    launch,
  };
}
