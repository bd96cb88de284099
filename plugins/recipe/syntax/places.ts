// Between a tool's lines and columns, and offsets in a text.
import type { Diagnostic, RewriteSyntax, Span } from '../../../sdk/index.js';
import type { Source } from './source.js';

/** The tools that count columns otherwise than their language's compiler. */
const COLUMNS: Readonly<Record<string, RewriteSyntax['columns']>> = {
  mypy: 'bytes',
  pyright: 'utf16',
  biome: 'characters',
};

export type Position = Pick<Diagnostic, 'tool' | 'line' | 'column' | 'end_line' | 'end_column'>;

const lineStarts = new WeakMap<Source, number[]>();

function startsOf(source: Source): number[] {
  const starts = lineStarts.get(source) ?? [0, ...Array.from(source.text.matchAll(/\n/g), ({ index }) => index + 1)];
  lineStarts.set(source, starts);
  return starts;
}

/** Without its indentation and its end. */
export function spanOfLine(source: Source, line: number): Span {
  const [start = source.text.length, next] = startsOf(source).slice(line - 1, line + 1);
  const text = source.text.slice(start, next).trimEnd();
  return { start: start + text.length - text.trimStart().length, end: start + text.length };
}

/** From 1. */
export function lineAt(source: Source, offset: number): number {
  const starts = startsOf(source);
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where a diagnostic points. With no end it is one character, and with no column the first of its line. */
export function spanAt(source: Source, { tool, line, column, end_line, end_column }: Position): Span {
  const offsetOf = (row: number, count: number): number => {
    const [start = source.text.length, next] = startsOf(source).slice(row - 1, row + 1);
    const text = source.text.slice(start, next);
    const passed = {
      utf16: () => text.slice(0, count - 1),
      characters: () => [...text].slice(0, count - 1).join(''),
      bytes: () => Buffer.from(text).toString('utf8', 0, count - 1),
    }[COLUMNS[tool] ?? source.syntax.columns]();
    return start + passed.length;
  };
  const start = column > 0 ? offsetOf(line, column) : spanOfLine(source, line).start;
  return { start, end: Math.max(start + 1, end_line && end_column ? offsetOf(end_line, end_column) : 0) };
}

export const lineStartOf = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Of the line that an offset is on. */
export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStartOf(text, offset), offset))?.[0] ?? '';
