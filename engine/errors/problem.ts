import { suggest } from './suggest.js';
/** A place in a text file. `start` and `end` are offsets into `text`. */
export interface Span {
  readonly file: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** One mistake in a file that a user wrote. Lines and columns count from 1. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The line of source, with the place underlined beneath it. */
  readonly excerpt: string;
}

const EXCERPT_WIDTH = 110;

export function positionOf({ text, start }: Span): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < start; end = text.indexOf('\n', end + 1)) {
    line += 1;
    lineStart = end + 1;
  }
  return { line, column: start - lineStart + 1 };
}

function excerptOf(span: Span, line: number, column: number): string {
  const lineEnd = span.text.indexOf('\n', span.start);
  const whole = span.text.slice(span.start - column + 1, lineEnd === -1 ? undefined : lineEnd).trimEnd();
  const skipped = column > EXCERPT_WIDTH - 20 ? column - 40 : 0;
  const shown = whole.slice(skipped, skipped + EXCERPT_WIDTH).replaceAll('\t', '→');
  const indent = column - 1 - skipped;
  const underline = '^'.repeat(Math.max(1, Math.min(span.end - span.start, shown.length - indent)));
  return `${line} | ${shown}\n${' '.repeat(String(line).length)} | ${' '.repeat(indent)}${underline}`;
}

export function problemAt(
  span: Span,
  code: string,
  message: string,
  hint: string,
  severity: Problem['severity'] = 'error',
): Problem {
  const { line, column } = positionOf(span);
  return { severity, code, message, hint, file: span.file, line, column, excerpt: excerptOf(span, line, column) };
}

function keyOf({ file, line, column, code, message }: Problem): string {
  return `${file}:${line}:${column}:${code}:${message}`;
}

/** Collects the problems of one pass, so that a user sees all of them at once. */
export class Problems {
  readonly #found = new Map<string, Problem>();

  error(span: Span, code: string, message: string, hint: string): void {
    this.add(problemAt(span, code, message, hint));
  }

  warn(span: Span, code: string, message: string, hint: string): void {
    this.add(problemAt(span, code, message, hint, 'warning'));
  }

  /** A name that is not among those `known`. The noun's last word makes the code. */
  unknown(span: Span, noun: string, name: string, known: Iterable<string>): void {
    this.error(span, `unknown-${noun.split(' ').at(-1)}`, `There is no ${noun} "${name}".`, suggest(name, known));
  }

  /** A template or an anchor that is used in several places has its mistake reported once. */
  add(problem: Problem): void {
    if (!this.#found.has(keyOf(problem))) this.#found.set(keyOf(problem), problem);
  }

  replace(problem: Problem, better: Problem): void {
    this.#found.delete(keyOf(problem));
    this.add(better);
  }

  get hasErrors(): boolean {
    return [...this.#found.values()].some((problem) => problem.severity === 'error');
  }

  list(): Problem[] {
    return [...this.#found.values()].sort(
      (one, other) => one.file.localeCompare(other.file) || one.line - other.line || one.column - other.column,
    );
  }
}
