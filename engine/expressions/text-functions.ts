import micromatch from 'micromatch';
import stringWidth from 'string-width';
import { endOf, startOf } from '../data/cut-text.js';
import { isMap } from '../data/json.js';
import { currentSecrets } from '../data/secrets.js';
import { suggest } from '../errors/suggest.js';
import { boundedSearch, timedSearch } from '../patterns/bounded-search.js';
import { Misuse } from './misuse.js';

/** A timestamp or a duration: the only values that are not JSON. */
export function isTime(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isMap(value);
}

export function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Date) return value.toISOString();
  if (!isTime(value)) return JSON.stringify(value);
  // The library misspells the fraction of a negative duration.
  return Number(value) < 0 ? `${Number(value) / 1000}s` : String(value);
}

/** Remembers what was compiled from a pattern, since rules apply a few patterns to many items. */
function cached<Compiled>(compile: (pattern: string) => Compiled): (pattern: string) => Compiled {
  const known = new Map<string, Compiled>();
  return (pattern) => {
    if (known.size > 1000) known.clear();
    const compiled = known.get(pattern) ?? compile(pattern);
    known.set(pattern, compiled);
    return compiled;
  };
}

/** A JavaScript regular expression, with flags in front as CEL writes them: `(?i)`. */
export const regularExpression = cached((pattern) => {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(pattern.slice(prefix.length), `g${flags}`);
  } catch (error) {
    const hint = "Escape special characters with a backslash, in a raw string: r'\\('.";
    throw new Misuse(`${(error as Error).message}.`, hint, 'bad-pattern');
  }
});

export function searchBy<Result>(pattern: string, text: string, search: (compiled: RegExp) => Result): Result {
  const compiled = regularExpression(pattern);
  return boundedSearch(compiled, text, () => search(compiled));
}

/** In one pass, so that a value which holds braces stays as it is. */
export function fill(text: string, values: Readonly<Record<string, unknown>>): string {
  return text.replace(/\{(\{[\w.-]+\})\}|\{([\w.-]+)\}/g, (written, literal: string | undefined, name: string) => {
    if (literal !== undefined) return literal;
    if (Object.hasOwn(values, name)) return asText(values[name]);
    const known = Object.keys(values).map((one) => `{${one}}`);
    const hint = `${suggest(written, known)} For the text itself, write {${written}}.`;
    throw new Misuse(`There is no placeholder ${written}.`, hint, 'unknown-placeholder');
  });
}

/** Parentheses that are neither a choice nor an extglob are part of a name, as in `app/(shop)/**`. */
const IN_A_NAME = /(?<![@?!+*\\])\(([^()|]*)\)/g;

/** A glob becomes a regular expression, which a repeated group or a long row of stars can make slow. */
const MAY_BE_SLOW = /[+*]\(|\)[+*{]|^(?:[^*]*\*+(?!\*)){6}/;

const globMatcher = cached((pattern): ((path: string) => boolean) => {
  if (!pattern) return () => false;
  const escaped = pattern.replace(IN_A_NAME, '\\($1\\)');
  const matches = micromatch.matcher(escaped, { dot: true });
  return MAY_BE_SLOW.test(escaped) ? (path) => timedSearch(pattern, path, () => matches(path)) : matches;
});

/** A pattern that starts with `!` takes paths out again. */
export function glob(path: string, patterns: unknown): boolean {
  const all = [patterns].flat().map(asText);
  const matches = (pattern: string): boolean => globMatcher(pattern)(path);
  return (
    all.some((one) => !one.startsWith('!') && matches(one)) &&
    !all.some((one) => one.startsWith('!') && matches(one.slice(1)))
  );
}

/** Positions count characters, as `size` and `slice` do, where JavaScript counts halves of an emoji. */
export function finder(method: 'indexOf' | 'lastIndexOf'): (text: string, part: string, from?: number) => number {
  return (text, part, from) => {
    const found = text[method](part, from && [...text].slice(0, Math.max(0, from)).join('').length);
    return found === -1 ? -1 : [...text.slice(0, found)].length;
  };
}

export function split(text: string, separator: string, most = -1): string[] {
  const parts = separator === '' ? [...text] : text.split(separator);
  if (most < 0 || parts.length <= most) return parts;
  return most < 1 ? [] : [...parts.slice(0, most - 1), parts.slice(most - 1).join(separator)];
}

export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  if (length < 1) return '';
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length <= length ? text : `${startOf(text, characters.slice(0, length - 1).join('').length)}…`;
}

export function tail(text: string, length: number): string {
  return length < 1 ? '' : endOf(text, [...text.slice(-2 * length)].slice(-length).join('').length);
}

/** Pads to a width in terminal columns: with spaces after the text, or with `fill` before it. */
export function pad(value: unknown, width: number, fill?: string): string {
  const text = asText(value);
  const taken = /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
  const padding = (fill ?? ' ').repeat(Math.max(0, Math.abs(width) - taken));
  return fill === undefined && width >= 0 ? text + padding : padding + text;
}

/** Lower-case words of any script, joined by dashes and cut at a word where possible. */
export function slug(text: string, length = Number.POSITIVE_INFINITY): string {
  const plain = withoutSecrets(text)
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC')
    .toLowerCase();
  const characters = [...(plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-')];
  if (characters.length <= length) return characters.join('');
  const lastBreak = characters.lastIndexOf('-', length);
  return characters.slice(0, lastBreak > 0 ? lastBreak : length).join('');
}

/** In a slug, a secret could no longer be recognised. One that is a plain word can, and may be part of a name. */
function withoutSecrets(text: string): string {
  return currentSecrets()
    .find(text)
    .filter(({ start, end }) => !/^[a-z]+$/.test(text.slice(start, end)))
    .reduceRight((rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`, text);
}

/** A Markdown code block that the text cannot close. */
export function fence(text: string, language = ''): string {
  const marker = backticksAround(text, 3);
  return `${marker}${language}\n${text.replace(/\n$/, '')}\n${marker}`;
}

export function codeSpan(text: string): string {
  const [marker, padding] = [backticksAround(text, 1), text.includes('`') || text === '' ? ' ' : ''];
  return `${marker}${padding}${text.replace(/[\r\n]+/g, ' ')}${padding}${marker}`;
}

function backticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
