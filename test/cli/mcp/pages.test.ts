import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pages } from '../../../cli/mcp/pages.ts';
import { repository } from '../../support/project.ts';
import { connect } from './client.ts';

const LIMIT = 24_000;
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

/** Follows every cursor of a page, whose `value` is what lies at `path` from the position `from` on. */
async function completed({ value, path, from, more }, read) {
  const rests = new Map();
  for (const { cursor, path: at } of more) {
    const page = await read(cursor);
    expect(bytesOf(page)).toBeLessThanOrEqual(LIMIT);
    rests.set(at, await completed(page, read));
  }
  const join = (part, at, start = 0) => {
    const rest = rests.get(at);
    if (typeof part === 'string') return part + (rest ?? '');
    if (Array.isArray(part)) return [...part.map((item, n) => join(item, `${at}[${start + n}]`)), ...(rest ?? [])];
    if (part === null || typeof part !== 'object') return part;
    const entries = Object.entries(part).map(([key, item]) => [key, join(item, at ? `${at}.${key}` : key)]);
    return { ...Object.fromEntries(entries), ...rest };
  };
  return join(value, path, from);
}

function whole(result, read) {
  expect(bytesOf(result)).toBeLessThanOrEqual(LIMIT);
  const { more = [], incomplete: _, ...value } = result;
  return completed({ value, path: '', from: 0, more }, read);
}

test('a client gets a large result in pages, and a small one as it was', async () => {
  const project = repository({
    '.fixbook/playbooks/read_more.yaml': `{ playbook: read_more, format: 1, description: Counts., start: end,
      inputs: { n: { type: integer, required: true, description: How far. } },
      states: { end: { outcome: done, outputs: { rows: "\${{ range(inputs.n).map(n, {'row': n}) }}", last: end } } } }`,
  });
  const { call, callTool } = await connect(project);
  expect(Object.keys(await call('read_more', { n: 3 })).sort()).toEqual(
    'exit message outcome outputs playbook run'.split(' '),
  );
  const { content, structuredContent: first } = await callTool('read_more', { n: 5000 });
  expect(JSON.parse(content[0].text)).toEqual(first);
  expect(first).toMatchObject({
    outcome: 'done',
    outputs: { last: 'end' },
    incomplete: expect.stringContaining('fixbook_read_more'),
    more: [{ path: 'outputs.rows', given: first.outputs.rows.length, total: 5000 }],
  });
  const { outputs } = await whole(first, (cursor) => call('fixbook_read_more', { cursor }));
  expect(outputs.rows).toEqual(Array.from({ length: 5000 }, (_, row) => ({ row })));
  expect(await callTool('fixbook_read_more', { cursor: 'stale' })).toMatchObject({ isError: true });
});

test('whatever its shape, every page is within the limit and together they are the result', async () => {
  const text = fc.tuple(fc.constantFrom('a', '😀', '"\n', '\u0001'), fc.constantFrom(1, 40, 900, 9000));
  const keyed = (items) => Object.fromEntries(items.map((item, n) => [`k${n}`, item]));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      text.map(([unit, count]) => unit.repeat(count)),
      fc.nat(3000).map((length) => keyed(Array.from({ length }, (_, n) => n))),
      fc.array(tie('tree'), { maxLength: 5 }),
      fc.array(tie('tree'), { maxLength: 5 }).map(keyed),
    ),
  }));
  const pages = new Pages('read_more');
  let paged = 0;
  for (const outputs of fc.sample(tree, { seed: 1, numRuns: 40 })) {
    const result = { run: 'abc', message: 'Done.', outputs };
    const first = pages.first(result);
    if (first.more) paged += 1;
    expect(JSON.stringify(await whole(first, (cursor) => pages.next(cursor)))).toBe(JSON.stringify(result));
  }
  expect(paged).toBeGreaterThan(10);
});
