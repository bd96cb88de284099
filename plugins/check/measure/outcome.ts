import { resolve } from 'node:path';
import {
  type Diagnostic,
  type Finding,
  type FixbookError,
  isError,
  type Report,
  type TestResult,
} from '../../../sdk/index.js';
import { type Job, labelOf } from '../plan/job.js';
import type { JobResult } from './results.js';

/** What came of one job. */
export interface Outcome {
  readonly job: Job;
  readonly result: JobResult;
  readonly diagnostics: readonly Diagnostic[];
  /** With absolute paths. */
  readonly tests: readonly TestResult[];
  /** What it printed for people, if it runs tests or runs whole. */
  readonly output?: string;
  /** Why it could not run, or had nothing to check. */
  readonly refusal?: FixbookError;
}

/** What a run files as it goes is no part of what it measures. */
const RECORDS = /^\.fixbook\/(issues|runs)\//;

export const failsCheck = ({ severity, fails_check }: Diagnostic): boolean =>
  severity === 'error' || fails_check === true;

export function notRun(job: Job, reason: string, refusal?: FixbookError): Outcome {
  const { id, source, via, tool } = job;
  const command = labelOf(job);
  const result: JobResult = {
    ...{ id, source, command, via, tool, exit_code: -1, seconds: 0, evidence: 'not_run', reason, unchecked: [command] },
    ...{ count: 0, passed: false, reads: [], reused: false, deferred: false, test_record: '' },
  };
  return { job, result, diagnostics: [], tests: [], refusal };
}

function whyCutShort({ kind, file, message }: Diagnostic): string {
  if (file === '') return message.replace(/\n.*/s, '').replace(/ (Its output ends:|It printed nothing\.)$/, '');
  return `${file} ${kind === 'syntax' ? 'does not parse' : kind === 'config' ? 'is not accepted' : 'could not be checked'}.`;
}

export function outcomeOf(
  job: Job,
  report: Report,
  folder: string,
  complete: (finding: Finding, source: string) => Diagnostic,
  measured: Pick<JobResult, 'seconds' | 'reads'>,
): Outcome {
  const { exitCode, findings, tests = [], unchecked = [], command = job.command } = report;
  const all = findings.map((finding) =>
    complete(
      job.folder === '.' || !finding.file ? finding : { ...finding, file: resolve(folder, finding.file) },
      job.source,
    ),
  );
  const failedOnWarnings = exitCode !== 0 && job.launch.exit_code !== 'ignored' && !findings.some(isError);
  const diagnostics = all.filter(({ file }) => !RECORDS.test(file));
  if (failedOnWarnings || report.failsOnWarnings)
    for (const diagnostic of diagnostics) if (diagnostic.severity === 'warning') diagnostic.fails_check = true;
  const hiding = diagnostics.find(({ kind }) => kind !== 'finding' && kind !== 'test');
  const reason = hiding
    ? whyCutShort(hiding)
    : unchecked.length > 0
      ? `Errors kept it from finishing ${unchecked.slice(0, 5).join(', ')}.`
      : '';
  const result: JobResult = {
    ...notRun({ ...job, command }, reason).result,
    ...measured,
    exit_code: exitCode ?? -1,
    evidence: reason === '' ? 'complete' : 'cut_short',
    unchecked: [...unchecked],
    count: diagnostics.length,
    passed: !diagnostics.some(failsCheck),
  };
  return {
    job,
    result,
    diagnostics,
    output: report.output,
    tests: tests.map((test) => ({ ...test, file: test.file && resolve(folder, test.file) })),
  };
}
