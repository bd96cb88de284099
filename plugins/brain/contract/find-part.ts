import type { Part } from './formats/part.js';

const PARAMETER = /\{[^}]*\}|<[^>]*>|(?<=\/):\w+/;
const STATUS = /^[1-5]\d\d$/;
const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[^\s`]+/g) ?? [];
const allWordsOf = ({ name, aliases = [] }: Part): string[] => [name, ...aliases].flatMap(wordsOf);

/** A payload needs a part that describes one. */
export const isUsable = ({ schema, isForeign }: Part, needsShape: boolean): boolean =>
  Boolean(schema || isForeign) || !needsShape;

/** The one part that `at` names: in full, by some of its words, by an operationId or by a concrete URL. */
export function findPart(parts: readonly Part[], at: string, needsShape: boolean): Part | undefined {
  if (at === '' && !needsShape) return { name: '', schema: null };
  // The parts of a file in another language are not known, so `at` is handed on as it is.
  const [only] = parts;
  if (only?.isForeign && only.name === '') return { ...only, name: at };
  const wanted = wordsOf(at);
  const usable = (among: readonly Part[]): Part[] => among.filter((part) => isUsable(part, needsShape));
  const named = usable(parts).filter(({ name }) => wanted.every((word) => wordsOf(name).includes(word)));
  if (named.length > 0) {
    const whole = named.filter(({ name }) => wordsOf(name).length === wanted.length);
    const inChannels = named.filter(({ routes }) => routes);
    if (named.length === 1 || (at === '' && inChannels.length === 1)) return inChannels[0] ?? named[0];
    return whole.find(({ name }) => name === at) ?? whole[0];
  }
  const fitting = usable(partsMeantBy(parts, at));
  const [first] = fitting;
  const isOperation = fitting.every(({ name }) => `${name} `.startsWith(`${first?.name} `));
  return isOperation ? first : undefined;
}

/** All that `at` could mean. */
export function partsMeantBy(parts: readonly Part[], at: string): readonly Part[] {
  // The status comes last, since which of `404`, `4XX` and `default` it means depends on the operation.
  const rank = (word: string): number => Number(STATUS.test(word)) - Number(METHOD.test(word));
  return wordsOf(at)
    .sort((a, b) => rank(a) - rank(b))
    .reduce(narrow, parts);
}

function narrow(parts: readonly Part[], word: string): readonly Part[] {
  for (const meant of STATUS.test(word) ? [word, `${word[0]}xx`, 'default'] : [word]) {
    const found = parts.filter((part) => allWordsOf(part).includes(meant));
    if (found.length > 0) return found;
  }
  const path = word.replace(/^[a-z]+:\/\/[^/]*|[?#].*/g, '');
  const scores = parts.map(({ routes = [] }) => Math.max(-1, ...routes.map((route) => fit(route.toLowerCase(), path))));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return parts.filter((_, index) => scores[index] === best);
}

/** How much of a path the template spells out, so that `/orders/mine` wins over `/orders/{id}`. -1 if it is another. */
function fit(template: string, path: string): number {
  const trimmed = (text: string): string => text.replace(/(?<=.)\/$/, '');
  const literals = trimmed(template).split(PARAMETER);
  const pattern = literals.map((literal) => literal.replace(/[^\w/]/g, '\\$&')).join('[^/]+');
  const { length } = literals.join('');
  return length > 0 && new RegExp(`^${pattern}$`).test(trimmed(path)) ? length : -1;
}
