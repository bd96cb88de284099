import type { Package } from '../../../../sdk/index.js';
import { packagesNamed } from '../packages.js';
import { asPrerequisites, putAfter, type Step } from '../step.js';

/** One task of one package, as turbo or nx defines it. */
export interface Task {
  /** `build` in the same package, `^build` in those that it depends on, or `name#build` in that one. */
  readonly dependsOn: readonly string[];
  /** None when the package does not have the task. */
  readonly steps: Step[];
}

/** The steps of some tasks, each after those that it depends on. Null when there is none. */
export function runTasks(
  all: readonly Package[],
  wanted: readonly (readonly [Package, string])[],
  define: (one: Package, task: string, isWanted: boolean) => Task,
): Step[] | null {
  const steps: Step[] = [];
  const asked = new Set(wanted.map(([{ folder }, name]) => `${folder}#${name}`));
  /** For each task, its steps and all that come before them. */
  const reached = new Map<string, readonly Step[]>();

  function visit(one: Package, name: string): readonly Step[] {
    const key = `${one.folder}#${name}`;
    const known = reached.get(key);
    if (known) return known;
    reached.set(key, []);
    const task = define(one, name, asked.has(key));
    const before = task.dependsOn.flatMap((entry) => {
      const [owner, other] = entry.split('#');
      if (other !== undefined) return packagesNamed(all, [owner ?? '']).flatMap((found) => visit(found, other));
      if (!entry.startsWith('^')) return visit(one, entry);
      return packagesNamed(all, one.dependencies).flatMap((found) => visit(found, entry.slice(1)));
    });
    const earlier = asPrerequisites([...new Set(before)]);
    putAfter(earlier, task.steps, true);
    steps.push(...task.steps);
    reached.set(key, [...earlier, ...task.steps]);
    return reached.get(key) ?? [];
  }

  for (const [one, name] of wanted) visit(one, name);
  return steps.length > 0 ? steps : null;
}
