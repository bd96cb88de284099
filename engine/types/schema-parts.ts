// Makes one JSON Schema of others.
import { isMap, type Json, type JsonMap, mapValues } from '../data/json.js';
import { noted, notesOf, type SchemaNotes } from './schema-notes.js';

export const JSON_TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object', 'null'];
/** The names that other languages have for them. */
export const TYPES_MEANT: Readonly<Record<string, string>> = {
  text: 'string',
  list: 'array',
  map: 'object',
  int: 'integer',
  bool: 'boolean',
};
export const KEYWORDS = [
  ...['type', 'description', 'default', 'enum', 'const', 'required', 'title', 'examples'],
  ...['pattern', 'format', 'minLength', 'maxLength', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  ...['multipleOf', 'items', 'minItems', 'maxItems', 'uniqueItems', 'contains', 'properties', 'additionalProperties'],
  ...['patternProperties', 'propertyNames', 'minProperties', 'maxProperties', 'dependencies'],
  ...['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else', '$comment', 'placeholders'],
];

export const listIn = (value: Json | undefined): Json[] => (value === undefined ? [] : [value].flat());
export const fieldsOf = ({ properties }: JsonMap): JsonMap => (isMap(properties) ? properties : {});

/** What the keyword `placeholders` stands for: text of which `fill` knows every `{name}`, if it is given these. */
export function withPlaceholders(names: readonly Json[]): JsonMap {
  const known = names.map((name) => `{${name}}`);
  const [escaped, any] = [known.map((one) => one.replace(/[^\w-]/g, '\\$&')), String.raw`\{[\w.-]+\}`];
  return {
    not: { type: 'string', pattern: `(?!${escaped.join('|') || '$'})(?:(?<!\\{)${any}|${any}(?!\\}))` },
    description: `Its placeholders are ${known.join(', ')}. For the text {name} itself, write {{name}}.`,
  };
}

export function orNull(schema: JsonMap): JsonMap {
  const adding = (keyword: string, value: Json): JsonMap =>
    keyword in schema ? { [keyword]: [...new Set([...listIn(schema[keyword]), value])] } : {};
  return { ...schema, ...adding('type', 'null'), ...adding('enum', null), ...adding('anyOf', { type: 'null' }) };
}

/** Types of different kinds share one schema, which gives better messages than `anyOf`. */
export function eitherOf(options: readonly JsonMap[]): JsonMap {
  const types = options.flatMap(({ type }) => listIn(type));
  const areApart =
    new Set(types).size === types.length &&
    options.every((option) => option.type && !option.enum && !notesOf(option).borrowing);
  return areApart ? Object.assign({}, ...options, { type: types }) : { anyOf: [...options] };
}

/** `more` adds to the fields of `base`, and replaces its other keywords. */
export function extended(base: JsonMap, more: JsonMap): JsonMap {
  return {
    ...base,
    ...more,
    ...(base.properties && more.properties && { properties: { ...fieldsOf(base), ...fieldsOf(more) } }),
    ...(base.required && more.required && { required: [...listIn(base.required), ...listIn(more.required)] }),
  };
}

/** The fields of an action's result and their types, without what it promises: a playbook may keep only some, or add more. */
export function outlineOf(schema: unknown, notes: SchemaNotes): JsonMap {
  if (!isMap(schema)) return {};
  const { type, enum: choices, description, items, properties, additionalProperties: rest } = schema;
  const outline = {
    ...(type && { type }),
    ...(choices && { enum: choices }),
    ...(description && { description }),
    ...(isMap(items) && { items: outlineOf(items, notes) }),
    ...(isMap(properties) && { properties: mapValues(properties, (field) => outlineOf(field, notes)) }),
    ...((rest || schema.patternProperties) && { additionalProperties: outlineOf(rest, notes) }),
  };
  return noted(outline, notes);
}
