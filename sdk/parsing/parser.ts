import type { Json } from '../../engine/data/json.js';
import type { Finding } from '../finding.js';

/** Picks one tool's findings out of output that may hold other tools' too. */
export interface Parser {
  readonly text?: (lines: readonly string[]) => Finding[];
  readonly json?: (document: Json) => Finding[];
}

export interface Block {
  readonly heading: RegExpExecArray;
  /** Where the heading is among the lines. */
  readonly index: number;
  readonly body: string[];
}

/** Each line that matches `heading`, with the lines under it up to the next such line or one that matches `end`. */
export function blocks(lines: readonly string[], heading: RegExp, end: RegExp): Block[] {
  const found: Block[] = [];
  let body: string[] | undefined;
  for (const [index, line] of lines.entries()) {
    const match = heading.exec(line);
    if (match) {
      body = [];
      found.push({ heading: match, index, body });
    } else if (end.test(line)) body = undefined;
    else body?.push(line);
  }
  return found;
}

export function firstLineMatching(lines: readonly string[], pattern: RegExp): RegExpExecArray | undefined {
  return pattern.exec(lines.find((line) => pattern.test(line)) ?? '') ?? undefined;
}

type Place = { file: string; line: number; column: number; cell?: number };

/** The place named by the groups `file`, `line`, `column` and `cell` of a match. */
export function placeIn(match: RegExpExecArray | null | undefined): Place {
  const { file = '', line = 0, column = 0, cell } = match?.groups ?? {};
  return { file, line: Number(line), column: Number(column), ...(cell && { cell: Number(cell) }) };
}
