// A fix's text, with `$NAME` or `$$$NAME` for each variable, and `\$NAME` for that very text.
import type { Search } from '../recipe-schema.js';

const VARIABLE = /(?<![\\$])\$(?:\$\$)?([A-Z][A-Z0-9_]*)/g;

export const variablesIn = (template: string): string[] =>
  Array.from(template.matchAll(VARIABLE), ([, name]) => name as string);

export const capturedBy = ({ rule, constraints, utils }: Search): string[] =>
  variablesIn(JSON.stringify([rule, constraints, utils]));

export const asTemplate = (text: string): string => text.replace(VARIABLE, '\\$&');

const asText = (template: string): string => template.replace(/\\(?=\$+[A-Z])/g, '');

/** Text as it was written, or the name of a variable. */
export type Piece = string | { readonly name: string };

/** The longest known name wins, so `$NAMESync` can be `$NAME` and `Sync`. What begins with no known name is text. */
export function piecesOf(template: string, known: readonly string[]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { 0: whole, 1: word = '', index } of template.matchAll(VARIABLE)) {
    const [name] = known.filter((one) => word.startsWith(one)).sort((one, other) => other.length - one.length);
    if (name === undefined) continue;
    pieces.push(asText(template.slice(done, index)), { name });
    done = index + whole.length - word.length + name.length;
  }
  return [...pieces, asText(template.slice(done))];
}
