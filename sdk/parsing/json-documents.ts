import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { plainText } from '../finding.js';

/** Separates the JSON lists and maps that start a line of mixed output from the text around them. */
export function splitJson(text: string): { documents: Json[]; rest: string } {
  const documents: Json[] = [];
  // ruff and ty end their JSON without a line end, so whatever is printed next follows at once.
  const opening = /^[[{]/gm;
  let rest = '';
  let copied = 0;
  for (let start = opening.exec(text)?.index; start !== undefined; ) {
    const end = endOfBrackets(text, start);
    const document = jsonIn(text.slice(start, end));
    if (document !== undefined) {
      documents.push(document);
      rest += text.slice(copied, start);
      copied = end;
    }
    opening.lastIndex = end;
    start = document !== undefined && /[[{]/.test(text.charAt(end)) ? end : opening.exec(text)?.index;
  }
  return { documents, rest: rest + text.slice(copied) };
}

/** The wanted documents in mixed output, and whether it also has the start of a map that does not parse. */
export function jsonReports(output: string, isReport: (one: Json) => boolean): { whole: Json[]; isCut: boolean } {
  const { documents, rest } = splitJson(plainText(output).trimStart());
  return { whole: documents.filter(isReport), isCut: /^\{ *("|$)/m.test(rest) };
}

/** Where the bracket at `start` closes, or where the text stops being JSON. */
function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (quoted) {
      if (character === '\n') return index;
      if (character === '\\') index++;
      else quoted = character !== '"';
    } else if (character === '"') quoted = true;
    else if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') {
      if (--depth === 0) return index + 1;
    } else if (!' \n\t,:0123456789+-.Eaeflnrstu'.includes(character)) return index;
  }
  return text.length;
}

/** Undefined when the text is not JSON. */
export function jsonIn(text: string): Json | undefined {
  return unlessItFails(() => JSON.parse(text.replace(/^\ufeff/, '')));
}

/** The maps in a list. A lone map, as in JSON Lines, is a list of one. */
export function mapsIn(value: Json | undefined): JsonMap[] {
  return (Array.isArray(value) ? value : [value]).filter(isMap);
}

/** The texts in a list. A lone text is a list of one. */
export const textsIn = (value: Json | undefined): string[] =>
  [value ?? []].flat().filter((item) => typeof item === 'string');

/** The keys of a map, and of anything else none. */
export const keysIn = (value: Json | undefined): string[] => (isMap(value) ? Object.keys(value) : []);
