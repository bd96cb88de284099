// Reviewdog's format: one map of diagnostics, or as rdjsonl one diagnostic on each line.
import {
  defineFormat,
  type Finding,
  type Json,
  mapsIn,
  numberAt,
  own,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

/** Protocol Buffers write an enum by its name or its number. */
const SEVERITIES: Record<string, Finding['severity']> = {
  ERROR: 'error',
  1: 'error',
  WARNING: 'warning',
  2: 'warning',
  INFO: 'info',
  3: 'info',
};

function severityOf(entry: Json): Finding['severity'] {
  return own(SEVERITIES, textAt(entry, 'severity') || String(numberAt(entry, 'severity')));
}

function isDiagnostic(document: Json): boolean {
  const hasMore = valueAt(document, 'location') !== undefined || severityOf(document) !== undefined;
  return typeof valueAt(document, 'message') === 'string' && hasMore;
}

/** Protocol Buffers leave out an empty list, so a clean result may have only its source. */
function isResult(document: Json): boolean {
  if (valueAt(document, 'diagnostics') !== undefined) return Array.isArray(valueAt(document, 'diagnostics'));
  return textAt(document, 'source', 'name') !== '' && valueAt(document, 'message') === undefined;
}

function findingOf(entry: Json, report: Json): Finding {
  const range = valueAt(entry, 'location', 'range');
  const endLine = numberAt(range, 'end', 'line');
  return {
    tool: 'command',
    severity: severityOf(entry) ?? severityOf(report) ?? 'error',
    file: textAt(entry, 'location', 'path'),
    line: numberAt(range, 'start', 'line'),
    column: numberAt(range, 'start', 'column'),
    ...(endLine > 0 && { end_line: endLine, end_column: numberAt(range, 'end', 'column') }),
    code: textAt(entry, 'code', 'value'),
    message: textAt(entry, 'message'),
  };
}

export const rdjson = defineFormat({
  name: 'rdjson',
  read(output) {
    const { whole, isCut } = parsing.jsonReports(output, (document) => isResult(document) || isDiagnostic(document));
    const findings = whole.flatMap((report) =>
      mapsIn(isResult(report) ? valueAt(report, 'diagnostics') : report).map((entry) => findingOf(entry, report)),
    );
    return whole.length > 0 ? { findings, isCut } : null;
  },
});
