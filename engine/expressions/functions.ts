import { createHash } from 'node:crypto';
import { preview } from '../data/cut-text.js';
import { isMap, type JsonMap, joinMaps } from '../data/json.js';
import { shellWord } from '../data/shell-word.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { boundedTest } from '../patterns/bounded-search.js';
import { box } from './box.js';
import { fromJson, toJson, toYaml, urlPath } from './documents.js';
import { Misuse } from './misuse.js';
import { contains, described, order } from './operators.js';
import { standardFunction, standardMethod } from './standard-cel.js';
import {
  asText,
  codeSpan,
  fence,
  fill,
  finder,
  glob,
  pad,
  regularExpression,
  searchBy,
  slug,
  split,
  tail,
  truncate,
} from './text-functions.js';

export type Kind = 'null' | 'bool' | 'number' | 'text' | 'list' | 'map' | 'time';

/** Every function can be written either way: `size(x)` or `x.size()`. */
export interface ExpressionFunction {
  /** As the manual shows it: `name(list, text?) -> text`. `same` is the first argument's type. */
  readonly signature: string;
  readonly parameters: readonly (readonly Kind[] | 'any')[];
  readonly required: number;
  readonly returns: Kind | 'any' | 'same' | 'texts' | 'numbers';
  readonly description: string;
  readonly run: (...values: never[]) => unknown;
}

export function kindOf(value: unknown): Kind {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'number';
  return Array.isArray(value) ? 'list' : isMap(value) ? 'map' : 'time';
}

const table = new Map<string, ExpressionFunction>();
export const functions: ReadonlyMap<string, ExpressionFunction> = table;

function declare(signature: string, description: string, run?: ExpressionFunction['run']): void {
  const [, name = '', list = '', returns] = /^(\w+)\((.*)\) -> (\w+)$/.exec(signature) ?? [];
  const written = list.split(', ');
  table.set(name, {
    signature,
    parameters: written.map((one) => (one.startsWith('any') ? 'any' : (one.replace('?', '').split('|') as Kind[]))),
    required: written.filter((one) => !one.endsWith('?')).length,
    returns: returns as ExpressionFunction['returns'],
    description,
    run: run ?? standardMethod(name),
  });
}

function toNumber(value: unknown): number {
  const number = typeof value === 'string' && value.trim() === '' ? Number.NaN : Number(value);
  if (Number.isFinite(number)) return number;
  throw new Misuse(`${preview(value)} is not a number.`, "Test it first, as in x.matches('^[0-9]+$').");
}

function itemsOfKind<Item>(list: unknown[], kind: Kind, name: string): Item[] {
  const odd = list.findIndex((item) => kindOf(item) !== kind);
  if (odd === -1) return list as Item[];
  throw new Misuse(`${name}() cannot take ${described(list[odd])}.`, `Each item must be a ${kind}.`);
}

function extreme(sign: number): (...values: unknown[]) => unknown {
  return (...values) => {
    const items = values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
    if (items.length === 0) throw new Misuse('An empty list has no least or greatest item.', 'Test its size first.');
    return items.reduce((best, item) => (sign * order(item, best) > 0 ? item : best));
  };
}

function slice(whole: string | unknown[], start: number, end?: number): string | unknown[] {
  return typeof whole === 'string' ? [...whole].slice(start, end).join('') : whole.slice(start, end);
}

const LONGEST_RANGE = 1_000_000;

function range(first: number, second?: number): number[] {
  const [start, end] = second === undefined ? [0, first] : [first, second];
  const odd = [start, end].find((bound) => !Number.isSafeInteger(bound));
  if (odd !== undefined)
    throw new Misuse(`range() needs whole numbers, not ${odd}.`, 'Use int() or round().', 'wrong-value');
  if (end - start > LONGEST_RANGE)
    throw new Misuse(`range() would give ${end - start} numbers.`, `It gives at most ${LONGEST_RANGE}.`, 'wrong-value');
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** Text that is the same for equal values, whatever the order of their keys. */
export function identityOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    isMap(part) ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => order(one, other))) : part,
  );
}

const TYPE_NAMES = {
  null: 'null',
  bool: 'bool',
  number: 'number',
  text: 'string',
  list: 'list',
  map: 'map',
  time: 'time',
};

