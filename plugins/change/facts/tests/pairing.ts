import type { Form } from '../../../../sdk/index.js';
import { Tally } from '../../text/tally.js';

/** Pairs old things with new ones in rounds, each of which sees only what the earlier ones left. */
export class Pairing<Item> {
  readonly pairs: [old: Item, fresh: Item][] = [];
  readonly old: Set<Item>;
  readonly fresh: Set<Item>;

  constructor(old: Iterable<Item>, fresh: Iterable<Item>) {
    this.old = new Set(old);
    this.fresh = new Set(fresh);
  }

  join(old: Item, fresh: Item): void {
    this.old.delete(old);
    this.fresh.delete(fresh);
    this.pairs.push([old, fresh]);
  }

  /** Those with equal keys, in their order. One without a key sits the round out. */
  by(keyOf: (item: Item) => string | false): this {
    const waiting = new Map<string | false, Item[]>();
    for (const item of [...this.fresh].reverse()) {
      const key = keyOf(item);
      if (key !== false)
        waiting
          .set(key, waiting.get(key) ?? [])
          .get(key)
          ?.push(item);
    }
    for (const item of this.old) {
      const partner = waiting.get(keyOf(item))?.pop();
      if (partner !== undefined) this.join(item, partner);
    }
    return this;
  }

  /** Each with the one that scores best, if that is `least` or more. */
  byScore(score: (old: Item, fresh: Item) => number, least: number): this {
    for (const item of this.old) {
      const scored = [...this.fresh].map((other) => ({ other, points: score(item, other) }));
      const [best] = scored.sort((a, b) => b.points - a.points);
      if (best && best.points >= least) this.join(item, best.other);
    }
    return this;
  }
}

/** The share of their words and values that two forms have in common, from 0 to 1. */
export function resemblance(a: Form, b: Form): number {
  const leavesOf = ({ all }: Form): string[] =>
    all.filter((part) => part.is('name', 'property', 'literal')).map(({ key }) => key);
  const [ours, theirs] = [leavesOf(a), leavesOf(b)];
  const tally = new Tally(theirs);
  return (2 * ours.filter((key) => tally.take(key)).length) / (ours.length + theirs.length || 1);
}
