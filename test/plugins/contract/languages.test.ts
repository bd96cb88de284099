import { expect, test } from 'vitest';
import { contractPlugin } from '../../../plugins/brain/contract/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

async function compare(path: string, contract: unknown, observed: unknown[], at = '', beside = {}) {
  const { root } = folder(beside);
  const text = typeof contract === 'string' ? contract : JSON.stringify(contract);
  const payloads = observed.map((one, index) => ({ name: `s${index}`, observed: one }));
  return act(contractPlugin, 'compare', { brain: root, path, text, at, payloads }, { root });
}

/** For each payload, the deltas that break the contract. */
async function faults(...given: Parameters<typeof compare>): Promise<string[]> {
  const { payloads } = await compare(...given);
  return payloads.map(({ deltas }) =>
    deltas.flatMap((one) => (one.breaks ? `${one.kind} ${one.path}` : [])).join(', '),
  );
}

const record = (name: string, fields: object, more = {}) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
  ...more,
});
const body = (schema: unknown) => ({ content: { 'application/json': { schema } } });
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

test('Avro names are looked up in their namespace, and numbers and bytes have limits', async () => {
  const status = (symbol: string) => ({ type: 'enum', name: 'Status', symbols: [symbol] });
  const fields = {
    pay: status('PAID'),
    ship: record('shipping.Leg', { now: status('SENT'), next: 'Status' }),
    again: 'Status',
    n: 'int',
    hash: { type: 'fixed', name: 'Hash', size: 2 },
  };
  const right = { pay: 'PAID', ship: { now: 'SENT', next: 'SENT' }, again: 'PAID', n: 2 ** 31 - 1, hash: 'ÿa' };
  const wrong = { ...right, again: 'SENT', n: 2 ** 31, hash: 'abc' };
  expect(await faults('a.avsc', record('Order', fields, { namespace: 'billing' }), [right, wrong])).toEqual([
    '',
    'invalid again, invalid hash, invalid n',
  ]);
});

test('an Avro union is bare or wrapped, and two services that differ in that are on two sides', async () => {
  const avro = record('shop.Order', { by: ['null', 'string', record('User', { id: 'int' })] });
  const payloads = ['a', { string: 'a' }, { 'shop.User': { id: 1 } }, { string: 1 }, { id: 'x' }, 7].map((by) => ({
    by,
  }));
  expect(await faults('a.avsc', avro, payloads)).toEqual([
    '',
    '',
    '',
    'retyped by.string',
    'retyped by.id',
    'retyped by',
  ]);
  expect((await compare('a.avsc', avro, payloads.slice(0, 2))).payloads.map(({ side }) => side)).toEqual([1, 2]);
});

test('readOnly and writeOnly count behind $ref and allOf, and turn round in a webhook', async () => {
  const user = body({ allOf: [ref('Base'), { required: ['id', 'pin'], not: { required: ['id', 'draft'] } }] });
  const post = { requestBody: user, responses: { 200: user } };
  const schemas = {
    Base: { properties: { id: ref('Id'), pin: { allOf: [{ writeOnly: true }] } } },
    Id: { readOnly: true },
  };
  const api = { openapi: '3.1.0', paths: { '/u': { post } }, webhooks: { made: { post } }, components: { schemas } };
  const payloads = [{ pin: 1, draft: true }, { id: 1 }, { id: 1, pin: 1 }];
  expect(await faults('a.json', api, payloads, 'POST /u request')).toEqual(['', 'missing pin', '']);
  for (const at of ['POST /u 200', 'webhook made request'])
    expect(await faults('a.json', api, payloads, at)).toEqual(['missing id, extra pin', '', 'extra pin']);
});

test('a value that fails oneOf is told how it fails the branch that it meant', async () => {
  const branch = (kind: string, field: string) => ({
    type: 'object',
    required: ['kind', field],
    properties: { kind: { const: kind }, [field]: { type: 'integer' } },
  });
  const schema = { properties: { pay: { oneOf: [branch('card', 'last_four'), branch('bank', 'sort_code')] } } };
  const payloads = [
    { kind: 'card', last_four: 1, sortCode: 1 },
    { kind: 'bank', sort_code: '1' },
    { kind: 'card', lastFour: 1 },
    { kind: 'card' },
    { kind: 'cash' },
    'card',
  ].map((pay) => ({ pay }));
  expect(await faults('a.json', schema, payloads)).toEqual([
    '',
    'retyped pay.sort_code',
    'renamed pay.last_four',
    'missing pay.last_four',
    'invalid pay.kind',
    'retyped pay',
  ]);
  const closed = { ...schema.properties.pay, unevaluatedProperties: false };
  expect(await faults('a.json', closed, [{ kind: 'card', last_four: '1', more: 1 }])).toEqual([
    'retyped last_four, extra more',
  ]);
});

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
test.each([
  ['multipleOf', { multipleOf: 0.01 }, 19.99, 19.99000001, 'invalid (payload)'],
  ['dependencies', { $schema: DRAFT_7, dependencies: { id: ['rev'] } }, { rev: 1 }, { id: 1 }, 'missing rev'],
  ['a format', { format: 'uri' }, 'http://[v7.a]/', 'a b', 'reformatted (payload)'],
  ['$anchor', { items: { $ref: '#m' }, $defs: { a: { $anchor: 'm', type: 'integer' } } }, [1], ['1'], 'retyped []'],
  [
    'a $ref at the top',
    { $schema: DRAFT_7, $ref: '#/definitions/P[a]', definitions: { 'P[a]': { type: 'null' } } },
    null,
    1,
    'retyped (payload)',
  ],
  [
    'a file beside an $id',
    { $id: 'https://example.com/s/a.json', items: { $ref: 'b.json' } },
    [1],
    ['1'],
    'retyped []',
  ],
  [
    'one id on two schemas',
    { prefixItems: [{ $id: 'x', type: 'null' }, { $id: 'x' }] },
    [null, 1],
    [1, 1],
    'retyped []',
  ],
  [
    'keywords as data',
    { properties: { default: { enum: [{ $id: 'a' }] } } },
    { default: { $id: 'a' } },
    { default: {} },
    'invalid default',
  ],
])('JSON Schema: %s', async (_, schema, right, wrong, fault) => {
  expect(await faults('a.json', schema, [right, wrong], '', { 'b.json': '{"type":"integer"}' })).toEqual(['', fault]);
});