declare(
  'size(text|list|map) -> number',
  'How many characters, items or keys.',
  (value: string | unknown[] | JsonMap) =>
    typeof value === 'string' ? [...value].length : Array.isArray(value) ? value.length : Object.keys(value).length,
);
declare(
  'type(any) -> text',
  "'string', 'number', 'bool', 'list', 'map' or 'null'.",
  (value) => TYPE_NAMES[kindOf(value)],
);
declare('string(any) -> text', 'The value as it would appear in text.', asText);
declare('double(number|text) -> number', 'The number that text spells.', toNumber);
declare('int(number|text) -> number', 'The whole part.', (value) => Math.trunc(toNumber(value)));
declare('bool(bool|text) -> bool', "True for 'true', false for 'false'.", standardFunction('bool'));
declare('dyn(any) -> any', 'The value, with its type hidden from `check`.', (value) => value);
declare('round(number, number?) -> number', 'Rounded to so many decimals.', (value: number, decimals: number = 0) =>
  Number(value.toFixed(decimals)),
);

declare('contains(text|list|map, any) -> bool', 'Whether it has this part, item or key.', contains);
declare('startsWith(text, text) -> bool', 'Whether it starts so.', (text: string, part: string) =>
  text.startsWith(part),
);
declare('endsWith(text, text) -> bool', 'Whether it ends so.', (text: string, part: string) => text.endsWith(part));
declare('indexOf(text, text, number?) -> number', 'Where a part first stands, or -1.', finder('indexOf'));
declare('lastIndexOf(text, text, number?) -> number', 'Where a part last stands, or -1.', finder('lastIndexOf'));
declare('lowerAscii(text) -> text', 'In lower case.', (text: string) => text.toLowerCase());
declare('upperAscii(text) -> text', 'In upper case.', (text: string) => text.toUpperCase());
declare('trim(text) -> text', 'Without white space at either end.', (text: string) => text.trim());
declare('split(text, text, number?) -> texts', 'The parts between a separator, at most so many.', split);
declare('substring(text, number, number?) -> text', 'The same as `slice`.', slice);
declare('matches(text, text) -> bool', 'Whether a regular expression occurs in it.', (text: string, pattern: string) =>
  boundedTest(regularExpression(pattern), text),
);
declare(
  'findAll(text, text) -> texts',
  'Every match of a regular expression, or of its first group.',
  (text: string, pattern: string) =>
    searchBy(pattern, text, (compiled) => [...text.matchAll(compiled)]).map((match) => match[1] ?? match[0]),
);
declare(
  'replace(text, text, text) -> text',
  'With every occurrence of a part replaced.',
  (text: string, part: string, by: string) => text.replaceAll(part, () => by),
);
declare(
  'replaceMatches(text, text, text) -> text',
  'With every match of a regular expression replaced.',
  (text: string, pattern: string, by: string) =>
    searchBy(pattern, text, (compiled) => text.replace(compiled, () => by)),
);
declare('fill(text, map) -> text', 'With each `{name}` replaced by its value. `{{name}}` is the text `{name}`.', fill);
declare('truncate(text, number) -> text', 'At most so many characters, ending in … when cut.', truncate);
declare('tail(text, number) -> text', 'At most so many characters, from its end.', tail);
declare(
  'pad(any, number, text?) -> text',
  'Filled to so many columns: spaces after it, or a given character before it.',
  pad,
);
declare('slug(text, number?) -> text', 'Lower-case words joined by dashes, at most so long.', slug);
declare('glob(text, text|list) -> bool', 'Whether a path matches a glob, or one of several. `!` excludes.', glob);
declare(
  'plural(number, text, text?) -> text',
  "The count and its noun: '1 error', '2 errors'.",
  (count: number, one: string, many?: string) => `${count} ${count === 1 ? one : (many ?? `${one}s`)}`,
);
declare('fence(text, text?) -> text', 'As a Markdown code block that the text cannot close.', fence);
declare('codeSpan(text) -> text', 'As Markdown code within a line, which the text cannot close.', codeSpan);
declare(
  'box(list, number?) -> text',
  'Sections of text in a frame of so many columns, aligned for wide characters too.',
  (sections: unknown[], width?: number) => box(sections.map(asText), width),
);
declare('toJson(any) -> text', 'As JSON on one line.', toJson);
declare('fromJson(text) -> any', 'The value that JSON text spells, such as the output of a command.', fromJson);
declare('toYaml(any) -> text', 'As YAML.', toYaml);
declare('urlPath(text) -> text', 'A path as part of a URL: percent-encoded, but for its slashes.', urlPath);
declare(
  'shellWord(text) -> text',
  'As one word of a command that a person is told to run, quoted if need be.',
  shellWord,
);
declare('hash(any) -> text', 'Twelve hex digits that stand for the value.', (value) =>
  createHash('sha256').update(identityOf(value)).digest('hex').slice(0, 12),
);

