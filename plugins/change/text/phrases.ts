import { groupBy } from '../../../sdk/index.js';
import { wordsOf } from './source-text.js';

/** A text as a run of words, in which layout and punctuation make no difference. */
export class Phrases {
  readonly #words: readonly string[];
  readonly #places: ReadonlyMap<string | undefined, number[]>;

  constructor(text: string) {
    this.#words = wordsOf(text);
    this.#places = groupBy(this.#words.keys(), (at) => this.#words[at]);
  }

  /** How often the words of `phrase` occur in a row. It looks only where the rarest of them does. */
  count(phrase: string): number {
    const words = wordsOf(phrase);
    const places = words.map((word) => this.#places.get(word) ?? []);
    const rarest = places.reduce((best, one, at) => (one.length < (places[best]?.length ?? 0) ? at : best), 0);
    const occursAt = (place: number): boolean => words.every((word, at) => this.#words[place - rarest + at] === word);
    return places[rarest]?.filter(occursAt).length ?? 0;
  }
}
