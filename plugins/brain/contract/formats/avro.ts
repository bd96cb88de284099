import { FixbookError, isMap, type Json, type JsonMap, own } from '../../../../sdk/index.js';

const BYTES = { type: 'string', pattern: '^[\\x00-\\xff]*$' };
const PRIMITIVES: Record<string, JsonMap> = {
  null: { type: 'null' },
  boolean: { type: 'boolean' },
  int: { type: 'integer', minimum: -(2 ** 31), maximum: 2 ** 31 - 1 },
  // The greatest long is one less, but it is read from JSON as this number.
  long: { type: 'integer', minimum: -(2 ** 63), maximum: 2 ** 63 },
  float: { type: 'number', minimum: -3.4028235e38, maximum: 3.4028235e38 },
  double: { type: 'number' },
  bytes: BYTES,
  string: { type: 'string' },
};

/** A type's schema, and the name that it goes by in a union. */
type Converted = [schema: JsonMap, name: string];

export function isAvroRecord(value: unknown): value is JsonMap {
  return isMap(value) && (value.type === 'record' || value.type === 'error') && Array.isArray(value.fields);
}

/** The JSON Schema of an Avro type's values. `earlier` are the types that were defined before it. */
export function fromAvro(root: Json, file: string, earlier: readonly Json[] = []): JsonMap {
  const $defs: JsonMap = {};
  const qualified = (name: string, space: string): string => (name.includes('.') || !space ? name : `${space}.${name}`);
  const reference = (name: string): Converted => [{ $ref: `#/$defs/${name.replaceAll('/', '~1')}` }, name];

  function named(avro: JsonMap, outer: string, build: (space: string) => JsonMap): Converted {
    const name = qualified(String(avro.name), typeof avro.namespace === 'string' ? avro.namespace : outer);
    // Known before it is built, since a record may hold itself.
    $defs[name] = {};
    $defs[name] = build(name.replace(/\.?[^.]*$/, ''));
    return reference(name);
  }

  function byName(name: string, space: string): Converted {
    const primitive = own(PRIMITIVES, name);
    if (primitive) return [primitive, name];
    const full = [qualified(name, space), name].find((one) => own($defs, one));
    if (full) return reference(full);
    throw new FixbookError(
      'bad-contract',
      `${file} uses the Avro type "${qualified(name, space)}", and does not define it.`,
      {
        hint: 'Define it in this file before its first use. A type of another namespace needs its full name.',
      },
    );
  }

  function convert(avro: Json | undefined, space: string): Converted {
    if (Array.isArray(avro)) return [unionOf(avro.map((branch) => convert(branch, space))), 'union'];
    if (!isMap(avro)) return byName(String(avro), space);
    const { type, size = 0 } = avro;
    if (type === 'array') return [{ type, items: convert(avro.items, space)[0] }, type];
    if (type === 'map') return [{ type: 'object', additionalProperties: convert(avro.values, space)[0] }, type];
    if (type === 'enum') return named(avro, space, () => ({ type: 'string', enum: avro.symbols ?? [] }));
    if (type === 'fixed') return named(avro, space, () => ({ ...BYTES, minLength: size, maxLength: size }));
    if (Array.isArray(avro.fields)) return named(avro, space, (inner) => recordOf(avro.fields as Json[], inner));
    if (type === 'string' && avro.logicalType === 'uuid') return [{ type, format: 'uuid' }, type];
    return convert(type ?? JSON.stringify(avro), space);
  }

  function recordOf(written: Json[], space: string): JsonMap {
    const fields = written.filter(isMap);
    return {
      type: 'object',
      properties: Object.fromEntries(fields.map(({ name, type }) => [name, convert(type, space)[0]])),
      required: fields.filter((field) => !('default' in field)).map(({ name }) => String(name)),
      additionalProperties: false,
    };
  }

  for (const type of earlier) convert(type, '');
  return { ...convert(root, '')[0], $defs };
}

/** A value stands bare, or under the name of its type, as Avro's JSON encoding has it: `{"string": "a"}`. */
function unionOf(branches: Converted[]): JsonMap {
  const wrapped = branches
    .filter(([, name]) => name !== 'null')
    .map(([schema, name]) => ({
      if: { type: 'object', required: [name], maxProperties: 1 },
      then: { properties: { [name]: schema } },
      else: false,
    }));
  return { anyOf: [...branches.map(([schema]) => schema), ...wrapped] };
}
