import { distance } from 'fastest-levenshtein';
import { nameSome } from '../data/cut-text.js';

const MOST_LISTED = 12;

export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const sortedLetters = (text: string): string => [...text].sort().join('');
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = distance(typed, known);
    // Two swapped letters are one slip of the fingers.
    const slips = edits === 2 && sortedLetters(typed) === sortedLetters(known) ? 1 : edits;
    if (slips < bestDistance) [best, bestDistance] = [candidate, slips];
  }
  return best;
}

/** A hint for a name that does not exist: the likely intention, or else what there is to choose from. */
export function suggest(word: string, candidates: Iterable<string>): string {
  const names = [...candidates];
  const match = closest(word, names);
  if (match !== undefined) return `Did you mean "${match}"?`;
  if (names.length === 0) return 'There are none to choose from.';
  return `Choose from: ${nameSome(names, MOST_LISTED)}.`;
}
