// Which jobs a change cannot reach.

import { relative, resolve } from 'node:path';
import type { Package } from '../../../sdk/index.js';
import type { Job } from '../plan/job.js';
import { dependenciesAmong, packageHolding } from '../plan/packages.js';
import type { Outcome } from './outcome.js';
import type { Earlier } from './results.js';

/** A manifest or a config may be read from anywhere, and no tool lists those. */
const SETTINGS = /(^|\/)(\.[^/]*|[^/]*(\.(jsonc?|ya?ml|toml|lock|mod)|config\.\w+))$/;

/** The packages that hold some files, from the root. */
export function packagesRead(files: readonly string[], packages: readonly Package[], root: string): string[] {
  const folders = new Set(
    files.filter((file) => !file.includes('/node_modules/')).map((file) => file.replace(/[^/]*$/, '')),
  );
  return [...new Set([...folders].flatMap((folder) => packageHolding(packages, folder) ?? []))].map(({ folder }) =>
    relative(root, folder),
  );
}

/** The earlier outcomes that still hold, and those of tests that are put off, by the id of their job. */
export function reusable(
  jobs: readonly Job[],
  earlier: Earlier,
  packages: readonly Package[],
  root: string,
): Map<string, Outcome> {
  const { changed, defer_tests: defersTests, again = [] } = earlier;
  const touched = changed.map((file) =>
    SETTINGS.test(file) ? undefined : packageHolding(packages, resolve(root, file))?.folder,
  );
  const homeOf = ({ folder }: Job): Package | undefined => packageHolding(packages, resolve(root, folder));

  function isReached(job: Job): boolean {
    const home = homeOf(job);
    if (changed.length === 0) return false;
    if (!home || touched.includes(undefined)) return true;
    // What one tool was seen to read from a package, its other tools may read too.
    const neighbours = new Set(jobs.filter((other) => homeOf(other) === home).map(({ id }) => id));
    const read = earlier.jobs
      .flatMap(({ id, reads }) => (neighbours.has(id) ? reads : []))
      .map((folder) => resolve(root, folder));
    const inputs = [home, ...dependenciesAmong(packages, home)].map(({ folder }) => folder).concat(read);
    return touched.some((folder) => inputs.some((input) => `${folder}/`.startsWith(`${input}/`)));
  }

  const kept = new Map<string, Outcome>();
  let start = 0;
  for (const result of earlier.jobs) {
    const diagnostics = earlier.diagnostics.slice(start, start + result.count);
    start += result.count;
    const job = jobs.find(({ id }) => id === result.id);
    if (!job || again.includes(job.id)) continue;
    const holds = result.evidence !== 'not_run' && !result.deferred && !isReached(job);
    const deferred = !holds && !!defersTests && job.role === 'test' && jobs.some(({ role }) => role !== 'test');
    const reused = holds && (result.reused || changed.length > 0);
    if (holds || deferred)
      kept.set(job.id, { job, diagnostics, tests: [], result: { ...result, seconds: 0, reused, deferred } });
  }
  // What a build left on disk may be from an attempt that was since undone.
  for (const job of jobs.toReversed()) {
    if (kept.has(job.id)) continue;
    for (const id of [...job.needs, ...job.after])
      if (kept.get(id)?.job.writes && kept.get(id)?.result.reused) kept.delete(id);
  }
  return kept;
}
