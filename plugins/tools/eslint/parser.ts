import { type Diagnostic, type Finding, mapsIn, numberAt, type Parser, parsing, textAt } from '../../../sdk/index.js';

const ROW = /^ +(?<line>\d+):(?<column>\d+) +(?<severity>error|warning) {2,}(?<rest>\S.*)/;
const RULE = /^(?<message>.*\S) {2,}(?<rule>[@\w][\w@/-]*)$/;
/** typescript-eslint reports a file that no tsconfig covers as a parsing error. */
const PARSER_SET_UP = /parserOptions|project service|tsconfig/i;

function kindOf(message: string, fatal: boolean): Diagnostic['kind'] {
  if (!fatal) return 'finding';
  return PARSER_SET_UP.test(message) ? 'config' : 'syntax';
}

function stylish(lines: readonly string[]): Finding[] {
  const findings: Finding[] = [];
  let file = '';
  for (const [index, line] of lines.entries()) {
    const row = ROW.exec(line);
    if (!row) {
      // A line between two rows is the rest of a message, unless it looks like a path.
      if (ROW.test(lines[index + 1] ?? '') && /^\S.*\.\w+$/.test(line)) file = line;
      continue;
    }
    const rest = row.groups?.rest?.trimEnd() ?? '';
    const { message = rest, rule = '' } = RULE.exec(rest)?.groups ?? {};
    const kind = kindOf(message, message.startsWith('Parsing error:'));
    const severity = parsing.severityNamed(row.groups?.severity);
    if (file) findings.push({ tool: 'eslint', kind, severity, ...parsing.placeIn(row), file, code: rule, message });
  }
  return findings;
}

/** ESLint stops the same way for a config that it cannot load and for a rule that crashes on a file. */
function refusals(lines: readonly string[]): Finding[] {
  return parsing
    .blocks(lines, /^ESLint: \d+\.\d+/, /^npm /)
    .filter(({ index }) => lines[index - 2]?.startsWith('Oops! Something went wrong'))
    .filter(({ body }) => !body.some((line) => line.startsWith('Occurred while linting')))
    .map(({ body }) => {
      const message = body.filter((line) => !/^\s+at /.test(line)).join('\n');
      return { tool: 'eslint', kind: 'config', message };
    });
}

export const eslintParser = {
  text: (lines): Finding[] => [...stylish(lines), ...refusals(lines)],
  json: (document): Finding[] =>
    mapsIn(document)
      .filter((result) => typeof result.filePath === 'string')
      .flatMap((result) =>
        mapsIn(result.messages).map((entry) => ({
          tool: 'eslint',
          kind: kindOf(textAt(entry, 'message'), entry.fatal === true),
          severity: entry.severity === 2 ? 'error' : 'warning',
          file: textAt(result, 'filePath'),
          line: numberAt(entry, 'line'),
          column: numberAt(entry, 'column'),
          code: textAt(entry, 'ruleId'),
          message: textAt(entry, 'message'),
          suggestion: textAt(mapsIn(entry.suggestions)[0], 'desc'),
        })),
      ),
} satisfies Parser;
