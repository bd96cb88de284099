import { endOf, startOf } from '../engine/data/cut-text.js';

/** Kept beyond each cut, to see whether it falls inside a secret. */
const MARGIN = 8192;

/** Keeps the start and the end of a stream within a limit, so that a child that prints without end cannot fill memory. */
export class CapturedOutput {
  readonly #half: number;
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  #headSize = 0;
  #tailSize = 0;
  #total = 0;

  constructor(limit: number) {
    this.#half = Math.ceil(limit / 2);
  }

  add(chunk: Buffer): void {
    this.#total += chunk.length;
    const room = Math.min(chunk.length, this.#half + MARGIN - this.#headSize);
    if (room > 0) {
      this.#head.push(chunk.subarray(0, room));
      this.#headSize += room;
    }
    if (room === chunk.length) return;
    this.#tail.push(chunk.subarray(room));
    this.#tailSize += chunk.length - room;
    while (this.#tail.length > 0 && this.#tailSize - (this.#tail[0]?.length ?? 0) >= this.#half + MARGIN)
      this.#tailSize -= this.#tail.shift()?.length ?? 0;
  }

  get truncated(): boolean {
    return this.#total > 2 * this.#half;
  }

  bytes(): Buffer {
    const kept = Buffer.concat([...this.#head, ...this.#tail]);
    if (!this.truncated) return kept;
    // In Latin-1, each byte is one character.
    const near = Math.min(this.#half, MARGIN);
    const around = (cut: number, before: number, after: number): string =>
      kept.toString('latin1', Math.max(0, cut - before), cut + after);
    const head = this.#half - near + startOf(around(this.#half, near, MARGIN), near).length;
    const tail = this.#half - near + endOf(around(kept.length - this.#half, MARGIN, near), near).length;
    const gap = Buffer.from(`\n[… ${this.#total - head - tail} bytes left out …]\n`);
    return Buffer.concat([kept.subarray(0, head), gap, kept.subarray(kept.length - tail)]);
  }
}
