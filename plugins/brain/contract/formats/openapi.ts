import { isMap, type Json, type JsonMap } from '../../../../sdk/index.js';
import { bundle, follow, type OneWay, type Source } from './json-schema.js';
import type { Part } from './part.js';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch'];
const MOST_HOPS = 20;

const mapAt = (value: Json | undefined, key: string): JsonMap => (isMap(value) && isMap(value[key]) ? value[key] : {});

/** Each request and response of OpenAPI or Swagger, and each named schema. */
export function openApiParts(document: Source): Part[] {
  const parts: Part[] = [];
  for (const [path, written] of Object.entries(mapAt(document.data, 'paths'))) {
    const { value: item, source } = resolved(written, document);
    for (const method of METHODS.filter((one) => isMap(item[one]))) {
      const name = `${method.toUpperCase()} ${path}`;
      const { requestBody, parameters } = mapAt(item, method);
      const inBody = [parameters].flat().find((one) => isMap(one) && one.in === 'body');
      parts.push({ name, schema: null }, ...bodyPart(`${name} request`, requestBody ?? inBody, source, 'readOnly'));
      for (const [status, response] of Object.entries(mapAt(item[method], 'responses')))
        parts.push(...bodyPart(`${name} ${status}`, response, source, 'writeOnly'));
    }
  }
  const named = { ...mapAt(document.data, 'definitions'), ...mapAt(mapAt(document.data, 'components'), 'schemas') };
  return [...parts, ...Object.entries(named).map(([name, one]) => ({ name, schema: () => bundle(one, document) }))];
}

function bodyPart(name: string, written: Json | undefined, from: Source, excused: OneWay): Part[] {
  const { value, source } = resolved(written, from);
  const content = mapAt(value, 'content');
  const media = Object.keys(content).find((type) => type.includes('json')) ?? Object.keys(content)[0] ?? '';
  const schema = value.schema ?? mapAt(content, media).schema;
  return schema === undefined ? [] : [{ name, schema: () => bundle(schema, source, excused) }];
}

function resolved(value: Json | undefined, source: Source, hops = 0): { value: JsonMap; source: Source } {
  if (!isMap(value)) return { value: {}, source };
  if (typeof value.$ref !== 'string' || hops > MOST_HOPS) return { value, source };
  const target = follow(value.$ref, source);
  return resolved(target.value, target.source, hops + 1);
}
