import { errorAt } from '../errors/broken-file.js';
import type { FixbookError } from '../errors/fixbook-error.js';
import type { Span } from '../errors/problem.js';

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
    return errorAt(span, this.code, this.message, this.hint);
  }
}
