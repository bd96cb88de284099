import { FixbookError } from '../../../../sdk/index.js';
import type { Place } from '../place.js';
import { compileAt, type OneWay } from '../validator/compile.js';
import type { Part } from './part.js';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];

/** Each request and response of OpenAPI or Swagger, with those of webhooks and callbacks, and each named schema. */
export function openApiParts(document: Place): Part[] {
  const under = (key: string, isOutgoing: boolean): Part[] =>
    document
      .at(key)
      .entries()
      .flatMap(([path, item]) => contained(path, () => itemParts(document, path, item.resolved(), isOutgoing)));
  return [
    ...under('paths', false),
    ...under('webhooks', true),
    ...under('x-webhooks', true),
    ...namedParts(document.at('definitions')),
    ...namedParts(document.at('components').at('schemas')),
  ];
}

export function namedParts(schemas: Place): Part[] {
  return schemas.entries().map(([name, place]) => ({ name, schema: () => compileAt(place) }));
}

/** What cannot be read becomes a part that says why when it is used, and spoils no other. */
export function contained(name: string, read: () => Part[]): Part[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    return [{ name, schema: () => Promise.reject(error) }];
  }
}

/** A webhook's request comes from the API's owner, so it holds what a response would. */
function itemParts(document: Place, path: string, item: Place, isOutgoing: boolean): Part[] {
  const [sent, answered]: [OneWay, OneWay] = isOutgoing ? ['writeOnly', 'readOnly'] : ['readOnly', 'writeOnly'];
  return METHODS.filter((method) => item.map[method]).flatMap((method) => {
    const operation = item.at(method);
    const name = `${method.toUpperCase()} ${path}`;
    const bases = ['', ...[operation, item, document].flatMap(basePaths)];
    const naming = {
      aliases: [...operation.texts('operationId'), ...(isOutgoing ? ['webhook'] : [])],
      routes: isOutgoing ? [] : bases.map((base) => base + path),
    };
    const body = (label: string, find: () => Place | undefined, oneWay: OneWay): Part[] =>
      contained(`${name} ${label}`, () => [{ name: `${name} ${label}`, schema: schemaOf(find(), oneWay) }]);
    const responses = operation.at('responses').entries();
    const own = [
      { name, schema: null },
      ...body('request', () => requestOf(operation, item), sent).filter(({ schema }) => schema),
      ...responses.flatMap(([status, response]) => body(status, () => response.resolved(), answered)),
    ];
    const callbacks = (isOutgoing ? [] : operation.at('callbacks').entries()).flatMap(([key, callback]) =>
      contained(key, () =>
        callback
          .resolved()
          .entries()
          .flatMap(([, inner]) => itemParts(document, key, inner.resolved(), true)),
      ),
    );
    return [...own.map((part) => ({ ...part, ...naming })), ...callbacks];
  });
}

function basePaths(holder: Place): string[] {
  const urls = holder
    .at('servers')
    .entries()
    .flatMap(([, server]) => {
      const filled = (all: string, name: string): string => server.at('variables').at(name).texts('default')[0] ?? all;
      return server.texts('url').flatMap((url) => [url, url.replace(/\{(.*?)\}/g, filled)]);
    });
  return [...urls, ...holder.texts('basePath')].map((url) => url.replace(/^[^/]*\/\/[^/]*|\/$/g, ''));
}

function requestOf(operation: Place, item: Place): Place | undefined {
  if (operation.map.requestBody) return operation.at('requestBody').resolved();
  if ('openapi' in Object(operation.source.data)) return undefined;
  const parameters = [operation, item].flatMap((holder) => holder.at('parameters').entries());
  return parameters.map(([, parameter]) => parameter.resolved()).find(({ map }) => map.in === 'body');
}

function schemaOf(body: Place | undefined, oneWay: OneWay): Part['schema'] {
  if (!body) return null;
  const types = Object.keys(body.at('content').map);
  const media = types.find((type) => /^application\/json\b/.test(type)) ?? types.find((type) => /json/.test(type));
  const place = (body.map.schema === undefined ? body.at('content').at(media ?? types[0] ?? '') : body).at('schema');
  return place.value === undefined ? null : () => compileAt(place, oneWay);
}
