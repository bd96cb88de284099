import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { FixbookError } from '../errors/fixbook-error.js';

const MIB = 2 ** 20;
const LARGEST_MIB = 64;
/** Read into diagnostics, a text takes many times its own size, and a heap that is full cannot be caught. */
const GROWTH = 30;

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
export function readBytes(file: string): Buffer {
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
