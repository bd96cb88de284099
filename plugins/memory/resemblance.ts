import { namesIn, termsOf } from './names.js';
import type { Entry } from './schemas.js';

/** Words that say nothing of which error is meant. */
const FILLER = new Set(
  'a an and are as at be by error errors for from has have in is it its of on or that the this to was when with'.split(
    ' ',
  ),
);
const ERROR_CODE = /^[a-z]+\d{3,}$/;
const CODE_WEIGHT = 3;
const FEWEST_WORDS = 3;
const MOST_MATCHES = 20;

export type Resemblance = (pattern: string) => Pick<Entry, 'score' | 'matches'>;

function wordsOf(text: string): Set<string> {
  const withoutPlaces = text.toLowerCase().replace(/\S+\.\w+(:\d+)+:?|\S+\.\w+\(\d+,\d+\):?/g, ' ');
  return new Set((withoutPlaces.match(/[\p{L}\p{N}_]+/gu) ?? []).filter((word) => !FILLER.has(word)));
}

const weightOf = (words: Iterable<string>): number =>
  [...words].reduce((sum, word) => sum + (ERROR_CODE.test(word) ? CODE_WEIGHT : 1), 0);

/**
 * Gives a function for how much a pattern is like the nearest of some texts, from 0 to 1: the share of the shorter
 * one's words that the other has too. A pattern may quote part of a message, or a message among prose.
 */
export function resemblanceTo(texts: readonly string[]): Resemblance {
  const wanted = [...new Set(texts)].map((text) => {
    const words = wordsOf(text);
    return { text, words, weight: weightOf(words), names: namesIn(text) };
  });
  return (pattern) => {
    const lines = [pattern.length < 500 ? pattern : '', ...pattern.split('\n').slice(0, 200)].map((line) => {
      const words = wordsOf(line);
      return { words: [...words], weight: weightOf(words) };
    });
    const terms = termsOf(pattern);
    const matches = wanted
      .map(({ text, words, weight, names }) => {
        const shares = lines.map(
          (line) =>
            weightOf(line.words.filter((word) => words.has(word))) /
            Math.max(FEWEST_WORDS, Math.min(line.weight, weight)),
        );
        return { text, score: Number(Math.max(...shares).toFixed(2)), names: names.filter((name) => terms.has(name)) };
      })
      .sort((one, other) => other.score - one.score);
    return {
      score: matches[0]?.score ?? 0,
      matches: matches.filter(({ names }) => names.length > 0).slice(0, MOST_MATCHES),
    };
  };
}
