import { type Finding, type Parser, parsing } from '../../../sdk/index.js';

const REMARK =
  /^(?<file>[^\s:][^:]*)(?::(?<line>\d+)(?::(?<column>\d+)(?::(?<endLine>\d+):(?<endColumn>\d+))?)?)?: (?<severity>error|warning|note): (?<text>.*)/;
const CODE = / \[([a-z][a-z\d-]*)\]$/;
/** How many more lines `--pretty` may wrap a message over. */
const WRAPPED_LINES = 8;

/** A message with the lines that `--pretty` wrapped it over, which end with its code. */
function unwrapped(text: string, following: readonly string[]): string {
  if (CODE.test(text)) return text;
  let whole = text;
  for (const line of following) {
    if (!/^ ?\S/.test(line) || REMARK.test(line)) break;
    whole += ` ${line.trimStart()}`;
    if (CODE.test(whole)) return whole;
  }
  return text;
}

/** Every error in output that is known to be mypy's, each with the notes on its line. */
export function mypyErrors(lines: readonly string[]): Finding[] {
  const errors: { finding: Finding; notes: string[] }[] = [];
  for (const [index, line] of lines.entries()) {
    const remark = REMARK.exec(line);
    if (!remark) continue;
    const { severity, text = '', endLine, endColumn } = remark.groups ?? {};
    const place = parsing.placeIn(remark);
    if (severity === 'note') {
      const last = errors.at(-1);
      if (last?.finding.file === place.file && last.finding.line === place.line) last.notes.push(text);
      continue;
    }
    const whole = unwrapped(text, lines.slice(index + 1, index + 1 + WRAPPED_LINES));
    const code = CODE.exec(whole)?.[1] ?? '';
    const finding: Finding = {
      tool: 'mypy',
      kind: code === 'syntax' ? 'syntax' : 'finding',
      severity: parsing.severityNamed(severity),
      ...place,
      ...(endLine && { end_line: Number(endLine), end_column: Number(endColumn) + 1 }),
      code,
      message: whole.replace(CODE, '').trimEnd(),
    };
    errors.push({ finding, notes: [] });
  }
  return errors.map(({ finding, notes }) => ({ ...finding, message: [finding.message, ...notes].join('\n') }));
}

export const mypyParser = {
  // In a mixed log, only the code in brackets tells its lines from those of any compiler.
  text: (lines): Finding[] => mypyErrors(lines).filter(({ file = '', code }) => code && /\.pyi?$/.test(file)),
} satisfies Parser;
