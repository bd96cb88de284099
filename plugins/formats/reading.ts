import { type Finding, type Json, parsing, plainText, type TestResult } from '../../sdk/index.js';

export interface FormatReading {
  readonly findings: Finding[];
  readonly tests?: TestResult[];
}

/** What a program's output holds. */
export interface Reports<Report> {
  readonly whole: Report[];
  /** There is a piece of another report too. */
  readonly isCut: boolean;
}

export function unreadableReport(message: string): Finding {
  return { tool: 'command', kind: 'unreadable', message };
}

/** Null without a whole report. A cut one beside whole ones is an error, since it may have held any findings. */
export function readReports<Report>(
  { whole, isCut }: Reports<Report>,
  read: (report: Report) => Finding[],
): FormatReading | null {
  if (whole.length === 0) return null;
  const cut = isCut ? [unreadableReport('One of the reports is cut short or malformed.')] : [];
  return { findings: [...whole.flatMap((report) => read(report)), ...cut] };
}

export function jsonReports(output: string, isReport: (document: Json) => boolean): Reports<Json> {
  const { documents, rest } = parsing.splitJson(plainText(output).trimStart());
  return { whole: documents.filter(isReport), isCut: /^\{ *("|$)/m.test(rest) };
}
