// What in a message differs from one site to the next.
import type { Diagnostic } from '../../../sdk/index.js';
import { statementOf, tokensOf } from '../syntax/parts.js';
import type { Part, Source } from '../syntax/source.js';

const QUOTED = /(?<=(?<!\w)(['"`]))(?!\1)\S.*?(?=\1(?!\w))/g;
const WORD = /[\p{ID_Start}_$][\p{ID_Continue}$]*(?:(?:\.|::)[\p{ID_Continue}$]+)*/gu;
const LOOKS_LIKE_CODE = /.[A-Z\d_.:]/;

/** A message, as its own words and the values between them. */
export type Phrase = readonly { readonly text: string; readonly isValue: boolean }[];

/** The first line. With "mismatched types", only the second says which. */
export function headlineOf({ message }: Diagnostic): string {
  const [first = '', second = ''] = message.split('\n');
  return (first.search(QUOTED) < 0 && second.search(QUOTED) >= 0 ? `${first}\n${second}` : first).trim();
}

export const isPlainType = (value: string, { syntax }: Source): boolean =>
  wordsOf(value).every((word) => syntax.plainTypes.test(word));

export const wordsOf = (value: string): string[] => value.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu) ?? [];

/** Go's tools quote nothing, so there a value is a word that looks like code or stands in the statement. */
export function phraseOf(headline: string, site?: { source: Source; marked: Part }): Phrase {
  const quoted = [...headline.matchAll(QUOTED)];
  const names = new Set(
    site && quoted.length === 0 ? tokensOf(site.source, statementOf(site.source, site.marked)) : [],
  );
  const isCode = ({ 0: word, index }: RegExpExecArray): boolean =>
    names.has(word) || LOOKS_LIKE_CODE.test(word) || (index > 0 && /^[A-Z]/.test(word));
  const phrase: Phrase[number][] = [];
  let done = 0;
  for (const { 0: text, index } of quoted.length > 0 ? quoted : [...headline.matchAll(WORD)].filter(isCode)) {
    phrase.push({ text: headline.slice(done, index), isValue: false }, { text, isValue: true });
    done = index + text.length;
  }
  return [...phrase, { text: headline.slice(done), isValue: false }];
}

export const shapeOf = (phrase: Phrase): string =>
  phrase.map(({ text, isValue }) => (isValue ? '…' : text.replace(/\b\d+\b/g, '…'))).join('');

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** That a value may be missing is often all that its error is about, so a pattern keeps it. */
export function wildcardFor(value: string): string {
  const absence = /( \| (undefined|null|None))+$/.exec(value)?.[0] ?? '';
  return `.+${escaped(absence)}`;
}
