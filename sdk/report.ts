import { FixbookError } from '../engine/errors/fixbook-error.js';
import type { ExecResult } from '../engine/process/exec.js';
import { type Finding, isError, plainText } from './finding.js';

/** What running one check gave. */
export interface Measurement {
  /** What a person would type to see the same. */
  readonly command: string;
  readonly exitCode: number | null;
  readonly findings: Finding[];
}

/** ESLint's JSON holds the source of every file with a finding. */
export const MAX_OUTPUT = 256 * 2 ** 20;
const TAIL_LINES = 40;
const TAIL_CHARACTERS = 3000;

export function nothingChecked(cause: string, hint: string): FixbookError {
  return new FixbookError('nothing-checked', cause, { hint });
}

/** Why a program's output cannot be the whole story, or null when it ran to its end. */
export function interruptionOf({ timedOut, truncated, exitCode }: ExecResult): string | null {
  if (timedOut) return 'did not finish in time';
  if (truncated) return 'printed more than can be read';
  // A shell reports a child that signal N ended as 128 + N.
  return exitCode === null || (exitCode > 128 && exitCode < 160) ? 'crashed or was killed' : null;
}

/** The one error that stands for a check whose result is unknown. It carries the end of the output. */
export function unreadable(tool: string, command: string, reason: string, { stdout, stderr }: ExecResult): Finding {
  const tails = [stdout, stderr].map((stream) =>
    plainText(stream.trimEnd().slice(-TAIL_CHARACTERS)).split('\n').slice(-TAIL_LINES).join('\n').trim(),
  );
  const tail = tails.filter(Boolean).join('\n');
  const message = `\`${command}\` ${reason}. ${tail ? `Its output ends:\n${tail}` : 'It printed nothing.'}`;
  return { tool, kind: 'unreadable', message };
}

/** The findings, if they account for the way the program ended, and else one unreadable error. */
export function accountFor(result: ExecResult, findings: Finding[], tool: string, command: string): Finding[] {
  const unexplained = !result.ok && !findings.some(isError);
  const reason = interruptionOf(result) ?? (unexplained ? `failed with exit code ${result.exitCode}` : null);
  return reason ? [unreadable(tool, command, reason, result)] : findings;
}

/** An argument list as a person would type it. For display only. */
export function commandLine(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
