import { expect, test } from 'vitest';
import { contractPlugin } from '../../../plugins/brain/contract/index.ts';
import { shop } from '../../playbooks/dream-resolve-inline/shop.ts';
import { act } from '../../support/act.ts';

function read(change, files = {}) {
  const project = shop(files);
  project.write({ 'conflict.yaml': change(project.read('conflict.yaml')) });
  return act(
    contractPlugin,
    'conflict',
    { path: 'conflict.yaml', brain: project.path('brain'), tail_bytes: 6000 },
    project,
  );
}

test('a BOM and CRLF change nothing', async () => {
  expect(await read((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(await read((text) => text));
});

test('a version stays as written, and payloads and logs come from files', async () => {
  const { services } = await read(
    (text) => text.replace('1.4.0', '1.10').replace(/observed: .*/, 'observed_file: seen.json\n    logs: orders.log'),
    { 'seen.json': '{ "user_id": 7 }', 'orders.log': `${'early\n'.repeat(5000)}last` },
  );
  expect(services[0]).toMatchObject({
    version: '1.10',
    observed: { user_id: 7 },
    log_text: expect.stringMatching(/last$/),
  });
});

test('an unknown `at` is shown at its place, with what the contract has', async () => {
  const { problems } = await read((text) => text.replace('201', '200')).catch((error) => error);
  expect(problems).toMatchObject([{ line: 5, column: 5, excerpt: expect.stringContaining('^^^') }]);
  expect(problems[0].hint).toContain('has: "POST /v2/orders request", "POST /v2/orders 201".');
});

test('a malformed file gets all its mistakes at once, and what the contract has', async () => {
  const { problems } = await read((text) => text.replace('CONTRACT', 'CONTRCT').replace('version', 'verison')).catch(
    (error) => error,
  );
  expect(problems.map((one) => one.hint)).toEqual([
    'Did you mean "CONTRACT"?',
    expect.stringMatching(/^Did you mean "version"\? .* has: .*"POST \/v2\/orders 201"/),
  ]);
});

test.each([
  ['checkout-42', '../up', 'wrong-value'],
  ['contracts/api/orders.md', '../package.json', 'outside-project'],
  ['services/orders', '..', 'outside-project'],
  ['services/orders', 'services/none', 'missing-file'],
  ['version: 1.4.0', 'logs: ../other.log', 'outside-project'],
  ['version: 1.4.0', 'depends_on: [biling]', 'unknown-service'],
  ['name: billing', 'name: orders', 'duplicate-service'],
  [/ {4}observed: .*\n/, '', 'missing-key'],
])('%s written as "%s" is refused', async (from, to, code) => {
  await expect(read((text) => text.replace(from, to))).rejects.toMatchObject({ problems: [{ code }] });
});
