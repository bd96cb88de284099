// A journal can be larger than memory, so it is never read whole.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const NEWLINE = 0x0a;
const BLOCK_BYTES = 256 * 1024;

/** Where a line stands in its file, without its line end. */
export interface Place {
  readonly offset: number;
  readonly length: number;
}

export interface Line extends Place {
  readonly text: string;
}

/** Every whole line. One that a crash tore has no line end, and is left out. */
export function* linesOf(file: string): Generator<Line> {
  const descriptor = openSync(file, 'r');
  try {
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    let offset = 0;
    for (let position = 0; ; ) {
      const bytes = block.subarray(0, readSync(descriptor, block, 0, BLOCK_BYTES, position));
      if (bytes.length === 0) return;
      for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, end + 1)) {
        const length = position + end - offset;
        const text =
          offset < position ? textAt(descriptor, { offset, length }) : bytes.toString('utf8', offset - position, end);
        yield { offset, length, text };
        offset += length + 1;
      }
      position += bytes.length;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The same, from the last to the first. */
export function* linesFromEnd(file: string): Generator<string> {
  const descriptor = openSync(file, 'r');
  try {
    for (let end = lengthOfWholeLines(descriptor) - 1; end >= 0; ) {
      const offset = lengthOfWholeLines(descriptor, end);
      yield textAt(descriptor, { offset, length: end - offset });
      end = offset - 1;
    }
  } finally {
    closeSync(descriptor);
  }
}

export function lineAt(file: string, place: Place): string {
  const descriptor = openSync(file, 'r');
  try {
    return textAt(descriptor, place);
  } finally {
    closeSync(descriptor);
  }
}

/** How many of the first `size` bytes lie before the last line end among them, that included. */
export function lengthOfWholeLines(descriptor: number, size = fstatSync(descriptor).size): number {
  const block = Buffer.allocUnsafe(Math.min(size, BLOCK_BYTES));
  for (let end = size; end > 0; end -= block.length) {
    const start = Math.max(0, end - block.length);
    const found = block.subarray(0, readSync(descriptor, block, 0, end - start, start)).lastIndexOf(NEWLINE);
    if (found !== -1) return start + found + 1;
  }
  return 0;
}

function textAt(descriptor: number, { offset, length }: Place): string {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, offset));
}
