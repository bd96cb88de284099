import { type Finding, parsing, wording } from '../../../sdk/index.js';

const PLACE = /^(?<file>(?:[A-Za-z]:)?[^\s:][^:]*):(?<line>\d+)(?::(?<column>\d+))?: +(?<rest>\S.*)/;
const SEVERITY = /^(?:fatal )?(error|warning|note|info|hint)(?:\[([^\]\s]+)\])?: */i;
const LEADING_CODE = /^([A-Z]+\d+):? /;
const TRAILING_CODE = / [[(]([\w@/.+=-]+)[\])]$/;
/** What a tool prints for GitHub Actions. */
const ANNOTATION = /^::(error|warning|notice) ([^:]*)::(.*)/;

export interface PlainFinding extends Finding {
  /** The line calls itself an error, and is not just taken for one. */
  readonly saysError: boolean;
}

function annotationIn(line: string): string {
  const [, level, properties = '', message = ''] = ANNOTATION.exec(line) ?? [];
  if (!level) return line;
  const given = new URLSearchParams(properties.replaceAll(',', '&').replaceAll('+', '%2B'));
  return `${given.get('file') ?? ''}:${given.get('line') ?? 0}:${given.get('col') ?? 0}: ${level.replace('notice', 'note')}: ${message.split('%0A', 1)[0]}`;
}

/** The lines of the form `file:line[:column]: message`, which most tools can print. */
export function plainFindings(lines: readonly string[]): PlainFinding[] {
  return lines.flatMap((text): PlainFinding[] => {
    const place = PLACE.exec(annotationIn(wording.startOf(text, parsing.LONGEST_LINE)));
    const { file, line, column = 0, rest = '' } = place?.groups ?? {};
    const [label = '', word, named] = SEVERITY.exec(rest) ?? [];
    const said = rest.slice(label.length).trimEnd();
    const [coded = '', code = named ?? ''] = LEADING_CODE.exec(said) ?? TRAILING_CODE.exec(said.slice(-100)) ?? [];
    const message = (said.startsWith(coded) ? said.slice(coded.length) : said.slice(0, -coded.length)).trim();
    // Python prints `a.py:1: DeprecationWarning: …` as it runs.
    const severity = /^\w+Warning: /.test(said) ? 'info' : parsing.severityNamed(word);
    if (file === undefined || severity === 'info') return [];
    return [
      {
        tool: 'command',
        severity,
        file,
        line: Number(line),
        column: Number(column),
        code,
        message,
        saysError: word !== undefined && severity === 'error',
      },
    ];
  });
}
