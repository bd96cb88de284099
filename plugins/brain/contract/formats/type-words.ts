import { isMap, type Json, type JsonMap, mapValues, own } from '../../../../sdk/index.js';
import { timeFormatOf } from '../describe-value.js';

const TYPES: Record<string, JsonMap> = {
  string: { type: 'string' },
  enum: { type: 'string' },
  integer: { type: 'integer' },
  int: { type: 'integer' },
  long: { type: 'integer' },
  number: { type: 'number' },
  float: { type: 'number' },
  double: { type: 'number' },
  decimal: { type: ['number', 'string'] },
  boolean: { type: 'boolean' },
  bool: { type: 'boolean' },
  object: { type: 'object' },
  array: { type: 'array' },
  uuid: { type: 'string' },
  iso8601: { type: 'string' },
  // These say what a value means, and leave open how it is written.
  timestamp: { type: ['string', 'number'] },
  datetime: { type: ['string', 'number'] },
  date: { type: ['string', 'number'] },
  any: {},
};
const FORMATS: [words: RegExp, format: string][] = [
  [/\bYYYY-MM-DD(?![T ]?HH)|iso.?8601 date\b(?!.?time| and)|^date\b.*iso.?8601/i, 'date'],
  [/iso.?8601(?! duration)|rfc.?3339/i, 'iso-date-time'],
  [/\buuid/i, 'uuid'],
  [/[(,]\s*e-?mail(?: address| format)?\s*[,)]/i, 'email'],
];
const WORDS = /^<?(iso.?8601|[a-z]+)(?:32|64)?(\[\]| of \w+)?>?(\s*[(,|:?].*|\s+(?:-|or)\s.*)?$/i;
const QUOTED = '\'[^\']*\'|"[^"]*"|`[^`]*`';
const CHOICE = `(?:${QUOTED}|[\\w.-]+)`;
const CHOICES = new RegExp(
  `(?:\\benum|\\bone of)\\s*(?:[:(]\\s*\\[?|\\[|(?=['"\`]))\\s*(${CHOICE}(?:\\s*(?:,? or |[|,])\\s*${CHOICE})+|${QUOTED})` +
    `|\\((${CHOICE}(?:\\s*\\|\\s*${CHOICE})+|(?:${QUOTED})(?:\\s*(?:,? or |,)\\s*(?:${QUOTED}))+)[,)]`,
  'i',
);
const BARE_CHOICES = new RegExp(`^(?:${QUOTED}|[a-z_]+)(?: ?\\| ?(?:${QUOTED}|[a-z_]+))+$`, 'i');
const MODIFIER = /^(optional|required|nullable)$/i;

/** The schema that a JSON fence stands for. Its values are examples, or types in words: `string (UUID)`. */
export function fromExample(example: Json, optionalKeys: ReadonlySet<string>): JsonMap {
  if (example === null) return {};
  if (Array.isArray(example)) return { type: 'array', items: fromExample(example[0] ?? null, optionalKeys) };
  if (typeof example === 'string') return fromWords(example) ?? fromLiteral(example);
  if (!isMap(example)) return { type: typeof example };
  if (Object.keys(example).length === 0) return { type: 'object' };
  return {
    type: 'object',
    properties: mapValues(example, (value) => fromExample(value, optionalKeys)),
    required: Object.keys(example).filter((key) => !optionalKeys.has(key) && !isOptional(example[key])),
    additionalProperties: false,
  };
}

function isOptional(value: Json | undefined): boolean {
  return typeof value === 'string' && fromWords(value) !== undefined && /\boptional\b|\?$/i.test(value);
}

/** In quotes, a choice is whatever it says, even `optional` or `null`. */
function choicesIn(list: string): (string | null)[] {
  const written = list.replace(new RegExp(`(${QUOTED})| or `, 'g'), '$1 ').match(new RegExp(CHOICE, 'g')) ?? [];
  return written
    .filter((one) => !MODIFIER.test(one))
    .map((one) => (one === 'null' ? null : one.replace(/^(['"`])(.*)\1$/, '$2')));
}

function fromLiteral(text: string): JsonMap {
  if (BARE_CHOICES.test(text)) {
    const choices = choicesIn(text);
    return { type: choices.includes(null) ? ['string', 'null'] : 'string', enum: choices };
  }
  const time = timeFormatOf(text);
  return { type: 'string', ...(time && { format: time === 'ISO date' ? 'date' : 'iso-date-time' }) };
}

function fromWords(text: string): JsonMap | undefined {
  const [, word = '', items, rest = ''] = WORDS.exec(text.trim()) ?? [];
  const base = own(TYPES, word.toLowerCase().replace(/\W/g, ''));
  if (!base) return undefined;
  if (items === '[]') return { type: 'array', items: base };
  if (items)
    return word === 'array' ? { ...base, items: fromWords(items.slice(4).replace(/s$/, '')) ?? {} } : undefined;

  const others = /^\s*(?:\||or\b)/.test(rest) ? (rest.replace(/\(.*/, '').match(/\w+/g) ?? []) : [];
  let types = [base, ...others.map((other) => own(TYPES, other) ?? {})].flatMap(({ type }) => type ?? []);
  if (types.length === 0) return {};
  if (types.includes('number') && /\b(epoch|unix)\b/i.test(rest)) types = ['number'];
  const format = types.includes('string') ? FORMATS.find(([words]) => words.test(text))?.[1] : undefined;
  if (format && others.length === 0) types = ['string'];
  const nulls = /\bnull(able)?\b/i.test(rest.replace(/\b(?:not|non|never).null\w*/gi, '')) ? [null] : [];
  const listed = base.type === 'string' ? CHOICES.exec(text) : null;
  const choices = listed && choicesIn(listed[1] ?? listed[2] ?? '');
  return {
    type: [...new Set([...types, ...nulls.map(String)])],
    ...(format && { format }),
    ...(choices && { enum: [...new Set([...choices, ...nulls])] }),
  };
}
