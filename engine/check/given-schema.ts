// A JSON Schema that a playbook gives as a value, such as a `reply_schema`, and the part of the result that it types.
import { isMap, type Json, mapValues, own } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { fixedPathOf, memberOf } from '../expressions/expression.js';
import type { Value } from '../expressions/value.js';
import type { Playbook } from '../playbook/playbook.js';
import { compileSchema } from '../schema/compile-schema.js';
import { JSON_TYPES, KEYWORDS, listIn, TYPES_MEANT } from '../types/schema-parts.js';
import { ANY, listOf, lookupOf, type MapType, typeOfSchema, type ValueType } from './value-type.js';

const SUBSCHEMAS = [
  'items',
  'additionalProperties',
  'contains',
  'not',
  'if',
  'then',
  'else',
  'anyOf',
  'oneOf',
  'allOf',
];
const SCHEMA_MAPS = ['properties', 'patternProperties', 'definitions', '$defs'];
/** With one of these, `properties` may not be all that there is. */
const ADDS_FIELDS = ['anyOf', 'oneOf', 'allOf', 'if', '$ref', 'dependencies', 'patternProperties'];

const entryOf = (value: Value | undefined, key: string): Value | undefined =>
  value?.kind === 'map' ? own(value.entries, key) : undefined;

/** What a `with` gives for an input, looked up if that is just a template's name. */
export function argumentOf({ templates }: Playbook, given: Value | undefined, input: string): Value | undefined {
  const value = entryOf(given, input);
  const name = value?.kind === 'expression' ? memberOf(value.expression.node, 'templates') : undefined;
  return templates.get(name ?? '')?.value ?? value;
}

/** The playbook's own input, when the value just passes that on. */
export function inputPassedAs(value: Value | undefined): string | undefined {
  const path = value?.kind === 'expression' ? fixedPathOf(value.expression.node) : undefined;
  return path?.length === 2 && path[0] === 'inputs' ? path[1] : undefined;
}

/** Nothing, when any part of the value is computed. */
export function literalOf(value: Value): Json | undefined {
  if (value.kind === 'literal') return value.value;
  if (value.kind !== 'list' && value.kind !== 'map') return undefined;
  const whole = value.kind === 'list' ? value.items.map(literalOf) : mapValues(value.entries, literalOf);
  return Object.values(whole).includes(undefined) ? undefined : (whole as Json);
}

/** The schema without what is computed in it. */
function writtenPartOf(schema: Value): Json {
  if (schema.kind === 'list') return schema.items.map(writtenPartOf);
  if (schema.kind !== 'map') return schema.kind === 'literal' ? schema.value : {};
  const known = Object.entries(schema.entries).flatMap(([keyword, part]): [string, Json][] => {
    if (SCHEMA_MAPS.includes(keyword) && part.kind === 'map')
      return [[keyword, mapValues(part.entries, writtenPartOf)]];
    const isSubschema =
      SUBSCHEMAS.includes(keyword) && (part.kind === 'map' || part.kind === 'list' || !/Of$/.test(keyword));
    const written = isSubschema ? writtenPartOf(part) : literalOf(part);
    return written === undefined ? [] : [[keyword, written]];
  });
  return Object.fromEntries(known);
}

/** Its maps are not declared ones, so that `has()` can ask for a field that the schema does not name. */
function typeOfWritten(schema: Json | undefined): ValueType {
  const type = typeOfSchema(schema);
  if (!isMap(schema)) return type;
  if (type.kind === 'text') return { ...type, open: true };
  if (type.kind === 'list') return listOf(typeOfWritten(schema.items));
  if (type.kind !== 'map' || !isMap(schema.properties)) return type;
  const required = Object.fromEntries(listIn(schema.required).map((key) => [String(key), ANY]));
  return {
    kind: 'map',
    fields: { ...required, ...mapValues(schema.properties, typeOfWritten) },
    rest: ADDS_FIELDS.some((keyword) => keyword in schema) ? ANY : type.rest,
    open: schema.additionalProperties !== false,
  };
}