declare(
  'slice(list|text, number, number?) -> same',
  'From one position up to another. Negative ones count from the end.',
  slice,
);
declare(
  'join(list, text?) -> text',
  'The items as text, with a separator.',
  (list: unknown[], separator: string = '') => list.map(asText).join(separator),
);
declare('distinct(list) -> same', 'Without repeats.', (list: unknown[]) => [
  ...new Map(list.map((item) => [identityOf(item), item])).values(),
]);
declare('flatten(list) -> list', 'With inner lists spliced in, one level deep.', (list: unknown[]) => list.flat());
declare('sort(list) -> same', 'In ascending order.', (list: unknown[]) => list.toSorted(order));
declare('reverse(list) -> same', 'In the opposite order.', (list: unknown[]) => list.toReversed());
declare('indices(list) -> list', 'The positions of its items, from 0.', (list: unknown[]) => [...list.keys()]);
declare(
  'range(number, number?) -> numbers',
  'The whole numbers from 0, or from the first, up to but not the last.',
  range,
);
declare('sum(list) -> number', 'The total.', (list: unknown[]) =>
  itemsOfKind<number>(list, 'number', 'sum').reduce((total, item) => total + item, 0),
);
declare('min(any, any?, any?) -> any', 'The least of a list, or of the arguments.', extreme(-1));
declare('max(any, any?, any?) -> any', 'The greatest of a list, or of the arguments.', extreme(1));
declare('keys(map) -> texts', 'Its keys.', (map: JsonMap) => Object.keys(map));
declare('values(map) -> list', 'Its values.', (map: JsonMap) => Object.values(map));
declare(
  'merge(map|list, map?, map?) -> map',
  'One map from several, or from a list of them. Later keys win.',
  (...maps: unknown[]) => joinMaps(itemsOfKind<JsonMap>(maps.flat(), 'map', 'merge')),
);

declare(
  'timestamp(text|number) -> time',
  'A time from ISO 8601 text or from seconds since 1970.',
  standardFunction('timestamp'),
);
declare(
  'duration(text) -> time',
  "A length of time, such as '720h', to add to a timestamp.",
  standardFunction('duration'),
);
const TIME_PARTS = {
  FullYear: 'year',
  Month: 'month, from 0',
  Date: 'day of the month, from 1',
  DayOfWeek: 'day of the week, from 0 for Sunday',
  Hours: 'hours',
  Minutes: 'minutes',
  Seconds: 'seconds',
};
for (const [part, words] of Object.entries(TIME_PARTS)) {
  declare(`get${part}(time, text?) -> number`, `Its ${words}, in UTC or a named zone.`);
}

export function describeKinds(kinds: readonly Kind[]): string {
  return kinds.map((kind) => (kind === 'text' || kind === 'null' ? kind : `a ${kind}`)).join(' or ');
}

/** The function, behind a check of the values that it is given. */
export function callerOf(name: string, declared: ExpressionFunction): (values: readonly unknown[]) => unknown {
  const { signature, parameters, required, run } = declared;
  const hint = `It is ${signature}.`;
  return (values) => {
    if (values.length < required || values.length > parameters.length) {
      throw new Misuse(`${name}() cannot take ${values.length} values.`, hint);
    }
    for (let index = 0; index < values.length; index += 1) {
      const kinds = parameters[index] ?? 'any';
      if (kinds !== 'any' && !kinds.includes(kindOf(values[index]))) {
        throw new Misuse(`${name}() needs ${describeKinds(kinds)}, not ${described(values[index])}.`, hint);
      }
    }
    try {
      return run(...(values as never[]));
    } catch (error) {
      if (error instanceof FixbookError) throw new Misuse(error.message, error.hint ?? '', error.code);
      if (!(error instanceof RangeError)) throw error;
      throw new Misuse(`${name}() was given a value out of range: ${error.message}.`, hint, 'wrong-value');
    }
  };
}
