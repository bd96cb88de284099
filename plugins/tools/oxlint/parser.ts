import {
  type Finding,
  isError,
  type JsonMap,
  mapsIn,
  numberAt,
  type Parser,
  parsing,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

/** `eslint(no-debugger)`, or `TS(1244)` from its parser. */
const CODE = /(?<code>[\w@/-]+\([\w/-]+\))/.source;
const HEADING = new RegExp(`^ {2}(?<mark>[x×!⚠]) (?:${CODE}: )?(?<message>.*)`);
const CONTINUATION = /^ {2}[|│] /;
const FRAME = /^ +(?:,-|╭─)\[(?<file>.+):(?<line>\d+):(?<column>\d+)\]$/;
const FOR_AGENTS = new RegExp(
  `^(?<file>\\S.*?):(?<line>\\d+):(?<column>\\d+): (?<severity>error|warning) ${CODE}: (?<message>.*)`,
);
const SUMMARY = /^Finished in \S+ on \d+ files? /;
const BAD_CONFIG = /^Failed to \w+ (oxlint )?configuration/;
const UNOPENED = /^Failed to open file (?<file>.+?) with error (?<reason>.*)/;

function classified(finding: Finding): Finding {
  const { code = '', file, message } = finding;
  const unopened = UNOPENED.exec(message)?.groups;
  if (unopened) {
    return { ...finding, kind: 'unreadable', file: unopened.file, message: `It cannot be read: ${unopened.reason}` };
  }
  const isFromParser = code.startsWith('TS(') || (code === '' && !/^Unused \S+ directive/.test(message));
  if (!isError(finding) || !isFromParser || !file) return finding;
  // A JavaScript plugin that throws is reported with no rule too.
  const kind = message.startsWith('Error running JS plugin') ? 'unreadable' : 'syntax';
  return { ...finding, kind, code: code.replace(/[()]/g, '') };
}

function drawn(lines: readonly string[]): Finding[] {
  // Other tools draw errors the same way, so one with no rule is taken only where oxlint is seen to have run.
  const hasRun = lines.some((line) => SUMMARY.test(line));
  return parsing.blocks(lines, HEADING, /^$/).flatMap(({ heading, index, body }): Finding | [] => {
    const { mark = '', code = '', message: first } = heading.groups ?? {};
    const more = body.filter((line) => CONTINUATION.test(line)).map((line) => line.slice(4));
    const message = [first, ...more].join(' ');
    if (BAD_CONFIG.test(lines[index - 2] ?? '')) return { tool: 'oxlint', kind: 'config', message };
    const frame = FRAME.exec(body[more.length] ?? '');
    if (!(frame || UNOPENED.test(message)) || !(code || hasRun)) return [];
    const severity = 'x×'.includes(mark) ? 'error' : 'warning';
    const suggestion = parsing.firstLineMatching(body, /^ {2}help: (.*)/)?.[1] ?? '';
    return classified({ tool: 'oxlint', severity, ...parsing.placeIn(frame), code, message, suggestion });
  });
}

function forAgents(lines: readonly string[]): Finding[] {
  return lines.flatMap((line) => {
    const match = FOR_AGENTS.exec(line);
    if (!match) return [];
    const { code, message: text = '' } = match.groups ?? {};
    const severity = parsing.severityNamed(match.groups?.severity);
    const [message = '', suggestion = ''] = text.split(' help: ');
    return classified({ tool: 'oxlint', severity, ...parsing.placeIn(match), code, message, suggestion });
  });
}

function fromJson(entry: JsonMap): Finding {
  const [label] = mapsIn(entry.labels);
  return classified({
    tool: 'oxlint',
    severity: entry.severity === 'advice' ? 'info' : parsing.severityNamed(textAt(entry, 'severity')),
    file: textAt(entry, 'filename'),
    line: numberAt(label, 'span', 'line'),
    column: numberAt(label, 'span', 'column'),
    code: textAt(entry, 'code'),
    message: textAt(entry, 'message'),
    suggestion: textAt(entry, 'help'),
  });
}

export const oxlintParser = {
  text: (lines): Finding[] => [...drawn(lines), ...forAgents(lines)],
  json: (document): Finding[] =>
    valueAt(document, 'number_of_files') === undefined ? [] : mapsIn(valueAt(document, 'diagnostics')).map(fromJson),
} satisfies Parser;
