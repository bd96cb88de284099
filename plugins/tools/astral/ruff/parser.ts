import {
  type Diagnostic,
  type Finding,
  mapsIn,
  numberAt,
  type Parser,
  textAt,
  valueAt,
} from '../../../../sdk/index.js';
import { annotations, badSettings, CONCISE_PLACE } from '../annotated-source.js';

/** `F401 [*] …`, or a name such as `invalid-syntax: …`. Preview mode gives every rule by its name. */
const CODE_AND_MESSAGE =
  /(?:(?<code>[A-Z]+\d+)|(?<name>[a-z\d]+(?:-[a-z\d]+)+|SyntaxError):) (?:\[\*\] )?(?<message>.*)/.source;
const FULL = new RegExp(`^${CODE_AND_MESSAGE}`);
const CONCISE = new RegExp(CONCISE_PLACE + CODE_AND_MESSAGE);

function kindOf(code: string): Diagnostic['kind'] {
  if (['invalid-syntax', 'SyntaxError', 'E999', ''].includes(code)) return 'syntax';
  return ['E902', 'io-error', 'panic'].includes(code) ? 'unreadable' : 'finding';
}

export const ruffParser = {
  text: (lines): Finding[] => [
    ...annotations(lines, FULL, CONCISE).map(({ groups, ...place }) => {
      const code = groups.code ?? groups.name ?? '';
      return { tool: 'ruff', kind: kindOf(code), ...place, code, message: groups.message ?? '' };
    }),
    ...badSettings(lines, 'ruff'),
  ],
  json: (document): Finding[] =>
    mapsIn(document)
      .filter((entry) => 'filename' in entry && valueAt(entry, 'location', 'row') !== undefined)
      .map((entry) => {
        const code = textAt(entry, 'code') || textAt(entry, 'name');
        return {
          tool: 'ruff',
          kind: kindOf(code),
          file: textAt(entry, 'filename'),
          line: numberAt(entry, 'location', 'row'),
          column: numberAt(entry, 'location', 'column'),
          end_line: numberAt(entry, 'end_location', 'row'),
          end_column: numberAt(entry, 'end_location', 'column'),
          cell: numberAt(entry, 'cell'),
          code,
          message: textAt(entry, 'message'),
          suggestion: textAt(entry, 'fix', 'message'),
        };
      }),
} satisfies Parser;
