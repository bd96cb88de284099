// One measurement: from the names of checks to their diagnostics, with the evidence for each.
import { realpathSync } from 'node:fs';
import type { Diagnostic } from '../../../sdk/index.js';
import { compare } from '../identity/compare.js';
import { UniqueFingerprints } from '../identity/fingerprint.js';
import { projectRelative, toDiagnostics } from '../identity/to-diagnostics.js';
import type { Job, Plan } from '../plan/job.js';
import { inOrder, jobsBySource } from '../plan/jobs-for.js';
import type { Outcome } from './outcome.js';
import { withoutRepeats } from './repeats.js';
import type { CheckResult, Earlier, Measurement } from './results.js';
import type { Setting } from './run-job.js';
import { runJobs } from './run-jobs.js';
import { recordJob } from './test-record.js';
import { explainImports } from './unresolved.js';

export interface Request {
  readonly sources: readonly string[];
  readonly plan?: Plan;
  readonly baseline?: readonly Diagnostic[];
  readonly earlier?: Earlier;
}

export interface Measured {
  readonly measurement: Measurement;
  readonly outcomes: readonly Outcome[];
}

export async function measure({ sources, plan, baseline, earlier }: Request, setting: Setting): Promise<Measured> {
  const { root } = setting;
  const bySource = jobsBySource(sources, { ...setting, plan });
  const ran = await runJobs(inOrder([...bySource.values()].flat()), setting, earlier);
  const found = new Set(plan?.sources.filter((source) => !Object.hasOwn(setting.config, source)));
  const all = accountForRefusals(ran, bySource, found, root);
  const outcomes = withoutRepeats(all);

  const unique = new UniqueFingerprints();
  const measured = outcomes.flatMap(({ diagnostics }) => diagnostics);
  for (const diagnostic of measured) diagnostic.fingerprint = unique.claim(diagnostic.fingerprint);
  explainImports(measured, root);
  const comparison = baseline && compare(baseline, measured);
  const realRoot = realpathSync(root);
  const tests = outcomes.map((outcome) =>
    outcome.tests.map((test) => ({ ...test, file: test.file && projectRelative(root, realRoot, test.file) })),
  );
  const measurement: Measurement = {
    clean: measured.length === 0 && outcomes.every(({ result }) => result.evidence === 'complete'),
    diagnostics: comparison?.diagnostics ?? measured,
    checks: [...bySource].map(([source, jobs]) => summaryOf(source, jobs, all)),
    jobs: outcomes.map((outcome, index) => ({
      ...outcome.result,
      count: outcome.diagnostics.length,
      test_record: recordJob(outcome, tests[index] ?? [], setting.place),
    })),
    tests: tests.flat(),
    fixed: comparison?.fixed ?? [],
    introduced: comparison?.introduced.map(({ fingerprint }) => fingerprint) ?? [],
    persisting: comparison?.persisting.map(({ fingerprint }) => fingerprint) ?? [],
  };
  return { measurement, outcomes };
}

const among = (outcomes: readonly Outcome[], jobs: readonly Job[]): Outcome[] =>
  outcomes.filter(({ job }) => jobs.some(({ id }) => id === job.id));

/**
 * A check that a person named must run, or the measurement fails. One that was `found` gives a diagnostic instead, so
 * that it neither passes nor hides the others. One package of several may well have nothing to check.
 */
function accountForRefusals(
  outcomes: readonly Outcome[],
  bySource: ReadonlyMap<string, Job[]>,
  found: ReadonlySet<string>,
  root: string,
): Outcome[] {
  const someRan = outcomes.some(({ refusal }) => !refusal);
  return outcomes.map((outcome) => {
    const { job, refusal, result } = outcome;
    if (!refusal) return outcome;
    const fellows = among(outcomes, bySource.get(job.source) ?? []).filter((one) => one.job.role === job.role);
    const isExcused =
      refusal.code === 'nothing-checked' && (job.launch.files !== undefined || fellows.some((one) => !one.refusal));
    if (isExcused && someRan) return { ...outcome, result: { ...result, passed: true } };
    if (!someRan || !found.has(job.source)) throw refusal;
    const finding = {
      tool: job.tool || 'command',
      kind: 'unreadable',
      code: refusal.code,
      message: refusal.message,
      suggestion: refusal.hint,
    } as const;
    return { ...outcome, diagnostics: toDiagnostics([finding], root, job.source) };
  });
}

function summaryOf(source: string, jobs: readonly Job[], outcomes: readonly Outcome[]): CheckResult {
  const own = among(outcomes, jobs);
  const results = own.map(({ result }) => result);
  const lacking = results.find(({ evidence }) => evidence !== 'complete');
  const evidence = results.every((one) => one.evidence === 'not_run') ? 'not_run' : lacking ? 'cut_short' : 'complete';
  return {
    source,
    command:
      results.length === 1 ? (results[0]?.command ?? source) : [...new Set(jobs.map(({ via }) => via))].join('; '),
    status: own.some(({ diagnostics }) => diagnostics.length > 0)
      ? 'findings'
      : evidence === 'not_run'
        ? 'not_run'
        : 'clean',
    exit_code: results.find(({ exit_code }) => exit_code !== 0)?.exit_code ?? 0,
    seconds: Math.round(results.reduce((sum, { seconds }) => sum + seconds, 0) * 1000) / 1000,
    evidence,
    reason: lacking?.reason ?? '',
  };
}
