import { matching } from '../../../sdk/index.js';
import type { SourceText } from './source-text.js';
import { linesOf, statementsIn, textOf } from './statements.js';

export interface ImportStatement {
  /** From 0. */
  readonly lines: number[];
  readonly text: string;
  /** Empty where the language's pattern does not single it out. */
  readonly module: string;
}

/** Those at the top level of a file. */
export function importsIn(source: SourceText): ImportStatement[] {
  if (source.language?.imports === undefined) return [];
  return statementsIn(linesOf(source)).flatMap(({ lines }) => {
    const text = textOf(lines);
    const match = matching.atStart(text, source.language?.imports);
    return match ? { lines: lines.map(({ number }) => number), text, module: matching.captured(match) } : [];
  });
}