test.each([
  [{ $ref: 'https://example.com/b.json' }, 'which is not in the brain'],
  [{ $schema: 'http://json-schema.org/draft-03/schema#', type: 'object' }, 'which is not supported'],
  [{ properties: { a: { type: 'int' } } }, 'has "int" at #/properties/a/type'],
  [{ $schema: DRAFT_7, $ref: '#' }, 'leads back to itself'],
])('%j gets no verdict', async (schema, message) => {
  await expect(compare('a.json', schema, [{}])).rejects.toThrow(message);
});

test.each([
  "string (enum: 'open', 'on hold')",
  'string (enum: ["open", "on hold"])',
  "'open' | 'on hold'",
  'string (one of `open` or `on hold`, optional)',
  "string ('open'|'on hold')",
])('%s is an enum', async (state) => {
  const contract = `## Order\n~~~json\n${JSON.stringify({ state })}\n~~~\n`;
  const payloads = ['open', 'on hold', 'or'].map((one) => ({ state: one }));
  expect(await faults('a.md', contract, payloads)).toEqual(['', '', 'invalid state']);
});

test('`at` takes an operationId or a concrete URL', async () => {
  const get = (operationId: string, responses: object) => ({ get: { operationId, responses } });
  const api = {
    $schema: 'https://spec.openapis.org/oas/3.0/schema/2021-09-28',
    openapi: '3.0.0',
    servers: [{ url: 'https://example.com/v1' }],
    paths: {
      '/orders/{id}': get('getOrder', { 200: body({}), 204: {}, '4XX': body({}), default: body({}) }),
      '/orders/mine': get('myOrders', { 200: body({}) }),
    },
  };
  const found = (at: string) =>
    compare('a.json', api, [{}], at).then(
      (result) => result.at,
      (error) => error.code,
    );
  const expected = {
    'getOrder 200': 'GET /orders/{id} 200',
    myOrders: 'GET /orders/mine 200',
    'GET https://example.com/v1/orders/42?full=1 404': 'GET /orders/{id} 4XX',
    'GET /orders/42 500': 'GET /orders/{id} default',
    '/v1/orders/mine/ 200': 'GET /orders/mine 200',
    'GET /orders/mine 404': 'unknown-part',
    'getOrder 204': 'unknown-part',
    getOrder: 'unknown-part',
  };
  for (const [at, name] of Object.entries(expected)) expect([at, await found(at)]).toEqual([at, name]);
  await expect(compare('a.json', api, [{}], 'getOrder')).rejects.toMatchObject({
    hint: 'It could mean: "GET /orders/{id} 200", "GET /orders/{id} 4XX", "GET /orders/{id} default".',
  });
  const markdown = '### GET /orders/:id\n**Response (200):**\n~~~json\n{}\n~~~\n';
  expect((await compare('a.md', markdown, [{}], 'GET /orders/42 200')).at).toBe('GET /orders/:id 200');
});

test('AsyncAPI 2 and 3 are read, with payloads in JSON Schema or Avro', async () => {
  const payloads = [{ n: 1 }, { n: '1' }];
  const components = { messages: { Paid: { payload: { properties: { n: { type: 'integer' } } } } } };
  const message = { $ref: '#/components/messages/Paid' };
  const two = {
    asyncapi: '2.6.0',
    channels: { 'orders.{id}.paid': { publish: { operationId: 'onPaid', message } } },
    components,
  };
  for (const at of ['', 'onPaid', 'orders.42.paid'])
    expect(await faults('a.json', two, payloads, at)).toEqual(['', 'retyped n']);

  const inFile = (schemaFormat: string, $ref: string) => ({ payload: { schemaFormat, schema: { $ref } } });
  const messages = {
    Paid: inFile('application/vnd.apache.avro', 'p.avsc'),
    Sent: inFile('application/vnd.google.protobuf', 's.proto'),
  };
  const pay = { channel: { $ref: '#/channels/orders' }, messages: [{ $ref: '#/channels/orders/messages/Paid' }] };
  const three = { asyncapi: '3.0.0', channels: { orders: { messages } }, operations: { pay } };
  const beside = { 'p.avsc': JSON.stringify(record('Paid', { n: 'int' })) };
  expect(await faults('a.json', three, payloads, 'pay', beside)).toEqual(['', 'retyped n']);
  expect(await compare('a.json', three, payloads, 'Sent')).toMatchObject({ at: 'orders Sent', payloads: [] });
});

test.each([
  ['a.proto', '// x-status: Locked\nsyntax = "proto3";\nmessage Order { int32 id = 1 [(a) = {b: 1}]; }\n'],
  ['a.graphql', '# x-status: Locked\ntype Order {\n  id: Int!\n  lines: [Line!]!\n}\n'],
])('%s gives no verdict, and leaves its payloads to an assessment', async (path, text) => {
  expect(await compare(path, text, [{ id: 1 }], 'Order')).toMatchObject({
    at: 'Order',
    status: 'Locked',
    payloads: [],
  });
});
