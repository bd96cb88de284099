// What the output of a command that ran whole says.
import {
  type ExecResult,
  type Finding,
  type Format,
  type FormatReading,
  interruptionOf,
  isError,
  missingTool,
  nothingChecked,
  type Package,
  type Report,
  reportOf,
  unreadable,
} from '../../../sdk/index.js';
import { findingsByPattern } from '../declared-check.js';
import { findingsAt, readLog } from '../logs/read-log.js';
import { type Job, labelOf } from '../plan/job.js';
import { type DeclaredCheck, type Known, readableIn } from '../sources.js';
import { endsMidRun } from './count-tests.js';

const anyLine = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'm');

const NOT_THERE = anyLine([
  /^npm (?:error|ERR!) [Mm]issing script.*/,
  /ERR_PNPM_(?:NO_SCRIPT|RECURSIVE_EXEC_FIRST_FAIL\W+Command ".*" not found).*/,
  /^error:? (?:Command ".*" not found|Script not found|no such command).*/,
  /^Usage Error: Couldn't find a script named.*/,
  /^make: \*\*\* No rule to make target '[\w-]+'\. +Stop.*/,
  /^\S*python[\d.]*: No module named.*/,
]);
const SHELL_FOUND_NONE = /^\S*sh: .*not found$/m;

/** How test runners, checkers and task runners say that they ran nothing. */
const RAN_NOTHING = anyLine([
  /^No test(?:s| files) found/,
  /^ *Tests:? +(?:\d+ (?:skipped|todo)(?:, | \| | ))+(?:\(\d+\)|\d+ total)$/,
  /^[#ℹ] pass 0\n[#ℹ] fail 0\n[#ℹ] cancelled 0$/,
  /^(?:=+ )?(?:no tests ran|(?:\d+ (?:skipped|deselected|warnings?)(?:, )?)+) in [\d.]+s/,
  /No [Pp]ython files found under/,
  /^Error: no test specified/,
  /No tasks were (?:executed|run)|^No projects matched the filters|None of the (?:selected )?packages has a/,
]);
const RAN_TESTS = /\b[1-9]\d* (?:passed|failed|passing)\b|^[#ℹ] (?:pass|fail) [1-9]|^INTERNALERROR/m;

/** How Node, Python, Go, Rust and Java die. What was printed before that is not all that there is. */
const CRASHED = anyLine([
  /^Node\.js v\d+\.\d/,
  /^FATAL ERROR: /,
  /^Traceback \(most recent call last\):/,
  /^goroutine \d+ \[running\]/,
  /^thread '.{0,200} panicked at/,
  /^Exception in thread "/,
  /^Segmentation fault/,
]);
/** A task runner only passes a failure on. */
const OTHER_ERROR = /^(?!npm |make|.{0,3}(?:ELIFECYCLE|ERR_PNPM|ERROR))[^\n]{0,200}\berror:/im;

const CUT_SHORT: Finding = {
  tool: 'command',
  kind: 'unreadable',
  message: 'One of the reports is cut short or malformed.',
};

function adviceOn(formats: readonly Format[]): string {
  const names = readableIn(formats);
  return `If it lists errors, say how to read them: give the check a \`format\` (${names.slice(0, -1).join(', ')} or ${names.at(-1)}) or a \`pattern\` under \`checks\` in .fixbook/config.yaml.`;
}

export function readWhole(
  result: ExecResult,
  job: Job,
  folder: string,
  known: Known,
  packages: readonly Package[],
): Report {
  const { root, tools, formats, config } = known;
  const command = labelOf(job);
  const declared = Object.hasOwn(config, job.source) ? config[job.source] : undefined;
  if (interruptionOf(result)) return reportOf('command', command, result, { findings: [], finished: false });
  const isDeclared = declared?.format !== undefined || declared?.pattern !== undefined;
  const reading = declared && isDeclared ? readAsDeclared(result, declared, job.source, formats) : undefined;
  const { entries, text } = readLog(
    `${result.stdout}\n${result.stderr}`,
    root,
    isDeclared ? [] : tools,
    folder,
    packages,
  );

  const { exit_code: exitCode } = job.launch;
  const hasPassed = result.ok && exitCode === 'own';
  // A passing test suite may well print errors that it provoked.
  const believed = entries.filter(
    ({ finding, isCertain }) => !isError(finding) || !result.ok || (!hasPassed && isCertain),
  );
  const findings = isDeclared ? (reading?.findings ?? []) : findingsAt(believed, ({ places }) => places.slice(0, 1));

  if (!findings.some(isError)) {
    const complaint = hasPassed
      ? undefined
      : (NOT_THERE.exec(text) ?? (result.ok ? SHELL_FOUND_NONE.exec(text) : null))?.[0];
    const missing =
      result.exitCode === 127 ? (SHELL_FOUND_NONE.exec(text)?.[0] ?? text.trim().split('\n').at(-1)) : complaint;
    if (missing !== undefined) {
      const cause = `\`${command}\` could not run: ${missing.trim() || 'exit code 127'}`;
      throw missingTool(
        cause,
        'Install what it needs, or name another check. `fixbook checks` lists those of this project.',
      );
    }
    if (
      reading?.tests?.every(({ status }) => status === 'skipped') ??
      (RAN_NOTHING.test(text) && !RAN_TESTS.test(text))
    )
      throw nothingChecked(
        `\`${command}\` had no tests to run or files to check.`,
        'Check its paths and patterns, or choose another check.',
      );
  }

  const failure = (reason: string, suggestion = ''): Report => ({
    exitCode: result.exitCode,
    findings: [...findings, { ...unreadable('command', command, reason, result), suggestion }],
  });
  if (reading === null)
    return failure(
      `printed no whole ${declared?.format} report`,
      `Have it print the report, or correct \`checks.${job.source}.format\`.`,
    );
  const report = { exitCode: result.exitCode, findings, tests: reading?.tests };
  if (result.ok && endsMidRun(text)) return failure('ended before all of its tests had run');
  if (result.ok || exitCode === 'ignored') return report;
  // A test may die so too, and is then reported as failed.
  const isOfTests = ({ kind }: Finding): boolean => kind === 'test' || kind === 'collection';
  if (findings.length > 0 && !findings.some(isOfTests) && CRASHED.test(text)) return failure('crashed before its end');
  const isExplained =
    findings.some(isError) || (findings.some(({ severity }) => severity === 'warning') && !OTHER_ERROR.test(text));
  return isExplained
    ? report
    : failure(`failed with exit code ${result.exitCode}`, isDeclared ? '' : adviceOn(formats));
}

function readAsDeclared(
  { stdout, stderr }: ExecResult,
  { format, pattern = '' }: DeclaredCheck,
  name: string,
  formats: readonly Format[],
): FormatReading | null {
  if (!format) return { findings: findingsByPattern(pattern, name, `${stdout}\n${stderr}`) };
  const reading = formats.find((one) => one.name === format)?.read?.(stdout) ?? null;
  return reading?.isCut ? { ...reading, findings: [...reading.findings, CUT_SHORT] } : reading;
}
