import type { Diagnostic } from './diagnostic.js';
import type { Finding } from './finding.js';
import type { TestResult } from './report.js';

/** A form of report that many tools share. It can be read, written or both. */
export interface Format {
  /** What a check's `format` and `check.write` call it. */
  readonly name: string;
  /** Reads the reports among whatever else a command printed. Null when there is no whole one. */
  read?(output: string): FormatReading | null;
  /** `tools` are those that ran, whether or not they found anything. */
  write?(entries: readonly FormatEntry[], tools: readonly string[]): string;
}

export interface FormatReading {
  readonly findings: readonly Finding[];
  readonly tests?: readonly TestResult[];
  /** There is a piece of another report too. That is an error, since it may have held any findings. */
  readonly isCut?: boolean;
}

/** A finding as it is to be written. A line or a column of 0 is none. */
export interface FormatEntry
  extends Pick<Diagnostic, 'tool' | 'code' | 'file' | 'line' | 'column' | 'message' | 'fingerprint'> {
  /** The format's own word for its severity. */
  readonly level: string;
  readonly end_line?: number | null;
  readonly end_column?: number | null;
}

export function defineFormat(format: Format): Format {
  return format;
}
