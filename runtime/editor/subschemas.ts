import { isMap, type Json, type JsonMap, mapValues } from '../../engine/data/json.js';
import { textsIn } from '../../sdk/parsing/json-documents.js';

export function propertiesOf(schema: Json | undefined): Record<string, JsonMap> {
  const properties = isMap(schema) && isMap(schema.properties) ? schema.properties : {};
  return mapValues(properties, (property) => (isMap(property) ? property : {}));
}

export function typesOf(schema: JsonMap): string[] {
  return [schema.type ?? []].flat().map(String);
}

/** The keys that must be written. One with a default need not be. */
export function requiredOf(schema: JsonMap): string[] {
  const properties = propertiesOf(schema);
  return textsIn(schema.required).filter((key) => properties[key]?.default === undefined);
}

/** Converts the schemas under the given keywords, and keeps the rest. */
export function mapSubschemas(
  schema: JsonMap,
  keywords: readonly string[],
  convert: (subschema: JsonMap) => JsonMap,
): JsonMap {
  const one = (value: Json): Json => (Array.isArray(value) ? value.map(one) : isMap(value) ? convert(value) : value);
  return mapValues(schema, (value, keyword) => {
    if (!keywords.includes(keyword)) return value;
    return keyword === 'properties' && isMap(value) ? mapValues(value, one) : one(value);
  });
}

/** The same schema, accepting null too. */
export function orNull(schema: JsonMap): JsonMap {
  const { description, ...rules } = schema;
  if (schema.anyOf) return { ...schema, anyOf: [...[schema.anyOf].flat(), { type: 'null' }] };
  if (['enum', 'const', '$ref'].some((keyword) => keyword in schema)) {
    return { ...(description && { description }), anyOf: [rules, { type: 'null' }] };
  }
  return schema.type ? { ...schema, type: [...new Set([...typesOf(schema), 'null'])] } : schema;
}

const PLAIN_KEYWORDS =
  /^(description|default|type|enum|const|pattern|m(in|ax)(imum|Items)|properties|required|additionalProperties|items)$/;
export const INNER_VALUES = ['properties', 'additionalProperties', 'items'];

/**
 * What an editor needs of a plugin's schema. References would not resolve once it is inside ours, and conditions
 * cannot be judged on a file that holds expressions, so both are left to `fixbook check`.
 */
export function plainSchema(schema: JsonMap): JsonMap {
  const kept = Object.entries(schema).filter(
    ([keyword]) => PLAIN_KEYWORDS.test(keyword) && !(keyword === 'additionalProperties' && schema.patternProperties),
  );
  return mapSubschemas(Object.fromEntries(kept), INNER_VALUES, plainSchema);
}
