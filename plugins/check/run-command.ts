import type { Workplace } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { isError, plainText } from '../../sdk/finding.js';
import { searchPath } from '../../sdk/locate-tool.js';
import {
  accountFor,
  commandLine,
  interruptionOf,
  MAX_OUTPUT,
  type Measurement,
  nothingChecked,
} from '../../sdk/report.js';
import { CHECKERS } from '../tools/index.js';
import { parseOutput } from './parsers/parse-output.js';
import type { Limits } from './run-checker.js';
import type { Command } from './sources.js';

const anyLine = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'm');

const NOT_THERE = anyLine([
  /^npm (?:error|ERR!) [Mm]issing script.*/,
  /^ *ERR_PNPM_NO_SCRIPT.*/,
  /^error (?:Command ".*" not found|Script not found).*/,
  /^Usage Error: Couldn't find a script named.*/,
  /^\S*python[\d.]*: No module named.*/,
]);

/** How vitest, jest, node:test, pytest, ruff and ty say that they ran nothing, and npm that there is no test. */
const RAN_NOTHING = anyLine([
  /^No test(?:s| files) found/,
  /^ *Tests:? +(?:\d+ (?:skipped|todo)(?:, | \| | ))+(?:\(\d+\)|\d+ total)$/,
  /^[#ℹ] pass 0\n[#ℹ] fail 0\n[#ℹ] cancelled 0$/,
  /^(?:=+ )?(?:no tests ran|(?:\d+ (?:skipped|deselected|warnings?)(?:, )?)+) in [\d.]+s/,
  /No [Pp]ython files found under/,
  /^Error: no test specified/,
]);
const RAN_TESTS = /\b[1-9]\d* (?:passed|failed|passing)\b|^[#ℹ] (?:pass|fail) [1-9]|^INTERNALERROR/m;

const ALWAYS_PASSES = /(?:(?<!\|)\|\s*(?:tee|cat|tail|head)(?:\s[^;&|\n'"]*)?|(?:\|\||;)\s*(?:true|:|exit 0))\s*$/;
const SHELL_FOUND_NONE = /^\S*sh: .*not found$/m;

/** Whether a script exits with 0 whatever its work came to, as `tsc | tee log` and `pytest || true` do. */
export function dropsExitCode(script: string): boolean {
  return ALWAYS_PASSES.test(script) && !/\bpipefail\b/.test(script);
}

/** Runs a project's own command, whole. Its exit code is the verdict, unless it drops that: then its output is. */
export async function runCommand(given: Command, { paths, timeoutMs }: Limits, place: Workplace): Promise<Measurement> {
  const isScript = typeof given === 'string';
  const command = `${isScript ? given.trim() : commandLine(given)} ${commandLine(paths)}`.trim();
  const argv = isScript ? ['sh', '-c', paths.length > 0 ? `${given.trim()} "$@"` : given, 'sh'] : given;
  const env = { PATH: searchPath(place.root) };
  const result = await place.exec([...argv, ...paths], { env, timeoutMs, maxOutput: MAX_OUTPUT });

  const output = plainText(`${result.stdout}\n${result.stderr}`);
  const parsed = interruptionOf(result) ? null : parseOutput(output).findings;
  const hasPassed = result.ok && !(isScript && dropsExitCode(given));
  // A passing test suite may well print errors that it provoked.
  const findings = (parsed ?? []).filter((finding) => !(hasPassed && isError(finding)));
  if (parsed && !findings.some(isError)) {
    const lastLine = output.trim().split('\n').at(-1);
    const complaint = NOT_THERE.exec(output) ?? (result.ok ? SHELL_FOUND_NONE.exec(output) : null);
    const missing = result.exitCode === 127 ? lastLine : hasPassed ? undefined : complaint?.[0];
    if (missing !== undefined) throw cannotRun(command, missing);
    if (RAN_NOTHING.test(output) && !RAN_TESTS.test(output)) {
      throw nothingChecked(
        `\`${command}\` had no tests to run or files to check.`,
        'Check its paths and patterns, or choose another check.',
      );
    }
  }
  return { command, exitCode: result.exitCode, findings: accountFor(result, findings, 'command', command) };
}

function cannotRun(command: string, reason: string): FixbookError {
  const names = CHECKERS.map(({ name }) => name).join(', ');
  return new FixbookError('missing-tool', `\`${command}\` could not run: ${reason.trim() || 'exit code 127'}`, {
    hint: `Install what it needs, or name another check: ${names}, one from the config's \`checks\`, or a command such as \`npm run build\`.`,
  });
}
