import type { Problem } from '../../engine/errors/problem.js';
import type { RunResult } from '../../runtime/index.js';
import { type Colors, indent, plain, plural, shownPath } from './terminal.js';

export function formatProblem(
  { severity, code, message, hint, file, line, column, excerpt }: Problem,
  colors: Colors,
): string {
  const tint = severity === 'error' ? colors.red : colors.yellow;
  const [source = '', underline = ''] = plain(excerpt).split('\n');
  const [headline, ...rest] = plain(message).split('\n');
  return [
    `${colors.bold(plain(`${shownPath(file)}:${line}:${column}`))} ${tint(`${severity}[${code}]`)} ${headline}`,
    ...rest.map((one) => indent(one)),
    `  ${source}`,
    `  ${underline.replace(/\^+/, tint)}`,
    `  ${colors.cyan('hint:')} ${plain(hint)}`,
  ].join('\n');
}

export function countProblems(problems: readonly Problem[]): string {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;
  return [errors > 0 && plural(errors, 'error'), warnings > 0 && plural(warnings, 'warning')]
    .filter(Boolean)
    .join(' and ');
}

/** A failure as cause and remedy. */
export function formatFailure({ message, caveat, error }: RunResult, colors: Colors): string {
  const problems = error?.problems ?? [];
  const blocks = problems.map((problem) => formatProblem(problem, colors));
  const hint = error?.hint ? `\n${colors.cyan('hint:')} ${plain(error.hint)}` : '';
  const cause = caveat ? message.replace(caveat, '').trimEnd() : message;
  if (blocks.length === 0) blocks.push(`${colors.red('error:')} ${plain(cause)}${hint}`);
  if (problems.length > 1) blocks.push(`${countProblems(problems)}.`);
  return [...blocks, ...(caveat ? [plain(caveat)] : [])].join('\n\n');
}
