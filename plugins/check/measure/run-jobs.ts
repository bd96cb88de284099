import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { FixbookError } from '../../../sdk/index.js';
import { diagnosticMaker } from '../identity/to-diagnostics.js';
import { type Job, labelOf } from '../plan/job.js';
import { packagesOf } from '../plan/packages.js';
import { notRun, type Outcome, outcomeOf } from './outcome.js';
import { importingOwnSource } from './own-source.js';
import type { Earlier } from './results.js';
import { packagesRead, reusable } from './reuse.js';
import { runJob, type Setting } from './run-job.js';

/** Jobs that only read run side by side. One that may write runs alone, after all before it. */
export async function runJobs(jobs: readonly Job[], setting: Setting, earlier?: Earlier): Promise<Outcome[]> {
  const { root, isDryRun } = setting;
  const isSpread = jobs.some(({ folder }) => folder !== '.');
  // Output that is read like a log has its paths looked for in the packages.
  const packages = isSpread || jobs.some(({ tool }) => tool === '') ? packagesOf(root) : [];
  const outcomes = earlier ? reusable(jobs, earlier, packages, root) : new Map<string, Outcome>();
  let complete = diagnosticMaker(root);

  function obstacleTo(job: Job): string | undefined {
    const before = (ids: readonly string[]): Outcome[] => ids.flatMap((id) => outcomes.get(id) ?? []);
    if (isDryRun && (job.tool === '' || job.role === 'test' || /\$\(|`/.test(job.launch.expand)))
      return 'It may write files, so a dry run leaves it out.';
    const unbuilt =
      isDryRun &&
      before([...job.needs, ...job.after]).find((one) => one.job.role === 'build' || (one.job.tool && one.job.writes));
    if (unbuilt) return `It needs what \`${labelOf(unbuilt.job)}\` builds, and a dry run builds nothing.`;
    const failed = before(job.needs).find(({ result }) => !result.passed);
    return failed && `It needs \`${labelOf(failed.job)}\`, which did not pass.`;
  }

  async function measure(job: Job): Promise<Outcome> {
    const obstacle = obstacleTo(job);
    if (obstacle) return notRun(job, obstacle);
    const started = performance.now();
    try {
      const report = await runJob(importingOwnSource(job, setting.place), setting, packages);
      const seconds = Math.round(performance.now() - started) / 1000;
      if (job.writes) complete = diagnosticMaker(root);
      const reads = isSpread ? packagesRead(report.reads ?? [], packages, root) : [];
      return outcomeOf(job, report, resolve(root, job.folder), complete, { seconds, reads });
    } catch (error) {
      if (error instanceof FixbookError && ['missing-tool', 'nothing-checked'].includes(error.code))
        return notRun(job, error.message, error);
      throw error;
    }
  }

  const limit = pLimit(Math.max(2, availableParallelism()));
  let running: Promise<unknown>[] = [];
  async function finish(): Promise<void> {
    // When one fails the others are still waited for, so that none outlives this step.
    await Promise.allSettled(running);
    await Promise.all(running);
    running = [];
  }
  for (const job of jobs.filter(({ id }) => !outcomes.has(id))) {
    if (job.writes || job.needs.length > 0) await finish();
    running.push(limit(async () => outcomes.set(job.id, await measure(job))));
    if (job.writes) await finish();
  }
  await finish();
  return jobs.flatMap(({ id }) => outcomes.get(id) ?? []);
}
