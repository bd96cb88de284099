import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { entryAt } from './entry-at.js';

const BOM = '\uFEFF';
const MIB = 2 ** 20;
const LARGEST_TEXT = 64 * MIB;

/** Among line feeds, a CR is data. */
const endsLinesInCr = (raw: string): boolean => !raw.includes('\n') && raw.includes('\r');

function normalText(raw: string): string {
  return (raw.startsWith(BOM) ? raw.slice(1) : raw).replaceAll(endsLinesInCr(raw) ? '\r' : '\r\n', '\n');
}

/** A file that may be written back. */
export class TextFile {
  /** With no BOM, and with LF line ends. */
  readonly text: string;

  /** `raw` is exactly what is on disk. */
  constructor(readonly raw: string) {
    this.text = normalText(raw);
  }

  /** Text with the line ends that most of the file's lines have. */
  withLineEnds(text: string): string {
    if (endsLinesInCr(this.raw)) return text.replace(/\r?\n/g, '\r');
    const lines = this.raw.split('\n').length - 1;
    if (lines === 0) return text;
    const isCrlf = (this.raw.split('\r\n').length - 1) * 2 > lines;
    return text.replace(/\r?\n/g, isCrlf ? '\r\n' : '\n');
  }

  /** New text for the file, with the BOM and the line ends that it has now. */
  restyled(text: string): string {
    if (normalText(text) === this.text) return this.raw;
    return (this.raw.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '') + this.withLineEnds(text);
  }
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
  return new TextFile(bytes.toString());
}

export function notAFile(name: string, isFolder: boolean): FixbookError {
  return new FixbookError('not-a-file', `${name} is ${isFolder ? 'a folder' : 'not a regular file'}.`, {
    hint: 'Name a file.',
  });
}
