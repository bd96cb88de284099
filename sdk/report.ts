import type { ExecResult } from '../engine/actions/exec.js';
import { endOf, startOf } from '../engine/data/cut-text.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { type Finding, isError, plainText } from './finding.js';

export interface TestResult {
  /** As in a finding. Empty when the runner does not say. */
  readonly file: string;
  /** With the suites around it. It is the same from run to run. */
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'skipped';
}

/** What one run of a tool showed. Paths are absolute, or relative to the folder that it ran in. */
export interface Report {
  readonly exitCode: number | null;
  readonly findings: readonly Finding[];
  /** From a test runner: every test. */
  readonly tests?: readonly TestResult[];
  /** From a test runner: what it printed for people to read. */
  readonly output?: string;
  /** The packages, or other parts, that it did not finish checking because of an error that it reports. */
  readonly unchecked?: readonly string[];
  /** Its warnings fail the check too. That is also taken as shown when it fails with warnings alone. */
  readonly failsOnWarnings?: boolean;
  /** The files that it read, where it can say. A change to one of them makes it run again. */
  readonly reads?: readonly string[];
  /** What a person would type to see the same, where that is not the call itself. */
  readonly command?: string;
}

const TAIL_LINES = 40;
const TAIL_CHARACTERS = 3000;

/** To throw when a tool had no file to check or no test to run. That is never a clean result. */
export function nothingChecked(cause: string, hint: string): FixbookError {
  return new FixbookError('nothing-checked', cause, { hint });
}

/** To throw when a program, or a part of it, is not installed. */
export function missingTool(cause: string, hint: string): FixbookError {
  return new FixbookError('missing-tool', cause, { hint });
}

/** To throw when a tool could not make its fixes. It quotes the start of what the tool said. */
export function fixerFailed(said: string): FixbookError {
  const reason = startOf(said.replace(/\s+/g, ' ').trim(), 300);
  return new FixbookError('fixer-failed', `It failed: ${reason || 'no reason given'}`);
}

/** Why a program's output cannot be the whole story, or null when it ran to its end. */
export function interruptionOf({ timedOut, truncated, exitCode }: ExecResult): string | null {
  if (timedOut) return 'did not finish in time';
  if (truncated) return 'printed more than can be read';
  // A shell reports a child that signal N ended as 128 + N.
  return exitCode === null || (exitCode > 128 && exitCode < 160) ? 'crashed or was killed' : null;
}

/** The one error that stands for a check whose result is unknown. It carries the end of the output. */
export function unreadable(
  tool: string,
  command: string,
  reason: string,
  { stdout, stderr }: Pick<ExecResult, 'stdout' | 'stderr'>,
): Finding {
  const tails = [stdout, stderr].map((stream) =>
    plainText(endOf(stream.trimEnd(), TAIL_CHARACTERS)).split('\n').slice(-TAIL_LINES).join('\n').trim(),
  );
  const tail = tails.filter(Boolean).join('\n');
  const message = `\`${command}\` ${reason}. ${tail ? `Its output ends:\n${tail}` : 'It printed nothing.'}`;
  return { tool, kind: 'unreadable', message };
}

export interface Reading {
  readonly findings: readonly Finding[];
  /** Its output shows that it came to its end: a whole report, or a summary. */
  readonly finished: boolean;
}

/**
 * Holds what was read against the way the program ended. Unless it finished, and its findings explain a failure, one
 * unreadable error is added, so that silence and crashes are never clean.
 */
export function reportOf(tool: string, command: string, result: ExecResult, { findings, finished }: Reading): Report {
  const { exitCode, ok } = result;
  const interruption = interruptionOf(result);
  if (interruption)
    return { exitCode, findings: [{ ...unreadable(tool, command, interruption, result), interrupted: true }] };
  const saysWhyItStopped = findings.some((one) => isError(one) && one.kind && !['finding', 'test'].includes(one.kind));
  const isExplained = finished ? ok || findings.some(({ severity }) => severity !== 'info') : saysWhyItStopped;
  if (isExplained) return { exitCode, findings };
  const reason = ok ? 'gave no report' : `failed with exit code ${exitCode}`;
  return { exitCode, findings: [...findings, unreadable(tool, command, reason, result)] };
}
