import { join } from 'node:path';
import {
  type Finding,
  groupBy,
  isError,
  type Json,
  jsonIn,
  numberAt,
  type Parser,
  parsing,
  textAt,
  valueAt,
} from '../../../../sdk/index.js';
import { kindOf } from '../parser.js';

const tool = 'svelte-check';
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const START = new RegExp(`^\\d{13} START (${QUOTED})$`);
const FAILURE = new RegExp(`^\\d{13} FAILURE (${QUOTED})$`);
const MACHINE = new RegExp(
  `^\\d{13} (?<severity>ERROR|WARNING) (?<file>${QUOTED}) (?<line>\\d+):(?<column>\\d+) (?<message>${QUOTED})$`,
);
const MACHINE_VERBOSE = /^\d{13} (\{"type":"(?:ERROR|WARNING)".*)/;
const PLACE = /^(?<file>\S.*\.\w+):(?<line>\d+):(?<column>\d+)$/;
const HEADLINE = /^(?<severity>Error|Warn): (?<message>.*)/;
const SOURCE = / \((?:ts|js|svelte|svelte\(\w+\)|s?css|less)\)$/;
const HAS_RUN = /^(Loading svelte-check in workspace|svelte-check found \d+ error)/;
const RULE_LINK = /\nhttps:\/\/svelte\.dev\/e\/(\w+)$/;
const BAD_CONFIG = /^Error in (svelte|vite)\.config\b/;
/** Stands for a TypeScript code when a component could not be parsed, and so had no types checked. */
const NOT_PARSED = -1;

const unquoted = (text = ''): string => String(jsonIn(text) ?? text);

function fromJson(entry: Json, workspace: string): Finding {
  const code = valueAt(entry, 'code');
  const file = textAt(entry, 'filename');
  const finding: Finding = {
    tool,
    severity: parsing.severityNamed(textAt(entry, 'type')),
    file: join(workspace, file),
    line: numberAt(entry, 'start', 'line') + 1,
    column: numberAt(entry, 'start', 'character') + 1,
    end_line: numberAt(entry, 'end', 'line') + 1,
    end_column: numberAt(entry, 'end', 'character') + 1,
    code: textAt(entry, 'code'),
    message: textAt(entry, 'message'),
  };
  if (code === NOT_PARSED) return { ...finding, kind: 'syntax' };
  if (typeof code !== 'number') return finding;
  return { ...finding, code: `TS${code}`, kind: isError(finding) ? kindOf(code, file) : 'finding' };
}

function forMachines(lines: readonly string[]): Finding[] {
  const findings: Finding[] = [];
  let workspace = '';
  for (const line of lines) {
    const start = START.exec(line)?.[1];
    if (start) workspace = unquoted(start);
    const failure = FAILURE.exec(line)?.[1];
    if (failure) findings.push({ tool, kind: 'unreadable', message: unquoted(failure) });
    const entry = jsonIn(MACHINE_VERBOSE.exec(line)?.[1] ?? 'null');
    if (entry) findings.push(fromJson(entry, workspace));
    const row = MACHINE.exec(line);
    if (!row) continue;
    const { severity, file, message } = row.groups ?? {};
    const place = { ...parsing.placeIn(row), file: join(workspace, unquoted(file)) };
    findings.push({ tool, severity: parsing.severityNamed(severity), ...place, message: unquoted(message) });
  }
  return findings;
}

function forPeople(lines: readonly string[]): Finding[] {
  const hasRun = lines.some((line) => HAS_RUN.test(line));
  return parsing.blocks(lines, PLACE, /^={10}/).flatMap(({ heading, body: [first = '', ...rest] }) => {
    const place = parsing.placeIn(heading);
    const { severity, message: headline } = HEADLINE.exec(first)?.groups ?? {};
    if (headline === undefined || !(hasRun || place.file.endsWith('.svelte'))) return [];
    const text = [headline, ...rest];
    // A message ends by naming its source. In a file that is no component, it just ends.
    const length = place.file.endsWith('.svelte')
      ? text.findIndex((line) => SOURCE.test(line)) + 1
      : text.findIndex((line, index) => index > 0 && !/^ {2}/.test(line));
    const message = text.slice(0, Math.max(length, 1)).join('\n').replace(SOURCE, '').trimEnd();
    return { tool, severity: parsing.severityNamed(severity), ...place, message };
  });
}

/** A component that does not parse is reported once for the compiler and once for the types. */
function merged(findings: readonly Finding[]): Finding[] {
  const twins = groupBy(findings, ({ file, line, column, message }) => JSON.stringify([file, line, column, message]));
  return [...twins.values()].flatMap((same) => same.find(({ kind }) => kind === 'syntax') ?? same.slice(0, 1));
}

export const svelteCheckParser = {
  text(lines): Finding[] {
    const config = parsing.firstLineMatching(lines, /^Error while loading config at {1,2}(\S.*)/)?.[1];
    const findings = [...forMachines(lines), ...forPeople(lines)].map((finding): Finding => {
      const { message, code } = finding;
      // It is reported on every component.
      if (BAD_CONFIG.test(message)) return { tool, kind: 'config', file: config, message };
      return { ...finding, code: code || RULE_LINK.exec(message)?.[1], message: message.replace(RULE_LINK, '') };
    });
    return merged(findings);
  },
} satisfies Parser;
