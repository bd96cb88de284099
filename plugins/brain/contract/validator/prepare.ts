import { FixbookError, isMap, type Json, type JsonMap, mapValues } from '../../../../sdk/index.js';
import { decoded, type Source } from '../place.js';
import { dialectNamed, isDraft4, isOld, LATEST } from './dialects.js';
import { sealed } from './keywords.js';

/** Their keys are names that the author chose, so a key `enum` or `default` is no keyword there. */
const NAMING = new Set([
  ...['properties', 'patternProperties', 'dependentSchemas', 'dependentRequired', 'dependencies', '$defs'],
  ...['definitions', 'schemas', 'responses', 'requestBodies', 'messages', 'channels', 'webhooks', 'callbacks'],
]);
const SAMPLES = new Set(['example', 'examples', 'x-example', 'x-examples', 'default', '$vocabulary']);
const BESIDE_OLD_REF = new Set(['$ref', '$schema', 'definitions', '$defs', 'readOnly', 'writeOnly', 'nullable']);

export function unsupported(file: string, what: string): FixbookError {
  return new FixbookError('bad-contract', `${file} ${what}, which is not supported.`, {
    hint: 'Mend the contract, or give each service an `assertion` in words and no payload.',
  });
}

/** A file as the validator must see it. The validator would take an `$id` in an example for a schema's. */
export function prepared({ file, data }: Source, inherited: string): Json {
  const { openapi, swagger, asyncapi, jsonSchemaDialect } = isMap(data) ? data : ({} as JsonMap);
  // There, `#/components` always means the file, whatever `$id` a generator has left in a schema.
  const ignoresIds = Boolean(swagger || asyncapi || /^3(\.0|$)/.test(String(openapi)));

  const repeated = repeatedIds(data);

  function visit(value: Json, outer: string, isRoot = false): Json {
    if (Array.isArray(value)) return value.map((item) => visit(item, outer));
    if (!isMap(value)) return value;
    // An API's own `$schema` is for editors, and says nothing of the schemas in it.
    const named = isRoot && (openapi || swagger || asyncapi) ? jsonSchemaDialect : value.$schema;
    const dialect = typeof named === 'string' ? dialectNamed(named) : outer;
    if (!dialect) throw unsupported(file, `has the $schema "${named}"`);
    const isBareReference = typeof value.$ref === 'string' && isOld(dialect);
    const idKey = isDraft4(dialect) ? 'id' : '$id';
    // The validator would let the last schema of an id stand for all of them. Without the id, each is itself.
    const isRepeated = !isRoot && repeated.has(value[idKey]);
    if (isRepeated && !ignoresIds && JSON.stringify(value).includes('"$ref":'))
      throw unsupported(file, `gives the ${idKey} "${value[idKey]}" to different schemas`);
    const kept = Object.entries(value).filter(
      ([key]) =>
        !SAMPLES.has(key) &&
        !(key === idKey && !isRoot && (ignoresIds || isRepeated)) &&
        (!isBareReference || BESIDE_OLD_REF.has(key) || (isRoot && /^\$?id$/.test(key))),
    );
    const schema = mapValues(Object.fromEntries(kept), (inner, key): Json => {
      if (key === '$ref' && typeof inner === 'string') return escaped(inner);
      if (key === 'const') return sealed(inner);
      if (key === 'enum' && Array.isArray(inner)) return inner.map(sealed);
      return NAMING.has(key) && isMap(inner) ? mapValues(inner, (one) => visit(one, dialect)) : visit(inner, dialect);
    });
    if (isRoot || typeof named === 'string') schema.$schema = dialect;
    return modernised(schema, dialect);
  }

  return visit(data, inherited, true);
}

function repeatedIds(data: Json): Set<unknown> {
  const [texts, repeated] = [new Map<string, string>(), new Set<unknown>()];
  // As an iterator goes on to what is added meanwhile, this visits every value.
  const values = [data];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const inner of Object.values(value)) values.push(inner);
    const id = isMap(value) ? (value.$id ?? value.id) : undefined;
    if (typeof id !== 'string' || id.startsWith('#')) continue;
    const text = JSON.stringify(value);
    if ((texts.get(id) ?? text) !== text) repeated.add(id);
    texts.set(id, text);
  }
  return repeated;
}

/** Generators write `#/definitions/Page[Order]` and `#/paths/~1a~1{id}`, which are not URIs. */
function escaped(reference: string): string {
  const [path = '', ...fragment] = reference.split('#');
  const safePath = path.replace(/[ [\]{}]/g, encodeURIComponent);
  return [safePath, ...fragment.map((one) => encodeURI(decoded(one)))].join('#');
}

/** Older ways to say a thing, which have no other meaning in a later draft. OpenAPI 3.0 has some of them. */
function modernised(schema: JsonMap, dialect: string): JsonMap {
  const { items, additionalItems = true, $id } = schema;
  if (dialect === LATEST && Array.isArray(items)) Object.assign(schema, { prefixItems: items, items: additionalItems });
  if (!isOld(dialect) && typeof $id === 'string' && $id.startsWith('#')) {
    schema.$anchor ??= $id.slice(1) || null;
    delete schema.$id;
  }
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    const written = schema[flag];
    if (!isDraft4(dialect)) {
      if (written === true) schema[flag] = schema[bound] ?? false;
      if (schema[flag] === false) delete schema[flag];
    } else if (typeof written === 'number') Object.assign(schema, { [bound]: written, [flag]: true });
  }
  return schema;
}
