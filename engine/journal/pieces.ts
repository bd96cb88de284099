// Texts and tables are cut where their content says, so that a change in one place leaves the other pieces as they were.
import type { Span } from '../data/secret-shapes.js';
import { hasPosition, type Row } from './value-parts.js';

const [MEAN_LINES, MOST_LINES] = [16, 128];
const [FEWEST_ROWS, MEAN_ROWS, MOST_ROWS] = [16, 48, 512];

export interface Piece {
  readonly text: string;
  readonly hasSecret: boolean;
}

/** Whole lines. One with a position stands alone, and no cut falls inside one of `secrets`, which are in order. */
export function piecesOfText(text: string, secrets: readonly Span[]): Piece[] {
  const pieces: Piece[] = [];
  let [from, lines, next] = [0, 0, 0];
  const cutAt = (end: number, hasSecret = false): void => {
    if (end > from) pieces.push({ text: text.slice(from, end), hasSecret });
    [from, lines] = [end, 0];
  };
  const endOfLine = (at: number): number => text.indexOf('\n', at) + 1 || text.length;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = endOfLine(start);
    const passed = next;
    for (let secret = secrets[next]; secret && secret.start < end; secret = secrets[++next])
      end = Math.max(end, endOfLine(secret.end - 1));
    const line = text.slice(start, end);
    if (next > passed || hasPosition(line)) {
      cutAt(start);
      cutAt(end, next > passed);
    } else if (++lines >= MOST_LINES || (line.length > 8 && hashOfText(line) % MEAN_LINES === 0)) cutAt(end);
  }
  cutAt(text.length);
  return pieces;
}

export function piecesOfTable(rows: readonly Row[]): Row[][] {
  const pieces: Row[][] = [];
  let from = 0;
  for (let end = 1; end <= rows.length; end++) {
    const length = end - from;
    const isBreak = length >= FEWEST_ROWS && (rows[end - 1] as Row).reduce(mixed, 1) % MEAN_ROWS === 0;
    if (!isBreak && length < MOST_ROWS && end < rows.length) continue;
    pieces.push(rows.slice(from, end));
    from = end;
  }
  return pieces;
}

function hashOfText(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mixed(hash, text.charCodeAt(at));
  return hash;
}

function mixed(hash: number, next: number): number {
  const product = Math.imul(hash ^ next, 0x9e3779b1);
  return (product ^ (product >>> 15)) >>> 0;
}
