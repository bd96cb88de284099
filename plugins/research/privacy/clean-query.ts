import { stripVTControlCharacters } from 'node:util';
import { Secrets } from '../../../sdk/index.js';
import type { ProjectNames } from './project-names.js';
import { publicPart } from './public-word.js';

/** GitHub takes 256 characters, of which ` is:issue` is nine. */
const QUERY_LENGTH = 247;
const LONGEST_READ = 4000;

/** What is private although no single word of it shows that. */
const PRIVATE_STRETCHES = [
  /⟦redacted[^⟧]*⟧/g,
  /-----BEGIN .*?(?:-----END [^-]*-----|$)/gs,
  /\b(?!file:)[a-z][a-z0-9+]*:\/\/[^\s'"`]+/gi,
  /\b(?:Bearer|Basic) +[\w.~+/=-]{8,}/g,
  /(?<=(?:password|passwd|secret|token|api[_-]?key)["']?)(?: ?= ?(?:"[^"]*"|'[^']*'|\S+)|: ?(?!string\b|number\b)(?:"[^"]*"|'[^']*'|\S+))/gi,
  /(?<=\b(?:ENOTFOUND|EAI_AGAIN) )\S+/g,
];
const QUOTED_PATH = /(['"`])((?:[A-Za-z]:|[\w.~@-]*)[\\/][^'"`\n]*)\1/g;
const WORD = /(?:[^\s\p{Cc}'"`‘’“”()<>[\]{},;=|]|(?<=\p{L})'(?=\p{L}))+/gu;
const POSITION = /\(\d+,\d+\)/g;
/** Holds a path together while the text is split into words. */
const GLUE = '_';

/** Turns raw text, such as an error message, into plain words that say nothing of the project or its owner. */
export function cleanQuery(raw: string, names: ProjectNames): string {
  let text = new Secrets().hide(stripVTControlCharacters(raw));
  if (text.length > LONGEST_READ) text = text.slice(0, Math.max(0, text.lastIndexOf(' ', LONGEST_READ)));
  for (const stretch of [...PRIVATE_STRETCHES, POSITION]) text = text.replace(stretch, ' ');
  for (const folder of names.folders) text = text.replaceAll(folder, `/${GLUE}`);
  text = text
    .replace(QUOTED_PATH, (_whole, _quote, path: string) => ` ${path.replace(/\s/g, GLUE)} `)
    // Routes are folders such as app/(shop)/[id].
    .replace(/(?<=[\\/])(?:\([\w.-]+\)|\[+[\w.-]+\]+)/g, GLUE);
  for (const name of names.own) {
    if (/\s/.test(name.trim())) text = text.replace(phrase(name), ' ');
  }

  let query = '';
  for (const word of (text.match(WORD) ?? []).flatMap((word) => asPlainWords(publicPart(word, names)))) {
    const longer = query === '' ? word : `${query} ${word}`;
    if (longer.length > QUERY_LENGTH) break;
    query = longer;
  }
  return query;
}

function phrase(name: string): RegExp {
  const literal = name.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(literal.replace(/\s+/g, '\\s+'), 'gi');
}

/** To a search engine, `repo:x`, `-x` and `NOT` are instructions. */
function asPlainWords(word: string): string[] {
  return word
    .split(':')
    .map((part) => part.replace(/^-+/, '').replace(/^(?:AND|OR|NOT)$/, (operator) => operator.toLowerCase()))
    .filter((part) => /[\p{L}\p{N}]/u.test(part));
}
