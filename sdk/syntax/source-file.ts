import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { isMap, type Json } from '../../engine/data/json.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { decodeText } from '../../engine/source/read-text.js';

const LARGEST_SOURCE = 32 * 2 ** 20;
/** PEP 263: a comment on one of the first two lines. */
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([\w.-]+)/;
/** Python's Latin-1 is the true one. The web's, which TextDecoder implements, is Windows-1252. */
const LATIN_1 = /^(latin-?1?|l1|iso-?8859-?1)(-unix|-dos|-mac)?$/;

/** A file or a cell. Lines end as compilers count them, at LF, CRLF or CR, and in `whole` each ends in LF. */
export interface SourceLines {
  readonly whole: string;
  readonly lines: readonly string[];
}

/** Gives a file's text, or that of a notebook's cell, from 1. Null where it cannot be read, or has no such cell. */
export type SourceFile = (cell?: number) => SourceLines | null;

export function readSource(path: string): SourceFile {
  const text = unlessItFails(() => decodedAt(path));
  if (text === undefined) return () => null;
  if (!path.endsWith('.ipynb')) return () => inLines(text);
  const cells = unlessItFails(() => cellsIn(text)) ?? [];
  return (cell = 0) => {
    const source = cells[cell - 1];
    return source === undefined ? null : inLines(source);
  };
}

function inLines(written: string): SourceLines {
  const text = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
  const whole = text.endsWith('\n') ? text : `${text}\n`;
  const lines = whole.split('\n');
  lines.pop();
  return { whole, lines };
}

function decodedAt(path: string): string | undefined {
  const entry = statSync(path);
  return entry.isFile() && entry.size <= LARGEST_SOURCE ? decode(readFileSync(path)) : undefined;
}

function decode(bytes: Buffer): string {
  const declared = isUtf8(bytes) ? null : CODING_LINE.exec(bytes.toString('latin1', 0, 1024));
  const coding = declared?.[1]?.toLowerCase().replaceAll('_', '-');
  if (coding === undefined) return decodeText(bytes);
  if (LATIN_1.test(coding)) return bytes.toString('latin1');
  return unlessItFails(() => new TextDecoder(coding).decode(bytes)) ?? decodeText(bytes);
}

function cellsIn(notebook: string): string[] {
  const { cells } = JSON.parse(notebook) as { cells: Json[] };
  return cells.map((cell) => [isMap(cell) ? (cell.source ?? '') : ''].flat().join(''));
}
