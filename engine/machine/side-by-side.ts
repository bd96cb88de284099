// The parts of one visit that can run at once: the items of `each`, and branches.
import type { Json, JsonMap } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render } from '../expressions/render.js';
import type { Value } from '../expressions/value.js';
import { clashAmongBranches, exclusiveActionOf } from '../playbook/isolation.js';
import { type Branch, branchesOf, type Each, type Job } from '../playbook/playbook.js';
import type { PlaybookScope } from './playbook-scope.js';
import { meets, type Perform, partOf, type Site } from './site.js';
import type { Step } from './world.js';

export async function forEachItem(
  job: Job,
  { list, until, parallel }: Each,
  site: Site,
  perform: Perform,
): Promise<Json[]> {
  const { frame, scope } = site;
  const items = render(list, scope);
  if (!Array.isArray(items))
    throw new Misuse(`"each" needs a list, not ${described(items)}.`, 'Give it a list.').at(list.span);
  const width = parallel ? render(parallel, scope) : 1;
  if (typeof width !== 'number' || width < 1) {
    throw new Misuse(`"parallel" cannot be ${described(width)}.`, 'Give it 1 or more.').at((parallel as Value).span);
  }

  const results: Json[] = [];
  const takesTurns = width > 1 && exclusiveActionOf(frame.playbook, job, frame.execution.registry);
  await atOnce(items.length, takesTurns ? 1 : Math.floor(width), async (index) => {
    // A table never pauses, so its terms cannot change between two items.
    const part = job.work.kind === 'table' ? site : partOf(site, index);
    const itemScope = part.scope.with({ item: items[index] });
    const result = await perform(part.step, itemScope);
    results[index] = result;
    return until !== undefined && meets(until, frame, itemScope.with({ result }));
  });
  return results;
}

export async function inBranches(
  job: Job,
  site: Site,
  perform: (branch: Branch, step: Step, scope: PlaybookScope) => ReturnType<Perform>,
): Promise<JsonMap> {
  const { frame } = site;
  const branches = branchesOf(job);
  const results: JsonMap = Object.fromEntries(branches.map(({ name }) => [name, null]));
  const takesTurns = clashAmongBranches(frame.playbook, job, frame.execution.registry);
  await atOnce(branches.length, takesTurns ? 1 : branches.length, async (index) => {
    const branch = branches[index] as Branch;
    const { step, scope } = partOf(site, branch.name);
    if (branch.if && !(await meets(branch.if, frame, scope))) return false;
    await frame.reach({ playbook: step.playbook, state: step.state, rule: branch.name }, scope);
    results[branch.name] = await perform(branch, step, scope);
    return false;
  });
  return results;
}

/**
 * Begins no more parts once one has failed, or has answered true. Those under way always finish, so nothing is still
 * writing when the failure is handled. A pause goes before a failure, and an earlier part's before a later one's.
 */
async function atOnce(count: number, width: number, doPart: (index: number) => Promise<boolean>): Promise<void> {
  const failures: { index: number; error: unknown }[] = [];
  let next = 0;
  let stopped = false;
  const takeParts = async (): Promise<void> => {
    while (next < count && !stopped) {
      const index = next++;
      try {
        if (await doPart(index)) stopped = true;
      } catch (error) {
        stopped = true;
        failures.push({ index, error });
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, count) }, takeParts));
  failures.sort((one, other) => one.index - other.index);
  const first =
    failures.find(({ error }) => !(error instanceof FixbookError)) ??
    // Or `on_error` could catch another part's failure, and go on past the breach.
    failures.find(({ error }) => (error as FixbookError).code === 'invariant-violated') ??
    failures[0];
  if (first) throw first.error;
}
