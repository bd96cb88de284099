import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { brokenFile } from '../errors/broken-file.js';
import { asFixbookError, FixbookError, systemCode } from '../errors/fixbook-error.js';
import { unsavedText } from './unsaved.js';

const MIB = 2 ** 20;
const LARGEST_MIB = 64;
/** Read into diagnostics, a text takes many times its own size, and a heap that is full cannot be caught. */
const GROWTH = 30;

const UNREADABLE: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'may not be read',
};

/** The text of a file as editors save it: with or without a BOM, in UTF-8 or UTF-16. Its lines end in LF. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Reads a file so, wherever it is. Bytes of an older encoding become U+FFFD, or with `strict` are an error. */
export function readText(file: string, { strict = false } = {}): string {
  const unsaved = unsavedText(file);
  if (unsaved !== undefined) return unsaved;
  let bytes: Buffer;
  try {
    bytes = readBytes(file);
  } catch (error) {
    const reason = UNREADABLE[systemCode(error) ?? ''];
    if (!reason) throw asFixbookError(error);
    throw new FixbookError('missing-file', `${file} ${reason}.`, { hint: 'Check the path.' });
  }
  const text = decodeText(bytes);
  const start = strict ? text.indexOf('\uFFFD') : -1;
  if (start === -1 || isUtf8(bytes)) return text;
  const span = { file, text, start, end: start + 1 };
  throw brokenFile(span, 'bad-encoding', 'This character is not UTF-8.', 'Save the file as UTF-8.');
}

function refuseIfTooLarge(size: number, name: string): void {
  if (size <= MIB) return;
  const limit = Math.min(LARGEST_MIB, Math.floor(getHeapStatistics().heap_size_limit / GROWTH / MIB));
  if (size <= limit * MIB) return;
  const why = limit < LARGEST_MIB ? ' in the memory that Node is allowed' : '';
  throw new FixbookError('file-too-large', `${name} is too large: at most ${limit} MiB can be read${why}.`, {
    hint: 'Give only the part that is needed.',
  });
}

/** A whole file. A pipe or a device has no size, and is given up as soon as it has brought too much. */
function readBytes(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const stats = fstatSync(descriptor);
    refuseIfTooLarge(stats.size, file);
    if (stats.isFile()) return readFileSync(descriptor);
    const [chunks, room] = [[] as Buffer[], Buffer.allocUnsafe(MIB)];
    for (let size = 0, count = readSync(descriptor, room); count > 0; count = readSync(descriptor, room)) {
      size += count;
      refuseIfTooLarge(size, file);
      chunks.push(Buffer.from(room.subarray(0, count)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(descriptor);
  }
}

export async function readStream(stream: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    refuseIfTooLarge(size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
