// Our reporter for each runner writes JSON Lines: a `test` for every test, a `failure` for each that failed and for
// what broke outside any, and an `end` once everything has run.
import { join } from 'node:path';
import {
  disk,
  type ExecResult,
  type Finding,
  interruptionOf,
  type JsonMap,
  jsonIn,
  mapsIn,
  nothingChecked,
  parsing,
  plainText,
  type Report,
  reportOf,
  setup,
  type TestResult,
  type ToolCall,
  textAt,
  unreadable,
} from '../../../sdk/index.js';

export interface RunReport {
  readonly records: readonly JsonMap[];
  readonly tests: readonly TestResult[];
  readonly failures: readonly JsonMap[];
  readonly finished: boolean;
}

export interface TestRun extends Pick<RunReport, 'tests' | 'finished'> {
  readonly findings: readonly Finding[];
  /** The runner said that it found no test, which most count as a failure. */
  readonly foundNone?: boolean;
}

/** A file that a runner loads, or with no name the folder of them all. */
export const reporterPath = (name = ''): string => disk.packagePath('dist', 'reporters', name);
export const reportPath = ({ scratch }: ToolCall): string => join(scratch, 'report.jsonl');

export const linesAt = (record: JsonMap, key: string): string[] => plainText(textAt(record, key)).split('\n');
export const printedBy = ({ stdout, stderr }: ExecResult): string => plainText(`${stdout}\n${stderr}`);

export function readRunReport(call: ToolCall): RunReport {
  const records = setup
    .textOf(reportPath(call))
    .split('\n')
    .flatMap((line) => mapsIn(jsonIn(line)));
  const ofType = (wanted: string): JsonMap[] => records.filter(({ type }) => type === wanted);
  const tests = ofType('test').map(
    (test): TestResult => ({
      file: textAt(test, 'file'),
      name: textAt(test, 'name'),
      status: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
    }),
  );
  return { records, tests, failures: ofType('failure'), finished: ofType('end').length > 0 };
}

/** One finding for all the thresholds that were missed. The figures change, so they stay off its first line. */
export function missedCoverage(tool: string, result: ExecResult, complaint: RegExp): Finding[] {
  const missed = result.ok ? null : printedBy(result).match(complaint);
  if (!missed) return [];
  return [{ tool, code: 'coverage', message: ['Coverage is below its threshold.', ...new Set(missed)].join('\n') }];
}

export function reportOfTests(tool: string, { shown }: ToolCall, result: ExecResult, run: TestRun): Report {
  const { tests, finished, foundNone } = run;
  const ranNone = tests.every(({ status }) => status === 'skipped');
  const hasFailed = run.findings.some(({ code }) => code !== 'coverage');
  const meantToEnd = foundNone || (finished && (result.ok || run.findings.length > 0));
  if (ranNone && !hasFailed && meantToEnd && !interruptionOf(result)) {
    throw nothingChecked(
      `\`${shown}\` ran no tests${tests.length > 0 ? ': all were skipped' : ''}.`,
      'Check its paths and patterns, or choose another check.',
    );
  }
  const cutShort = !finished && (result.ok || tests.length > 0);
  const findings = [
    ...parsing.withoutRepeats(run.findings),
    ...(cutShort ? [unreadable(tool, shown, 'ended before all of its tests had run', result)] : []),
  ];
  return { ...reportOf(tool, shown, result, { findings, finished }), tests, output: printedBy(result) };
}

/** The place of the first stack frame that is in the test's own file. */
export function frameIn(lines: readonly string[], file: string): { line: number; column: number } {
  const frame = lines.find((line) => line.includes(`${file}:`));
  const [, line = 0, column = 0] = /:(\d+):(\d+)\)?$/.exec(frame ?? '') ?? [];
  return { line: Number(line), column: Number(column) };
}
