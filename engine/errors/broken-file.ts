import { FixbookError } from './fixbook-error.js';
import { problemAt, type Span } from './problem.js';

/** An error that is shown at its place. */
export function errorAt(span: Span, code: string, message: string, hint: string): FixbookError {
  return new FixbookError(code, message, { hint, problems: [problemAt(span, code, message, hint)] });
}

/** The error for a file that cannot be understood, with the place in its message, where `on_error` can see it. */
export function brokenFile(span: Span, code: string, message: string, hint: string): FixbookError {
  const problem = problemAt(span, code, message, hint);
  return new FixbookError(code, `${problem.file}:${problem.line}:${problem.column}: ${message}`, {
    hint,
    problems: [problem],
  });
}
