import { FixbookError } from '../errors/fixbook-error.js';
import { problemAt, type Span } from '../errors/problem.js';

/** Thrown by operators and functions, which do not know where they were written. */
export class Misuse extends Error {
  constructor(
    message: string,
    readonly hint: string,
    readonly code = 'wrong-type',
  ) {
    super(message);
  }

  at(span: Span): FixbookError {
    const { code, message, hint } = this;
    return new FixbookError(code, message, { hint, problems: [problemAt(span, code, message, hint)] });
  }
}
