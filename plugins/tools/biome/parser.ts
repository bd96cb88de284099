import {
  type Diagnostic,
  type Finding,
  isError,
  type Json,
  type JsonMap,
  mapsIn,
  numberAt,
  type Parser,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

const PLACE = /(?<file>\S.*?)(?::(?<line>\d+):(?<column>\d+))?/.source;
/** `a.js:1:1 lint/style/useConst  FIXABLE  ━━━`. */
const HEADING = new RegExp(`^(?:${PLACE} )?(?<category>[a-z][\\w/]*)(?: {2,3}[A-Z]+)* {1,2}━{3}`);
const MESSAGE = /^ {2}(?<mark>[×✖!⚠iℹ]) (?<message>.*)/;
const CONCISE = new RegExp(
  `^(?<mark>[×✖!⚠iℹ]) ${PLACE}: (?<category>(?:lint|assist|suppressions|fs)/[\\w/]+|parse|format|plugin): (?<message>.*)`,
);
const UNFORMATTED = /^(Formatter would have printed|File content differs from formatting)/;
/** These only follow from an error that is reported too. */
const CONSEQUENCE = /^(Code formatting aborted|Biome exited because)/;

export const CONFIG_FILE = /(^|\/)\.?biome\.jsonc?$/;

function kindOf({ code = '', file = '' }: Finding): Diagnostic['kind'] {
  if (code === 'parse') return CONFIG_FILE.test(file) ? 'config' : 'syntax';
  if (code === 'configuration' || code === 'deserialize') return 'config';
  return /^(internalError|fs)\//.test(code) ? 'unreadable' : 'finding';
}

function classified(findings: readonly Finding[]): Finding[] {
  // Older versions of `check` give each syntax error twice.
  return parsing
    .withoutRepeats(findings)
    .filter(({ message }) => !CONSEQUENCE.test(message))
    .map((finding) => ({
      ...finding,
      kind: isError(finding) ? kindOf(finding) : 'finding',
      ...(UNFORMATTED.test(finding.message) && { line: 0, column: 0, message: 'The file is not formatted.' }),
    }));
}

function marked(heading: RegExpExecArray, mark: string, message: string): Finding {
  const severity = '×✖'.includes(mark) ? 'error' : '!⚠'.includes(mark) ? 'warning' : 'info';
  return { tool: 'biome', severity, ...parsing.placeIn(heading), code: heading.groups?.category, message };
}

function inFull(lines: readonly string[]): Finding[] {
  return parsing.blocks(lines, HEADING, /^\S/).flatMap(({ heading, body }) => {
    const { mark, message = '' } = MESSAGE.exec(body[1] ?? '')?.groups ?? {};
    // With no file, it is the closing remark.
    if (!mark || (!heading.groups?.file && heading.groups?.category !== 'configuration')) return [];
    const end = body.findIndex((line, index) => index > 1 && !/^ {4}\S/.test(line));
    const more = body.slice(2, end < 0 ? undefined : end).map((line) => line.trim());
    return marked(heading, mark, [message, ...more].join('\n'));
  });
}

function inBrief(lines: readonly string[]): Finding[] {
  return lines.flatMap((line) => {
    const match = CONCISE.exec(line);
    return match ? marked(match, match.groups?.mark ?? '', match.groups?.message ?? '') : [];
  });
}

/** In older versions, a place is a span of bytes in the source that comes with it. */
function positionOf(location: Json | undefined, side: 'start' | 'end'): { line: number; column: number } {
  const span = valueAt(location, 'span');
  const source = textAt(location, 'sourceCode');
  if (!Array.isArray(span) || source === '') {
    return { line: numberAt(location, side, 'line'), column: numberAt(location, side, 'column') };
  }
  const before = Buffer.from(source).subarray(0, Number(span[side === 'start' ? 0 : 1]));
  const lines = before.toString().split('\n');
  return { line: lines.length, column: [...(lines.at(-1) ?? '')].length + 1 };
}

function fromJson(entry: JsonMap): Finding {
  const { location, message } = entry;
  const end = positionOf(location, 'end');
  const inPieces = mapsIn(message).map((piece) => textAt(piece, 'content'));
  return {
    tool: 'biome',
    severity: parsing.severityNamed(textAt(entry, 'severity')),
    file: textAt(location, 'path') || textAt(location, 'path', 'file'),
    ...positionOf(location, 'start'),
    ...(end.line > 0 && { end_line: end.line, end_column: end.column }),
    code: textAt(entry, 'category'),
    message: textAt(entry, 'message') || inPieces.join('') || textAt(entry, 'description'),
  };
}

export function isReport(document: Json): boolean {
  return valueAt(document, 'summary', 'unchanged') !== undefined && Array.isArray(valueAt(document, 'diagnostics'));
}

export const biomeParser = {
  text: (lines): Finding[] => classified([...inFull(lines), ...inBrief(lines)]),
  json: (document): Finding[] =>
    isReport(document) ? classified(mapsIn(valueAt(document, 'diagnostics')).map(fromJson)) : [],
} satisfies Parser;
