import * as Browser from '@hyperjump/browser';
import { hasSchema } from '@hyperjump/json-schema/draft-2020-12';
import {
  addKeyword,
  getKeyword,
  type Keyword,
  type SchemaDocument,
  Validation,
  type ValidationContext,
} from '@hyperjump/json-schema/experimental';
import { type JsonNode, value as valueIn } from '@hyperjump/json-schema/instance/experimental';
import { isMap, type Json, type JsonMap, matching } from '../../../../sdk/index.js';
import { hasFormat } from './value-formats.js';

export const KEYWORD = 'https://json-schema.org/keyword/';

/** An evaluation may let a required field be absent. */
export interface Excusing extends ValidationContext {
  isExcused?: (field: string) => boolean;
}

export interface Pattern {
  readonly source: string;
  test(text: string): boolean;
}

type Cursor = Browser.Browser<SchemaDocument>;

const FORMAT_KEYWORDS = [
  ...['draft-04', 'draft-06', 'draft-07', 'draft-2019-09', 'draft-2020-12'].map((draft) => `${draft}/format`),
  'draft-2019-09/format-assertion',
];

/** Bounded in time, and tolerant of loose escapes such as `[\w-.]`. */
function patternOf(source: string): Pattern {
  const expression = matching.forSchema(source, 'u');
  return { source, test: (text) => expression.test(text) };
}

/** In decimal, as the numbers were written: in binary, 19.99 is no multiple of 0.01. */
function isMultiple(value: number, factor: number): boolean {
  const decimal = (number: number): [digits: bigint, exponent: number] => {
    const [mantissa = '', exponent] = number.toExponential().split('e');
    return [BigInt(mantissa.replace('.', '')), Number(exponent) - (mantissa.split('.')[1]?.length ?? 0)];
  };
  const [[digits, exponent], [divisor, scale]] = [decimal(value), decimal(factor)];
  const least = Math.min(exponent, scale);
  return (digits * 10n ** BigInt(exponent - least)) % (divisor * 10n ** BigInt(scale - least)) === 0n;
}

/** A value of `enum` or `const` as text, with its keys in order, so that no `$ref` or `$id` in it is taken for a keyword. */
export function sealed(value: unknown): string {
  const byKey = ([one]: [string, Json], [other]: [string, Json]): number => (one < other ? -1 : 1);
  return JSON.stringify(value, (_, inner: Json) =>
    isMap(inner) ? Object.fromEntries(Object.entries(inner).sort(byKey)) : inner,
  );
}

/** A keyword's `interpret`, from a test of the plain value. */
function judging<Wanted>(test: (wanted: Wanted, value: Json, context: Excusing) => boolean) {
  return (wanted: Wanted, instance: JsonNode, context: Excusing): boolean => test(wanted, valueIn(instance), context);
}

function replace<Value>(name: string, changes: Partial<Keyword<Value, Excusing>>): void {
  addKeyword({ ...getKeyword<Value>(`${KEYWORD}${name}`), ...changes });
}

/** Where a contract needs something other than what the library does. */
export function replaceKeywords(): void {
  replace<Pattern>('pattern', { compile: async (schema) => patternOf(Browser.value(schema)) });
  replace<[Pattern, string][]>('patternProperties', {
    async compile(schema, ast) {
      const compiled: [Pattern, string][] = [];
      for await (const [source, inner] of Browser.entries(schema))
        compiled.push([patternOf(source), await Validation.compile(inner as Cursor, ast, schema)]);
      return compiled;
    },
  });
  replace<[Pick<Pattern, 'test'>, string]>('additionalProperties', {
    async compile(schema, ast, parent) {
      const { properties, patternProperties } = Browser.value<JsonMap>(parent);
      const patterns = Object.keys(patternProperties ?? {}).map(patternOf);
      const test = (key: string): boolean =>
        Object.hasOwn((properties ?? {}) as JsonMap, key) || patterns.some((pattern) => pattern.test(key));
      return [{ test }, await Validation.compile(schema, ast, parent)];
    },
  });
  // The drafts' own meta-schemas come with the library, and are not sealed.
  const textOf = (value: string, { document }: Cursor): string => (hasSchema(document.baseUri) ? sealed(value) : value);
  replace<string[]>('enum', {
    compile: async (schema) => Browser.value<string[]>(schema).map((value) => textOf(value, schema)),
    interpret: judging((allowed, value) => allowed.includes(sealed(value))),
  });
  replace<string>('const', {
    compile: async (schema) => textOf(Browser.value(schema), schema),
    interpret: judging((allowed, value) => allowed === sealed(value)),
  });
  replace<number>('multipleOf', {
    interpret: judging(
      (factor, value) => typeof value !== 'number' || (Number.isFinite(value) && isMultiple(value, factor)),
    ),
  });
  for (const name of FORMAT_KEYWORDS) replace<string>(name, { interpret: judging(hasFormat) });
  replace<string[]>('required', {
    interpret: judging(
      (fields, value, { isExcused }) =>
        !isMap(value) || fields.every((field) => Object.hasOwn(value, field) || isExcused?.(field)),
    ),
  });
  // A definition is compiled when something refers to it, so a broken one spoils only its users.
  replace('definitions', { compile: async () => [] });
}
