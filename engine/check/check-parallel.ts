import type { Registry } from '../actions/registry.js';
import type { Problems } from '../errors/problem.js';
import { clashAmongBranches, exclusiveActionOf } from '../playbook/isolation.js';
import { writtenName } from '../playbook/made-up-names.js';
import { type Job, jobsOf, type Playbook } from '../playbook/playbook.js';

/** The one error that stops no run, since a released playbook may have it. Its items then take turns. */
export const PARALLEL_EDITS = 'parallel-edits';

export function checkParallel(playbook: Playbook, registry: Registry, problems: Problems): void {
  for (const job of [...playbook.states.values()].flatMap(jobsOf)) {
    checkItems(playbook, job, registry, problems);
    const clash = clashAmongBranches(playbook, job, registry);
    if (!clash) continue;
    const { branch, other, action } = clash;
    problems.error(
      branch.span,
      PARALLEL_EDITS,
      `The branches "${branch.name}" and "${other.name}" cannot run at once: with ${action} in one work tree, they would erase each other's edits.`,
      `${howToIsolate(branch)} to give it a tree of its own, or make them two states. Until then a run takes them one at a time.`,
    );
  }
}

function checkItems(playbook: Playbook, job: Job, registry: Registry, problems: Problems): void {
  const width = job.each?.parallel;
  if (!width || (width.kind === 'literal' && width.value === 1)) return;
  const action = exclusiveActionOf(playbook, job, registry);
  if (!action) return;
  problems.error(
    width.span,
    PARALLEL_EDITS,
    `The items of "${writtenName(job.name)}" cannot run at once: with ${action} in one work tree, they would erase each other's edits.`,
    `${howToIsolate(job)} to give each a tree of its own, or remove "parallel". Until then a run takes them one at a time.`,
  );
}

function howToIsolate({ work }: Job): string {
  return work.kind === 'call' ? 'Add "isolate: true"' : 'Call a playbook with "isolate: true"';
}
