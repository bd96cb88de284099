/** A word, or several joined as in `@scope/name`, `os.path`, `std::fs`, `./a.ts` or `--flag`. */
const TERM = /(?:--|@|\.{0,2}\/)?[\p{L}\p{N}_$]+(?:(?:[./@-]+|::?)[\p{L}\p{N}_$]+)*/gu;
const QUOTE = /['"`‘’“”]/;
/** No word of prose looks so. A hyphen says nothing: `read-only`. */
const SPELLED_AS_CODE = /\p{Ll}\p{Lu}|\p{Lu}{3}|\p{L}\p{N}|[_./:@$]|^--/u;
const MID_SENTENCE = /(?:\p{Ll} |['"`<[|] ?)$/u;

export const termsOf = (text: string): Set<string> => new Set(text.match(TERM));

/** What a message names: the terms that it quotes, spells as code, or capitalises inside a sentence. */
export function namesIn(message: string): string[] {
  const names = [...message.matchAll(TERM)].filter(({ 0: term, index }, position) => {
    const before = message.slice(Math.max(0, index - 2), index);
    const isQuoted = QUOTE.test(before.slice(-1)) && QUOTE.test(message.charAt(index + term.length));
    // The first term may be the error's code, and the sentence then starts at the second.
    const isProperNoun = position > 1 && /^\p{Lu}/u.test(term) && MID_SENTENCE.test(before);
    return /\p{L}/u.test(term) && (isQuoted || isProperNoun || SPELLED_AS_CODE.test(term));
  });
  return [...new Set(names.map(([term]) => term))];
}
