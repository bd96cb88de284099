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
    const room = Math.min(chunk.length, this.#half - this.#headSize);
    if (room > 0) {
      this.#head.push(chunk.subarray(0, room));
      this.#headSize += room;
    }
    if (room === chunk.length) return;
    this.#tail.push(chunk.subarray(room));
    this.#tailSize += chunk.length - room;
    while (this.#tail.length > 0 && this.#tailSize - (this.#tail[0]?.length ?? 0) >= this.#half)
      this.#tailSize -= this.#tail.shift()?.length ?? 0;
  }

  get truncated(): boolean {
    return this.#total > 2 * this.#half;
  }

  bytes(): Buffer {
    if (!this.truncated) return Buffer.concat([...this.#head, ...this.#tail]);
    const gap = Buffer.from(`\n[… ${this.#total - 2 * this.#half} bytes left out …]\n`);
    return Buffer.concat([...this.#head, gap, Buffer.concat(this.#tail).subarray(-this.#half)]);
  }
}
