import { isMap, type Json, type JsonMap, mapValues, own } from '../../sdk/index.js';

const PLAINEST: JsonMap = { string: '', boolean: false, array: [], null: null };

/** A reply with every field of its schema, so that the rules which read them can be followed in a dry run. */
export function standInReply(schema: unknown): JsonMap {
  return isMap(schema) && isMap(schema.properties) ? mapValues(schema.properties, exampleOf) : {};
}

function exampleOf(schema: Json): Json {
  if (!isMap(schema)) return null;
  const [stated] = [schema.default, schema.const, firstOf(schema.examples), firstOf(schema.enum)].filter(
    (value) => value !== undefined,
  );
  if (stated !== undefined) return stated;
  const type = String(firstOf(schema.type) ?? schema.type);
  if (type === 'number' || type === 'integer') return schema.minimum ?? 0;
  const plainest = own(PLAINEST, type);
  return plainest === undefined ? standInReply(schema) : structuredClone(plainest);
}

function firstOf(list: Json | undefined): Json | undefined {
  return Array.isArray(list) ? list[0] : undefined;
}