/** The type of a map that must meet the schema in `value`. */
export function typeMeeting(value: Value | undefined): ValueType {
  const schemaInput = inputPassedAs(value);
  if (schemaInput) return { ...lookupOf(ANY), schemaInput };
  return value?.kind === 'map' ? typeOfWritten(writtenPartOf(value)) : lookupOf(ANY);
}

/** A called playbook's result, with the types of the schemas that this caller gives it. */
export function withGivenSchemas(type: ValueType, given: (input: string) => Value | undefined, depth = 3): ValueType {
  if (type.kind !== 'map' || depth === 0) return type;
  if (type.schemaInput) return typeMeeting(given(type.schemaInput));
  const fields: MapType['fields'] = mapValues(type.fields, (field) => withGivenSchemas(field, given, depth - 1));
  return { ...type, fields };
}

export function checkGivenSchema(value: Value | undefined, name: string, problems: Problems): void {
  if (value?.kind !== 'map') return;
  let isSound = true;
  const refuse = ({ span }: Value, message: string, hint: string): void => {
    isSound = false;
    problems.error(span, 'wrong-value', message, hint);
  };
  const visit = (schema: Value): void => {
    if (schema.kind === 'literal' && typeof schema.value !== 'boolean') {
      const type = JSON_TYPES.includes(String(schema.value)) ? schema.value : 'string';
      refuse(schema, `In "${name}" this must be a JSON Schema.`, `Write one such as { type: ${type} }.`);
    }
    if (schema.kind !== 'map') return;
    for (const [keyword, part] of Object.entries(schema.entries)) {
      const parts = part.kind === 'list' ? part.items : [part];
      if (SUBSCHEMAS.includes(keyword)) parts.forEach(visit);
      else if (SCHEMA_MAPS.includes(keyword) && part.kind === 'map') Object.values(part.entries).forEach(visit);
      else if (keyword === 'type') parts.forEach(checkType);
      else if (keyword === 'required') checkRequired(parts, entryOf(schema, 'properties'));
      else if (!KEYWORDS.includes(keyword) && !/^(\$|x-|nullable$|deprecated$|additionalItems$)/.test(keyword)) {
        const message = `"${keyword}" is no keyword of JSON Schema, so "${name}" ignores it.`;
        const hint = closest(keyword, KEYWORDS)
          ? suggest(keyword, KEYWORDS)
          : 'Fields go under "properties". Or write them under "types", and give that type\'s name here.';
        problems.warn(part.keySpan ?? part.span, 'unknown-key', message, hint);
      }
    }
  };
  const checkType = (type: Value): void => {
    if (type.kind !== 'literal' || (typeof type.value === 'string' && JSON_TYPES.includes(type.value))) return;
    const word = String(type.value);
    const hint = type.value === null ? 'Write "null" in quotes.' : suggest(own(TYPES_MEANT, word) ?? word, JSON_TYPES);
    refuse(type, `There is no type "${word}".`, hint);
  };
  const checkRequired = (keys: readonly Value[], properties: Value | undefined): void => {
    const known = properties?.kind === 'map' ? Object.keys(properties.entries) : [];
    for (const key of keys) {
      if (key.kind !== 'literal') continue;
      if (typeof key.value !== 'string')
        refuse(key, '"required" lists the names of fields.', 'Write required: [name] beside "properties".');
      else if (known.length > 0 && !known.includes(key.value))
        problems.warn(key.span, 'unknown-field', `"properties" has no "${key.value}".`, suggest(key.value, known));
    }
  };

  visit(value);
  const written = writtenPartOf(value);
  if (!isSound || !isMap(written)) return;
  const type = entryOf(value, 'type');
  if (type && written.type && !listIn(written.type).includes('object'))
    refuse(type, `"${name}" must describe a map.`, 'Write type: object, and put this under "properties".');
  try {
    // What is computed may be what a `$ref` points at, or what makes the rest valid.
    if (literalOf(value) !== undefined || !JSON.stringify(written).includes('"$ref"')) compileSchema(written);
  } catch (error) {
    const message = `"${name}" is not a valid JSON Schema: ${(error as Error).message}.`;
    problems.error(value.keySpan ?? value.span, 'wrong-value', message, 'Correct that keyword.');
  }
}
