/** How often each text occurs. Comparing tallies takes linear time, and no notice of order. */
export class Tally {
  readonly #counts = new Map<string, number>();

  constructor(texts: Iterable<string> = []) {
    for (const text of texts) this.#counts.set(text, this.count(text) + 1);
  }

  count(text: string): number {
    return this.#counts.get(text) ?? 0;
  }

  /** Uses one up, if there is one. */
  take(text: string): boolean {
    const count = this.count(text);
    if (count > 0) this.#counts.set(text, count - 1);
    return count > 0;
  }
}

/** The positions in `texts` of those that `others` does not account for. */
export function surplus(texts: readonly string[], others: readonly string[]): number[] {
  const tally = new Tally(others);
  return [...texts.keys()].filter((at) => !tally.take(texts[at] ?? ''));
}
