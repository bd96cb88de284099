import { type Finding, parsing, plainText, wording } from '../../../sdk/index.js';

/** One finding for each line that matches, from the groups `file`, `line`, `column`, `code`, `message` and `severity`. */
export function readByPattern(pattern: RegExp, output: string): Finding[] {
  // With these flags, each match would start where the last one ended.
  const stateless = new RegExp(pattern, pattern.flags.replace(/[gy]/g, ''));
  return plainText(output)
    .split('\n')
    .flatMap((text) => {
      const match = text.trim() === '' ? null : stateless.exec(wording.startOf(text, parsing.LONGEST_LINE));
      if (!match) return [];
      const { file = '', line, column, code = '', message, severity } = match.groups ?? {};
      return {
        tool: 'command',
        severity: parsing.severityNamed(severity),
        file,
        line: Number(line) || 0,
        column: Number(column) || 0,
        code,
        message: (message || match.input).trim(),
      };
    });
}
