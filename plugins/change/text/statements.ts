import type { SourceText } from './source-text.js';

export interface Line {
  readonly number: number;
  /** Without comments. Trimmed, unless it begins inside a string. */
  readonly text: string;
  /** Infinite inside a string. */
  readonly indent: number;
  /** How many brackets are open where it begins. */
  readonly depth: number;
}

export interface Statement {
  /** Its decorators come first. */
  readonly lines: Line[];
  /** The first line after them. */
  head: Line;
}

export function linesOf(source: SourceText): Line[] {
  const lines: Line[] = [];
  let depth = 0;
  for (const [number, live] of source.liveLines.entries()) {
    if (source.continued.has(number)) lines.push({ number, text: live, indent: Number.POSITIVE_INFINITY, depth });
    else if (live.trim()) lines.push({ number, text: live.trim(), indent: live.search(/\S/), depth });
    for (const bracket of source.codeLines[number]?.match(/[()[\]{}]/g) ?? [])
      depth += '([{'.includes(bracket) ? 1 : -1;
  }
  return lines;
}

/** The outermost statements. One goes on while its brackets are open or its lines are indented, in any language. */
export function statementsIn(lines: readonly Line[]): Statement[] {
  const statements: Statement[] = [];
  for (const line of lines) {
    const open = statements.at(-1);
    if (open && (line.depth > open.head.depth || line.indent > open.head.indent)) open.lines.push(line);
    else if (open?.head.text.startsWith('@')) {
      open.lines.push(line);
      open.head = line;
    } else statements.push({ lines: [line], head: line });
  }
  return statements;
}

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
