import { expect, test } from 'vitest';
import { contractPlugin } from '../../../plugins/brain/contract/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

async function compare(path, contract, observed, { at, beside } = {}) {
  const { root } = folder(beside);
  const text = typeof contract === 'string' ? contract : JSON.stringify(contract);
  const payloads = observed.map((one, index) => ({ name: `s${index}`, observed: one }));
  const result = await act(contractPlugin, 'compare', { brain: root, path, text, at, payloads }, { root });
  const brief = (deltas) => deltas.map(({ kind, path }) => `${kind} ${path}`);
  return {
    ...result,
    deltas: result.payloads.map(({ deltas }) => brief(deltas)),
    conforms: result.payloads.map(({ conforms }) => conforms),
    sides: result.payloads.map(({ side }) => side),
  };
}

const markdown = (body) =>
  `# API\n**Status**: LOCKED\n### \`POST /orders\`\n* **Response (201 Created):**\n  \`\`\`json\n${body}\n  \`\`\`\n`;

test('Markdown types in words give each kind of delta', async () => {
  const contract =
    markdown(`{ "id": "string (UUID)", "user_id": "integer", "at": "string (ISO 8601)", "note": "string (optional)",
    "state": "string (enum: open|paid)", "items": [{ "sku": "A-1", "count": 2 }, ...],
    "coupon": "SPRING", // optional
  }`);
  const right = {
    id: '550e8400-e29b-41d4-a716-446655440000',
    user_id: 7,
    at: '2026-04-10T14:30:00Z',
    state: 'paid',
    items: [],
  };
  const wrong = { id: '7', userId: '7', at: 1775831400, state: 'PAID', items: [{ sku: 'B', size: 1 }] };
  expect(await compare('a.md', contract, [right, wrong])).toMatchObject({
    status: 'LOCKED',
    at: 'POST /orders 201',
    conforms: [true, false],
    deltas: [
      [],
      [
        'reformatted at',
        'reformatted id',
        'missing items[].count',
        'extra items[].size',
        'invalid state',
        'renamed user_id',
        'retyped user_id',
      ],
    ],
  });
});

test('bare choices are an enum, and a choice of types is not', async () => {
  const contract = markdown('{ "role": "donor|admin", "note": "string | null" }');
  const payloads = [
    { role: 'admin', note: null },
    { role: 'guest', note: 'x' },
  ];
  expect((await compare('A.MD', contract, payloads)).deltas).toEqual([[], ['invalid role']]);
});

test('OpenAPI is followed through $refs, other files, allOf, nullable and recursion', async () => {
  const contract = `openapi: 3.0.3
info: { x-status: Locked }
paths: { /orders: { post: { responses: { 201: { $ref: '#/components/responses/Made' } } } } }
components:
  responses: { Made: { content: { application/json: { schema: { $ref: '#/components/schemas/Order' } } } } }
  schemas:
    Order:
      allOf: [{ $ref: 'shared.yaml#/Owned' }]
      properties:
        parent: { nullable: true, allOf: [{ $ref: '#/components/schemas/Order' }] }
        total: { type: number, minimum: 0, exclusiveMinimum: true }`;
  const beside = { 'shared.yaml': 'Owned: { type: object, required: [id], properties: { id: { type: integer } } }' };
  const payloads = [
    { id: 1, parent: null },
    { id: 1, total: 0, parent: { id: '2' } },
  ];
  expect(await compare('a.yaml', contract, payloads, { at: 'post /orders 201', beside })).toMatchObject({
    status: 'Locked',
    deltas: [[], ['retyped parent.id', 'invalid total']],
  });
});

test('Avro is read from its own file and from a fence', async () => {
  const fields = [
    { name: 'at', type: { type: 'long', logicalType: 'timestamp-millis' } },
    { name: 'next', type: ['null', 'shop.Paid'], default: null },
  ];
  const avro = { type: 'record', name: 'Paid', namespace: 'shop', fields };
  const payloads = [{ at: 1775831400000 }, { at: '2026-04-10T14:30:00Z', next: {} }];
  const deltas = [[], ['reformatted at', 'missing next.at']];
  expect((await compare('paid.avsc', avro, payloads)).deltas).toEqual(deltas);
  expect((await compare('paid.md', `## paid\n~~~avro\n${JSON.stringify(avro)}\n~~~\n`, payloads)).deltas).toEqual(
    deltas,
  );
});

test('payloads that conform are on different sides only when their shapes disagree', async () => {
  const schema = { type: 'object', properties: { at: {}, note: { type: 'string' } } };
  const payloads = [
    { at: '2026-04-10T14:30:00Z' },
    { at: '2025-01-01T00:00:00Z', note: 'x' },
    { at: 1775831400 },
    { at: 1775831400000 },
  ];
  expect(await compare('a.json', schema, payloads)).toMatchObject({
    conforms: [true, true, true, true],
    sides: [1, 1, 2, 3],
  });
});

test('an open schema allows an extra field, but not an optional one by another name', async () => {
  const schema = { type: 'object', properties: { user_id: { type: 'integer' } } };
  expect(await compare('a.json', schema, [{ more: 1 }, { userId: 7 }])).toMatchObject({
    conforms: [true, false],
    deltas: [['extra more'], ['renamed user_id']],
  });
});

test('a new version is named after those that there are', async () => {
  const beside = { 'a.v2.md': markdown('{ "id": "string" }') };
  const { next_version, payloads } = await compare('a.md', markdown('{ "id": 1 }'), [{ id: 'x' }], { beside });
  expect([next_version, payloads[0].other_version]).toEqual(['a.v3.md', 'a.v2.md: POST /orders 201']);
});

test.each([
  ['a.md', markdown('{ "id": integer }'), 'a.md:6:9: This fence is not JSON.'],
  ['a.json', { $ref: '#/nothing' }, 'which does not exist'],
  ['a.json', { $ref: '../outside.json' }, 'leads outside'],
])('a broken %s is refused with its cause', async (path, contract, message) => {
  await expect(compare(path, contract, [{}])).rejects.toThrow(message);
});

test.each([
  ['a read-only field left out', { required: ['id'], properties: { id: { readOnly: true }, a: {} } }],
  ['overlapping branches', { discriminator: { propertyName: 'a' }, oneOf: [{ type: 'object' }, { required: ['a'] }] }],
  ['a pattern that is loosely escaped', { properties: { a: { pattern: '^[\\w-.]+$' } } }],
])('an OpenAPI request conforms with %s', async (_, schema) => {
  const post = { requestBody: { content: { 'application/json': { schema } } } };
  const contract = { openapi: '3.0.0', paths: { '/a': { post } } };
  expect((await compare('c.json', contract, [{ a: 'x.y' }], { at: 'POST /a request' })).conforms).toEqual([true]);
});
