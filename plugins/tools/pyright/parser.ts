import {
  type Diagnostic,
  type Finding,
  mapsIn,
  numberAt,
  type Parser,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

const HEADING =
  /^ *(?<file>\S.*?\.(?:pyi?|ipynb)):(?<line>\d+):(?<column>\d+) - (?<severity>error|warning|information): (?<message>.*)/;
const RULE = / \((report\w+)\)$/;
const BAD_CONFIG = /^Config file "(.+)" could not be (?:parsed|read)/;
/** Parse errors have no rule, but neither do a few of the type checker's. */
const PARSE_ERROR =
  /^(Expected|Unexpected|Unindent|Inconsistent|Invalid|Statements must|Missing close|Position-only|Keyword-only|Trailing comma|Try statement)|was not closed|unterminated/;

function kindOf(rule: string, message: string): Diagnostic['kind'] {
  return rule === '' && PARSE_ERROR.test(message) ? 'syntax' : 'finding';
}

export const pyrightParser = {
  text: (lines): Finding[] => [
    ...parsing.blocks(lines, HEADING, /^(?! {2}\s*\S)/).map(({ heading, body }) => {
      const whole = [heading.groups?.message, ...body.map((line) => line.slice(2))].join('\n');
      const code = RULE.exec(whole)?.[1] ?? '';
      const message = whole.replace(RULE, '');
      const severity = parsing.severityNamed(heading.groups?.severity);
      return { tool: 'pyright', kind: kindOf(code, message), severity, ...parsing.placeIn(heading), code, message };
    }),
    ...lines.flatMap((message): Finding[] => {
      const file = BAD_CONFIG.exec(message)?.[1];
      return file ? [{ tool: 'pyright', kind: 'config', file, message }] : [];
    }),
  ],
  json: (document): Finding[] =>
    mapsIn(valueAt(document, 'generalDiagnostics')).map((entry) => {
      const start = valueAt(entry, 'range', 'start');
      const end = valueAt(entry, 'range', 'end');
      return {
        tool: 'pyright',
        kind: kindOf(textAt(entry, 'rule'), textAt(entry, 'message')),
        severity: parsing.severityNamed(textAt(entry, 'severity')),
        file: textAt(entry, 'file'),
        line: start ? numberAt(start, 'line') + 1 : 0,
        column: start ? numberAt(start, 'character') + 1 : 0,
        end_line: end ? numberAt(end, 'line') + 1 : 0,
        end_column: numberAt(end, 'character') + 1,
        code: textAt(entry, 'rule'),
        message: textAt(entry, 'message'),
      };
    }),
} satisfies Parser;
