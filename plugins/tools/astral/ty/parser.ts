import {
  type Diagnostic,
  type Finding,
  mapsIn,
  numberAt,
  own,
  type Parser,
  parsing,
  textAt,
} from '../../../../sdk/index.js';
import { annotations, badSettings, CONCISE_PLACE } from '../annotated-source.js';

const RULE_AND_MESSAGE = /(?<severity>error|warning|info|fatal)\[(?<code>[a-z][a-z\d-]*)\]:? (?<message>.*)/.source;
const FULL = new RegExp(`^${RULE_AND_MESSAGE}`);
const CONCISE = new RegExp(CONCISE_PLACE + RULE_AND_MESSAGE);
/** A panic has no place, but its message names the file. */
const PANICKED_ON = / when checking `(.+?)`: /;

const KINDS: Record<string, Diagnostic['kind']> = { 'invalid-syntax': 'syntax', io: 'unreadable', panic: 'unreadable' };
const GITLAB_SEVERITIES: Record<string, Diagnostic['severity']> = { info: 'info', minor: 'warning' };

export const tyParser = {
  text: (lines): Finding[] => [
    ...annotations(lines, FULL, CONCISE).map(({ groups: { severity, code = '', message = '' }, ...place }) => ({
      tool: 'ty',
      kind: own(KINDS, code),
      severity: parsing.severityNamed(severity),
      ...place,
      code,
      message,
    })),
    ...badSettings(lines, 'ty'),
  ],
  json: (document): Finding[] =>
    mapsIn(document)
      .filter((entry) => 'check_name' in entry && 'location' in entry)
      .map((entry) => {
        const code = textAt(entry, 'check_name');
        const description = textAt(entry, 'description');
        return {
          // ruff can write GitLab's format too.
          tool: /^[A-Z]+\d+$/.test(code) ? 'ruff' : 'ty',
          kind: own(KINDS, code),
          severity: own(GITLAB_SEVERITIES, textAt(entry, 'severity')),
          file: textAt(entry, 'location', 'path') || PANICKED_ON.exec(description)?.[1],
          line: numberAt(entry, 'location', 'positions', 'begin', 'line'),
          column: numberAt(entry, 'location', 'positions', 'begin', 'column'),
          end_line: numberAt(entry, 'location', 'positions', 'end', 'line'),
          end_column: numberAt(entry, 'location', 'positions', 'end', 'column'),
          code,
          message: description.startsWith(`${code}: `) ? description.slice(code.length + 2) : description,
        };
      }),
} satisfies Parser;
