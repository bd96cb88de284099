import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { entryAt } from './entry-at.js';

const BOM = '\uFEFF';
const MIB = 2 ** 20;
export const LARGEST_TEXT = 64 * MIB;

export interface TextFile {
  /** Exactly what is on disk. */
  readonly raw: string;
  /** With no BOM, and with LF line ends. */
  readonly text: string;
}

/** Reads the file at a guarded path, or gives null when there is none. `name` is what messages call it. */
export function readTextFile(path: string, name: string, largest = LARGEST_TEXT): TextFile | null {
  const entry = entryAt(path);
  if (!entry) return null;
  if (!entry.isFile()) throw notAFile(name, entry.isDirectory());
  if (entry.size > largest) {
    const sizes = `${Math.ceil(entry.size / MIB)} MiB, and the limit is ${largest / MIB} MiB`;
    throw new FixbookError('file-too-large', `${name} is ${sizes}.`, {
      hint: 'Split it, or pick out the part that is needed with shell.run.',
    });
  }
  const bytes = readFileSync(path);
  // Decoding anyway would change bytes, which a later write would make permanent.
  if (!isUtf8(bytes)) throw new FixbookError('not-text', `${name} is not UTF-8 text.`, { hint: 'Save it as UTF-8.' });
  const raw = bytes.toString();
  return { raw, text: normalText(raw) };
}

/** Among line feeds, a CR is data. */
const endsLinesInCr = (raw: string): boolean => !raw.includes('\n') && raw.includes('\r');

export function normalText(raw: string): string {
  return (raw.startsWith(BOM) ? raw.slice(1) : raw).replaceAll(endsLinesInCr(raw) ? '\r' : '\r\n', '\n');
}

/** Text with the line ends that most of a file's lines have. */
export function withLineEndsOf({ raw }: TextFile, text: string): string {
  if (endsLinesInCr(raw)) return text.replace(/\r?\n/g, '\r');
  const lines = raw.split('\n').length - 1;
  if (lines === 0) return text;
  const isCrlf = (raw.split('\r\n').length - 1) * 2 > lines;
  return text.replace(/\r?\n/g, isCrlf ? '\r\n' : '\n');
}

/** New text for a file, with the BOM and the line ends that it has now. */
export function inStyleOf(file: TextFile | null, text: string): string {
  if (!file) return text;
  if (normalText(text) === file.text) return file.raw;
  return (file.raw.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '') + withLineEndsOf(file, text);
}

export function notAFile(name: string, isFolder: boolean): FixbookError {
  return new FixbookError('not-a-file', `${name} is ${isFolder ? 'a folder' : 'not a regular file'}.`, {
    hint: 'Name a file.',
  });
}
