/** Words that say nothing of which error is meant. */
const FILLER = new Set(
  'a an and are as at be by error errors for from has have in is it its of on or that the this to was when with'.split(
    ' ',
  ),
);
const ERROR_CODE = /^[a-z]+\d{3,}$/;
const CODE_WEIGHT = 3;
const FEWEST_WORDS = 3;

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
export function resemblanceTo(texts: readonly string[]): (pattern: string) => number {
  const wanted = [...new Set(texts)].map(wordsOf).map((words) => ({ words, weight: weightOf(words) }));
  return (pattern) => {
    let best = 0;
    for (const line of [pattern.length < 500 ? pattern : '', ...pattern.split('\n').slice(0, 200)].map(wordsOf)) {
      const lineWeight = weightOf(line);
      for (const { words, weight } of wanted) {
        const shared = weightOf([...line].filter((word) => words.has(word)));
        best = Math.max(best, shared / Math.max(FEWEST_WORDS, Math.min(lineWeight, weight)));
      }
    }
    return Number(best.toFixed(2));
  };
}
