import { type ActionContext, type Diagnostic, FixbookError, plainText, unreadable } from '../../../sdk/index.js';
import { toDiagnostics } from '../identity/to-diagnostics.js';
import { countTests, reportsBreakage } from '../measure/count-tests.js';
import { measure } from '../measure/index.js';
import { failsCheck } from '../measure/outcome.js';
import type { Measurement } from '../measure/results.js';
import { loadRecord, saveRecord } from '../measure/test-record.js';
import { knownTo } from '../sources.js';
import type { Invocation } from './invocation.js';

export interface TestRun {
  /** Why no test ran, or empty when some did, or tried to. */
  readonly notRun: string;
  readonly tests: number | null;
  readonly results: Measurement['tests'];
  readonly records: string[];
  readonly failures: Diagnostic[];
  readonly output: string;
}

export async function runTests(
  { shown, narrowed, declared }: Invocation,
  timeoutMs: number,
  context: ActionContext,
): Promise<TestRun> {
  const known = { ...knownTo(context), config: { [shown]: { ...declared, run: shown } } };
  const setting = { ...known, place: context, timeoutMs, paths: [], isFirst: true, isDryRun: false };
  const none = (notRun = `\`${shown}\` ran no tests.`, output = ''): TestRun => ({
    notRun,
    tests: 0,
    results: [],
    records: [],
    failures: [],
    output,
  });
  const measured = await measure({ sources: [shown] }, setting).catch((error: unknown) => {
    if (error instanceof FixbookError && ['missing-tool', 'nothing-checked'].includes(error.code)) return error;
    throw error;
  });
  if (measured instanceof FixbookError) return none(measured.code === 'missing-tool' ? measured.message : undefined);

  const { diagnostics, jobs, tests: results } = measured.measurement;
  const records = jobs.flatMap(({ test_record: id }) => (id ? withFailureNamed(id, context) : []));
  const failures = diagnostics.filter(failsCheck);
  const output = plainText(measured.outcomes.flatMap((one) => one.output?.trim() || []).join('\n'));
  // A runner that cannot list its tests may still count them.
  const whole = measured.outcomes.filter(({ job }) => job.tool === '');
  const printed = plainText(whole.map((one) => one.output ?? '').join('\n'));
  const count = countTests(printed, narrowed && /--test-name-pattern/.test(shown));
  const listed = results.filter(({ status }) => status !== 'skipped').length;
  const tests = count || listed > 0 ? listed + (count?.ran ?? 0) : null;
  const run = { notRun: '', tests, results, records, failures, output };
  if (failures.length > 0) return run;
  if (tests === 0) return none(undefined, output);

  const exitCodes = whole.map(({ job }) => job.launch.exit_code);
  if (tests === null && exitCodes.at(-1) === 'ignored')
    return none(
      `\`${shown}\` drops its exit code and printed no count of tests, so none is known to have run.`,
      output,
    );
  const hasHiddenFailure = exitCodes.some((code) => code !== 'own') && (count?.failed || reportsBreakage(printed));
  const unnamed = hasHiddenFailure
    ? [unreadable('command', shown, 'reported failing tests', { stdout: printed, stderr: '' })]
    : [];
  return { ...run, failures: toDiagnostics(unnamed, context.root, shown) };
}

/** A command that was asked for as the tests stands for them when it fails, though its name may not say that it runs any. */
function withFailureNamed(id: string, context: ActionContext): string {
  const record = loadRecord(context, id);
  const isUnnamed = record.ending === 'failed' && record.tests.length + record.failures.length === 0;
  return isUnnamed ? saveRecord(context, { ...record, failures: [{ file: '', name: record.command }] }) : id;
}
