import { FixbookError, isMap, type Json, type JsonMap, own } from '../../../../sdk/index.js';

const PRIMITIVES: Record<string, string> = {
  null: 'null',
  boolean: 'boolean',
  int: 'integer',
  long: 'integer',
  float: 'number',
  double: 'number',
  bytes: 'string',
  string: 'string',
  fixed: 'string',
};

export function isAvroRecord(value: unknown): value is JsonMap {
  return isMap(value) && value.type === 'record' && Array.isArray(value.fields);
}

/** The JSON Schema of an Avro record's values, as plain JSON. */
export function fromAvro(record: JsonMap, file: string): JsonMap {
  const definitions: JsonMap = {};
  const shortName = (name: Json | undefined): string => String(name).replace(/^.*\./, '');

  function named(avro: JsonMap, build: () => JsonMap): JsonMap {
    const name = shortName(avro.name);
    // Known before it is built, since a record may hold itself.
    definitions[name] = {};
    definitions[name] = build();
    return { $ref: `#/definitions/${name}` };
  }

  function convert(avro: Json | undefined): JsonMap {
    if (Array.isArray(avro)) return { anyOf: avro.map(convert) };
    if (!isMap(avro)) {
      const primitive = own(PRIMITIVES, String(avro));
      if (primitive) return { type: primitive };
      if (own(definitions, shortName(avro))) return { $ref: `#/definitions/${shortName(avro)}` };
      throw new FixbookError('bad-contract', `${file} uses the Avro type "${avro}", and does not define it.`, {
        hint: 'Define it before its first use.',
      });
    }
    if (avro.type === 'array') return { type: 'array', items: convert(avro.items) };
    if (avro.type === 'map') return { type: 'object', additionalProperties: convert(avro.values) };
    if (avro.type === 'enum') return named(avro, () => ({ type: 'string', enum: avro.symbols ?? [] }));
    if (avro.type === 'fixed') return named(avro, () => ({ type: 'string' }));
    if (Array.isArray(avro.fields)) return named(avro, () => recordOf((avro.fields as Json[]).filter(isMap)));
    return { ...convert(avro.type), ...(avro.logicalType === 'uuid' && { format: 'uuid' }) };
  }

  function recordOf(fields: JsonMap[]): JsonMap {
    return {
      type: 'object',
      properties: Object.fromEntries(fields.map(({ name, type }) => [name, convert(type)])),
      required: fields.filter((field) => !('default' in field)).map(({ name }) => String(name)),
      additionalProperties: false,
    };
  }

  return { ...convert(record), definitions };
}
