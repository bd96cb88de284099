import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { fixbook } from '../../support/cli.ts';
import { commitAll, shop } from './shop.ts';

const order = (fields) => ({ observed: { order_id: 'o-1', total: 1250, ...fields } });
const RIGHT = order({ user_id: 7 });
const WRONG = order({ userId: '7' });
const LOCKED = '**Status:** Locked\n### POST /v2/orders\n**Response (201):**\n';

function dryRun([orders, billing, shipping = RIGHT], contracts = {}) {
  const project = shop(contracts);
  const conflict = parse(project.read('conflict.yaml'));
  Object.assign(conflict.services[0], orders);
  Object.assign(conflict.services[1], billing);
  Object.assign(conflict.consumers[0], shipping);
  commitAll(project).write({ 'conflict.yaml': stringify(conflict) });
  const args = ['run', 'dream-resolve-inline', 'conflict.yaml', '--dry-run', '--json'];
  return fixbook(project, args).then(({ json }) => ({ ...json, status: project.git('status', '--short') }));
}

test('a dry run shows the deltas and the strategy, and changes nothing', async () => {
  const { message, outcome, status } = await dryRun([RIGHT, WRONG]);
  expect(message).toContain('billing: user_id is renamed (expected user_id, found userId)');
  expect(message).toContain('billing: user_id is retyped (expected integer, found string)');
  expect(message).toContain('Strategy: REVERT.');
  expect([outcome, status]).toEqual(['planned', ' M conflict.yaml']);
});

const iso = { observed: { at: '2026-04-10T14:30:00Z' } };

test.each([
  ['neither conforms', [order({ user: 7 }), WRONG, WRONG], 'MEDIATE', ['third_service']],
  ['one is in production', [{ production: true }, { improvement: 'Better.' }], 'REVERT', ['service_in_production']],
  ['a third relies on the deviation', [RIGHT, WRONG, WRONG], 'ADAPT', ['third_service']],
  ['the deviation is faster', [RIGHT, { performance_note: '10x' }], 'REVERT', ['speed_against_correctness']],
  ['data is stored in the old shape', [RIGHT, { stored_data: true }], 'ADAPT', ['data_migration']],
  [
    'they form a cycle',
    [RIGHT, { depends_on: ['shipping'] }, { depends_on: ['billing'] }],
    'REVERT',
    ['circular_dependency'],
  ],
  [
    'the contract is ambiguous',
    [iso, { observed: { at: 1775831400 } }, iso],
    'ADAPT',
    ['ambiguous_contract'],
    { 'brain/contracts/api/orders.md': `${LOCKED}~~~json\n{ "at": "timestamp" }\n~~~\n` },
  ],
  [
    'each follows a version',
    [RIGHT, { observed: { userId: '7' } }],
    'VERSION',
    [],
    { 'brain/contracts/api/orders.v3.md': `${LOCKED.replace('v2', 'v3')}~~~json\n{ "userId": "string" }\n~~~\n` },
  ],
])(
  'a conflict file in which %s reaches its strategy and edge case',
  async (_, services, strategy, edge_cases, contracts) => {
    expect((await dryRun(services, contracts)).outputs).toMatchObject({ strategy, edge_cases });
  },
);
