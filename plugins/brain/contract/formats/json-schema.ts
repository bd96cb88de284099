import { posix } from 'node:path';
import {
  disk,
  documents,
  Files,
  FixbookError,
  isMap,
  type Json,
  type JsonMap,
  mapValues,
  own,
} from '../../../../sdk/index.js';

/** A parsed file of the brain. */
export interface Source {
  readonly folder: string;
  readonly file: string;
  readonly data: Json;
}

const NAMED_SCHEMAS = new Set(['properties', 'patternProperties', 'dependentSchemas']);
const DATA = new Set(['enum', 'const', 'required', 'dependentRequired']);
const DROPPED = new Set('$schema $id id $defs definitions nullable discriminator example examples default'.split(' '));

/** What a `$ref` points to, in its own file or in another of the brain. Nothing is fetched. */
export function follow(reference: string, from: Source): { value: Json; source: Source; key: string } {
  const [path = '', pointer = ''] = reference.split('#');
  const refuse = (fault: string): Error =>
    new FixbookError('bad-contract', `${from.file} refers to "${reference}", which ${fault}.`, {
      hint: 'Point the $ref to something in this file, or in another file of the brain.',
    });
  const isSelf = path === '' || (isMap(from.data) && from.data.$id === path);
  if (!isSelf && /^[a-z]+:/i.test(path)) throw refuse('is not in the brain');
  const file = isSelf ? from.file : posix.join(posix.dirname(from.file), path);
  const data =
    file === from.file ? from.data : documents.parseYaml(disk.readText(new Files(from.folder).resolve(file)), file);
  if (pointer !== '' && !pointer.startsWith('/')) throw refuse('is not a JSON pointer');
  let value: Json | undefined = data;
  for (const step of pointer.split('/').slice(1)) {
    const key = decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
    value = typeof value === 'object' && value !== null ? own(value as JsonMap, key) : undefined;
  }
  if (value === undefined) throw refuse('does not exist');
  return { value, source: { ...from, file, data }, key: `${file}#${pointer}` };
}

/** The mark of a field that only travels the other way, and so is not required of this payload. */
export type OneWay = 'readOnly' | 'writeOnly';

/** A schema of any draft, or of OpenAPI, as one of draft 2020-12 that holds all that it refers to. */
export function bundle(root: Json, origin: Source, excused?: OneWay): JsonMap {
  const definitions: JsonMap = {};
  const names = new Map<string, string>();

  function define(reference: string, from: Source): string {
    const { value, source, key } = follow(reference, from);
    if (!names.has(key)) {
      const name = String(names.size);
      names.set(key, name);
      definitions[name] = convert(value, source);
    }
    return `#/definitions/${names.get(key)}`;
  }

  function convert(schema: Json, source: Source): Json {
    if (Array.isArray(schema)) return schema.map((one) => convert(one, source));
    if (!isMap(schema)) return schema;
    const kept = Object.entries(asOpenApiMeansIt(schema, excused)).filter(
      ([key]) => !DROPPED.has(key) && !key.startsWith('x-'),
    );
    const converted = mapValues(Object.fromEntries(kept), (value, key): Json => {
      if (key === '$ref' && typeof value === 'string') return define(value, source);
      if (NAMED_SCHEMAS.has(key) && isMap(value)) return mapValues(value, (one) => convert(one, source));
      return DATA.has(key) ? value : convert(value, source);
    });
    return schema.nullable === true ? { anyOf: [modernised(converted), { type: 'null' }] } : modernised(converted);
  }

  const converted = convert(root, origin);
  return { ...(isMap(converted) ? converted : { allOf: [converted] }), definitions };
}

function asOpenApiMeansIt(schema: JsonMap, excused: OneWay | undefined): JsonMap {
  const { oneOf, ...others } = schema;
  // A discriminator picks the branch, so several may match.
  const meant = schema.discriminator && oneOf && !schema.anyOf ? { ...others, anyOf: oneOf } : schema;
  const { required, properties } = schema;
  if (!excused || !Array.isArray(required) || !isMap(properties)) return meant;
  const isExcused = (field: Json | undefined): boolean => isMap(field) && field[excused] === true;
  return { ...meant, required: required.filter((name) => !isExcused(own(properties, String(name)))) };
}

function modernised(schema: JsonMap): JsonMap {
  const { items, additionalItems = true } = schema;
  const modern: JsonMap = Array.isArray(items)
    ? { ...schema, prefixItems: items, items: additionalItems }
    : { ...schema };
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (modern[flag] === true) modern[flag] = modern[bound] ?? false;
    if (modern[flag] === false) delete modern[flag];
  }
  return modern;
}
