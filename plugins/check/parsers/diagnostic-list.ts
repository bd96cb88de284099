import {
  diagnosticsSchema,
  type Finding,
  type JsonMap,
  mapsIn,
  numberAt,
  type Parser,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

function toolOf(entry: JsonMap): string {
  const code = textAt(entry, 'code');
  const byCode = /^TS\d+$/.test(code)
    ? 'tsc'
    : /^[A-Z]+\d+$/.test(code) && /\.pyi?$/.test(textAt(entry, 'file')) && 'ruff';
  return textAt(entry, 'tool') || textAt(entry, 'source') || byCode || 'command';
}

/** Our own diagnostics, whole or cut down to a file with a code or a message. */
export const diagnosticListParser = {
  json(document): Finding[] {
    const list = valueAt(document, 'diagnostics') ?? valueAt(document, 'findings') ?? document;
    return mapsIn(Array.isArray(list) ? list : [])
      .filter((entry) => typeof entry.file === 'string' && (textAt(entry, 'code') || textAt(entry, 'message')))
      .map((entry) => ({
        source: textAt(entry, 'source') || undefined,
        tool: toolOf(entry),
        kind: diagnosticsSchema.items.properties.kind.enum.find((kind) => kind === entry.kind),
        severity: parsing.severityNamed(textAt(entry, 'severity')),
        file: textAt(entry, 'file'),
        line: numberAt(entry, 'line'),
        column: numberAt(entry, 'column'),
        cell: numberAt(entry, 'cell'),
        code: textAt(entry, 'code'),
        message: textAt(entry, 'message'),
        suggestion: textAt(entry, 'suggestion'),
        fingerprint: textAt(entry, 'fingerprint') || undefined,
      }));
  },
} satisfies Parser;
