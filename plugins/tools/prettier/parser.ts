import type { Finding, Parser } from '../../../sdk/index.js';

const HAS_CHECKED = /^(Checking formatting\.\.\.$|\[warn\] Code style issues found in )/;
const FIXED = /^\[warn\] Code style issues fixed in /;
const REMARK = /^(Ignored unknown option|Code style issues) |: |\.$/;
const SYNTAX_ERROR = /^(?<file>\S.*?): SyntaxError: (?<message>.*)/;
const POSITION = / \((\d+):(\d+)\)$/;
const BAD_CONFIG = /^Invalid (configuration (for )?file|\S+ value\.)/;
const UNMATCHED = /^(No files matching the pattern|No supported files) were found/;
const UNHANDLED = [
  /^(?<message>No parser could be inferred) for file:? "?(?<file>[^"]+)/,
  /^(?<message>Unable to read) file:? "?(?<file>[^":]+)/,
  /^(?<file>\S.*?\.\w+): (?<message>\w*Error\b.*)/,
];
const CONFIG_DETAIL_LINES = 3;

export const isUnmatchedPattern = ({ message }: Finding): boolean => UNMATCHED.test(message);

function unformatted(text: string): Finding | [] {
  const isPath = !REMARK.test(text) && (!text.includes(' ') || /\.\w+$/.test(text));
  return isPath ? { tool: 'prettier', file: text, line: 0, code: 'format', message: 'The file is not formatted.' } : [];
}

function syntaxError(text: string): Finding | undefined {
  const { file, message } = SYNTAX_ERROR.exec(text)?.groups ?? {};
  if (message === undefined) return undefined;
  const [, line = 0, column = 0] = POSITION.exec(message) ?? [];
  const place = { file, line: Number(line), column: Number(column) };
  return { tool: 'prettier', kind: 'syntax', ...place, message: message.replace(POSITION, '') };
}

function otherError(text: string, following: readonly string[]): Finding | undefined {
  if (UNMATCHED.test(text)) return { tool: 'prettier', kind: 'config', message: text };
  if (BAD_CONFIG.test(text)) {
    // Prettier 3 first names whichever file it was about to check.
    const lines = [text, ...following].filter((line) => !line.startsWith('Invalid configuration for file'));
    return { tool: 'prettier', kind: 'config', message: lines.join('\n').trim() || text };
  }
  const { file, message } = UNHANDLED.map((pattern) => pattern.exec(text)).find(Boolean)?.groups ?? {};
  return message === undefined ? undefined : { tool: 'prettier', kind: 'unreadable', file, message };
}

export const prettierParser = {
  text(lines): Finding[] {
    // Other tools start lines with `[warn]` and `[error]` too.
    const hasChecked = lines.some((line) => HAS_CHECKED.test(line));
    const listsFiles = hasChecked && !lines.some((line) => FIXED.test(line));
    const errors = lines.filter((line) => line.startsWith('[error] ')).map((line) => line.slice('[error] '.length));
    const warnings = lines.filter((line) => line.startsWith('[warn] ')).map((line) => line.slice('[warn] '.length));
    return [
      ...(listsFiles ? warnings.flatMap(unformatted) : []),
      ...errors.flatMap((text, index) => {
        const following = errors.slice(index + 1, index + CONFIG_DETAIL_LINES);
        return syntaxError(text) ?? (hasChecked ? otherError(text, following) : undefined) ?? [];
      }),
    ];
  },
} satisfies Parser;
