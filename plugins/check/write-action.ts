import {
  defineAction,
  diagnosticsSchema,
  FixbookError,
  type FormatEntry,
  inputOf,
  outputOf,
  own,
  type Shape,
  text,
  texts,
  wording,
} from '../../sdk/index.js';
import { withLineHashes } from './line-hashes.js';

const { tool, code, file, line, column, message, suggestion, fingerprint } = diagnosticsSchema.items.properties;
const place = { type: ['integer', 'null'] } as const;
const prefixField = text("The project's folder in its repository, such as `api/`.");

const findingSchema = {
  type: 'object',
  properties: {
    ...{ tool, code, file, line, column, message, suggestion, fingerprint },
    ...{ end_line: place, end_column: place, cell: place },
    severity: text('A key of `levels`.'),
    suggested_fix: { type: ['string', 'null'], description: 'What a triage block calls the `suggestion`.' },
  },
  required: ['tool', 'code', 'severity', 'file', 'line', 'column', 'message', 'fingerprint'],
} as const;

function entryOf(finding: Shape<typeof findingSchema>, levels: Record<string, string>, prefix: string): FormatEntry {
  const { tool, code, severity, file, cell, line, column, end_line, end_column, message, fingerprint } = finding;
  const advice = finding.suggested_fix ?? (finding.suggestion || null);
  // A notebook's lines count within a cell, and mean nothing to a reader of the file.
  const inCell = typeof cell === 'number' ? `cell ${cell}:${line}:${column}: ` : '';
  return {
    tool,
    code,
    level: own(levels, severity) ?? severity,
    file: prefix + file,
    line: inCell ? 0 : line,
    column,
    end_line,
    end_column,
    message: `${inCell}${message}${advice === null ? '' : `\n${advice}`}`,
    fingerprint,
  };
}

export const writeAction = defineAction({
  description: 'Gives findings as the text of a report for another program.',
  effect: 'read',
  input: inputOf(
    {
      format: text('`sarif`, `github`, or one that a plugin provides.'),
      findings: { type: 'array', items: findingSchema, description: 'Diagnostics, or the findings of a triage block.' },
      levels: {
        type: 'object',
        additionalProperties: { type: 'string' },
        description: "The format's word for each severity, where it has another.",
      },
      prefix: prefixField,
      tools: texts('The tools that ran, whether or not they found anything.'),
    },
    ['format', 'findings'],
  ),
  output: outputOf({ text: text('The report.') }),
  standIn: { text: '' },
  run({ format, findings, tools = [], levels = {}, prefix = '' }, { provided, files }) {
    const writers = provided.formats.filter(({ write }) => write);
    const entries = findings.map((finding) => entryOf(finding, levels, prefix));
    const text = writers.find(({ name }) => name === format)?.write?.(entries, tools);
    if (text !== undefined) return { text: format === 'sarif' ? withLineHashes(text, prefix, files) : text };
    const hint = wording.suggest(
      format,
      writers.map(({ name }) => name),
    );
    throw new FixbookError('bad-input', `There is no format "${format}" that can be written.`, { hint });
  },
});

export const hashLinesAction = defineAction({
  description: "Adds GitHub's `primaryLocationLineHash` to a SARIF log that `check.write` did not write.",
  effect: 'read',
  input: inputOf({ sarif: text('The log.'), prefix: prefixField }, ['sarif']),
  output: outputOf({ text: text('The log, with a hash in each result that is on a line of a file and had none.') }),
  standIn: ({ sarif }) => ({ text: sarif }),
  run: ({ sarif, prefix = '' }, { files }) => ({ text: withLineHashes(sarif, prefix, files) }),
});
