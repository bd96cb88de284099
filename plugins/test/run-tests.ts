import type { Workplace } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Exec, ExecResult } from '../../engine/process/exec.js';
import { type Finding, isError, plainText } from '../../sdk/finding.js';
import { interruptionOf, unreadable } from '../../sdk/report.js';
import { runCommand } from '../check/run-command.js';
import { compiledFailures } from './compiled-failures.js';
import { countTests, reportsBreakage } from './count-tests.js';
import type { Invocation } from './invocation.js';

export interface TestRun {
  /** Why no test ran, or empty when some did, or tried to. */
  readonly notRun: string;
  readonly tests: number | null;
  readonly failures: Finding[];
  readonly output: string;
}

export async function runTests(invocation: Invocation, timeoutMs: number, place: Workplace): Promise<TestRun> {
  const { script, args, shown, runner, narrowed, exitCode } = invocation;
  // Only in verbose output does Go tell a skipped test from one that passed.
  const verbose = runner === 'go' ? { GOFLAGS: `${process.env.GOFLAGS ?? ''} -v`.trim() } : {};
  const seen: { result?: ExecResult } = {};
  const exec: Exec = async (argv, options) => {
    seen.result = await place.exec(argv, { ...options, env: { ...options?.env, ...verbose, ...invocation.env } });
    return seen.result;
  };
  const measured = await runCommand(script, { paths: [...args], timeoutMs }, { ...place, exec }).catch((error) => {
    if (error instanceof FixbookError && ['missing-tool', 'nothing-checked'].includes(error.code)) return error;
    throw error;
  });
  const { result } = seen;
  if (!result) throw measured;

  const output = plainText([result.stdout, result.stderr].map((stream) => stream.trimEnd()).join('\n')).trim();
  const count = interruptionOf(result) ? null : countTests(output, narrowed && /--test-name-pattern/.test(shown));
  const noTests = { notRun: `\`${shown}\` ran no tests.`, tests: 0, failures: [], output };
  if (measured instanceof FixbookError) {
    if (measured.code === 'missing-tool') return { ...noTests, notRun: measured.message };
    if (!count?.ran) return noTests;
  }
  if (result.ok && count?.ran === 0) return noTests;
  if (result.ok && exitCode === 'dropped' && !count) {
    return {
      ...noTests,
      notRun: `\`${shown}\` drops its exit code and printed no count of tests, so none is known to have run.`,
    };
  }

  const tests = count?.ran ?? null;
  const hasHiddenFailure = exitCode !== 'own' && (count?.failed || reportsBreakage(output));
  if (result.ok && !hasHiddenFailure) return { notRun: '', tests, failures: [], output };
  const parsed = measured instanceof FixbookError ? [] : measured.findings.filter(isError);
  const compiled = interruptionOf(result) ? [] : compiledFailures(output);
  const failures = compiled.length > 0 ? compiled : parsed;
  const unnamed = unreadable('command', shown, 'reported failing tests', result);
  return { notRun: '', tests, failures: failures.length > 0 ? failures : [unnamed], output };
}
