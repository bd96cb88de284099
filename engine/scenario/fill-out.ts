import { outputOf } from '../actions/fields.js';
import type { ValueType } from '../check/value-type.js';
import { isMap, type Json, type JsonMap, mapValues, own } from '../data/json.js';

const MOST_ITEMS = 100_000;

/**
 * A whole result from the part that a scenario gives: the rest comes from `base`, else from the schema. A number in
 * place of a list makes that many items, and the nth is the same every time, so 12 then 7 reads as five fixed.
 */
export function fillOut(
  given: Json | undefined,
  base: Json | undefined,
  schema: Json | undefined,
  name = 'item',
  number = 1,
): Json {
  const rules = isMap(schema) ? schema : {};
  const types = [rules.type ?? []].flat();
  if (given === undefined && base !== undefined) return base;

  if (types.includes('array') && given !== null) {
    const isCount = Number.isInteger(given) && !types.includes('integer') && !types.includes('number');
    const items = isCount
      ? Array.from({ length: Math.min(given as number, MOST_ITEMS) }, () => undefined)
      : (given ?? []);
    return Array.isArray(items)
      ? items.map((item, index) => fillOut(item, undefined, rules.items, name, index + 1))
      : items;
  }
  if (isMap(given) || (given === undefined && types.includes('object') && !types.includes('null'))) {
    const [written, inherited] = [given ?? {}, isMap(base) ? base : {}];
    const properties = isMap(rules.properties) ? rules.properties : {};
    const required = Array.isArray(rules.required) ? rules.required.map(String) : [];
    const keys = new Set([...required, ...Object.keys(inherited), ...Object.keys(written)]);
    return Object.fromEntries(
      [...keys].map((key) => [key, fillOut(own(written, key), own(inherited, key), own(properties, key), key, number)]),
    );
  }
  return given === undefined ? blankOf(rules, types, `${name}-${number}`) : given;
}

function blankOf(rules: JsonMap, types: readonly Json[], text: string): Json {
  if (rules.default !== undefined) return rules.default;
  if (Array.isArray(rules.enum)) return rules.enum[0] ?? null;
  if (types.includes('null') || types.length === 0) return null;
  return types.includes('string') ? text : types.includes('boolean') ? false : 0;
}

/** The schema of what `check` has inferred, so that a call's result is filled out and checked like an action's. */
export function schemaOfType(type: ValueType): JsonMap {
  switch (type.kind) {
    case 'text':
      return type.declared && type.values
        ? { enum: [...type.values] }
        : { type: 'string', default: '', nullable: true };
    case 'number':
      return { type: 'number', nullable: true };
    case 'bool':
      return { type: 'boolean', nullable: true };
    case 'list':
      return { type: 'array', items: schemaOfType(type.item), nullable: true };
    case 'map':
      return {
        ...outputOf(mapValues(type.fields, schemaOfType)),
        additionalProperties: type.rest !== undefined,
        nullable: true,
      };
    default:
      return {};
  }
}
