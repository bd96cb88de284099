// A job in the making: while commands are being followed, steps point at one another and remember how they were reached.

import { hash } from 'node:crypto';
import { relative } from 'node:path';
import type { Tool, Use } from '../../../sdk/tool.js';
import type { Job } from './job.js';
import type { Role } from './roles.js';

/** A script or target on the way to a step. */
export interface Hop {
  readonly name: string;
  /** What runs it, in `folder`. */
  readonly command: string;
  readonly folder: string;
  /** The file that defines it. */
  readonly file: string;
}

export interface Step {
  /** Absolute. */
  readonly folder: string;
  readonly command: string;
  readonly tool?: Tool;
  readonly use?: Use;
  /** The variables that the command itself sets, which make it another job. */
  readonly ownEnv: Readonly<Record<string, string>>;
  readonly trail: readonly Hop[];
  role: Role;
  launch: Job['launch'];
  readonly needs: Set<Step>;
  readonly after: Set<Step>;
}

export const makesFiles = ({ tool, use, role }: Step): boolean => (tool ? use === 'builds' : role === 'build');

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
    const keepsGuard = isGuarded && (step.role === 'other' || step.role === 'never');
    for (const before of earlier) {
      if (before === step) continue;
      // A compiler writes its output though it finds errors.
      if (keepsGuard || (isGuarded && !before.tool && makesFiles(before))) step.needs.add(before);
      else if (mayRead(step, before)) step.after.add(before);
    }
  }
}

/** What the project declares to come first is a build, whatever its name. */
export function asPrerequisites(steps: readonly Step[]): readonly Step[] {
  for (const step of steps) if (step.role === 'other') step.role = 'build';
  return steps;
}

export function idOf({ folder, tool, command, launch, ownEnv }: Step, root: string): string {
  const call = tool ? [tool.name, launch.args, launch.files] : command;
  return hash('sha1', JSON.stringify([relative(root, folder), call, ownEnv])).slice(0, 12);
}

export function jobOf(step: Step, root: string, naming: Pick<Job, 'source' | 'via'>, builds: boolean): Job {
  const { tool, folder, command, role, launch } = step;
  const ids = (steps: Set<Step>): string[] => [...new Set([...steps].map((one) => idOf(one, root)))];
  return {
    id: idOf(step, root),
    ...naming,
    tool: tool?.name ?? '',
    folder: relative(root, folder) || '.',
    command,
    role: role === 'never' ? 'other' : role,
    writes: !tool || tool.role === 'test-runner' || (builds && makesFiles(step)),
    needs: ids(step.needs),
    after: ids(step.after),
    launch,
  };
}
