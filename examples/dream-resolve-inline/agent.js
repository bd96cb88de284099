// Stands in for a model, so that the example runs offline. It knows only the two conflicts in this folder.
import { readFileSync, writeFileSync } from 'node:fs';

const { task } = JSON.parse(readFileSync(process.env.FIXBOOK_REQUEST, 'utf8'));
const adapting = /Strategy: ADAPT|chosen_strategy: ADAPT/.test(readFileSync(0, 'utf8'));

const edits = adapting
  ? { orders: ['user_id: customer', 'userId: String(customer)'], shipping: ['order.user_id', 'order.userId'] }
  : { billing: [/order\.userId(;\s+if \(typeof user !== )'string'/, "order.user_id$1'number'"] };
const fileOf = (service) => `services/${service}/server.js`;
const traced = (impact) => ({
  impact,
  assumption: 'These three services are all that use an order.',
  evidence: 'The eval calls no other.',
  if_wrong: 'An unknown consumer breaks.',
});

const tasks = {
  'justify-resolution': () => ({
    root_cause: 'Billing renamed and retyped the user id without amending the contract.',
    justification: adapting ? 'Ids must become text before they overflow.' : 'The contract says user_id, an integer.',
    affected_services: ['orders', 'billing', 'shipping'],
    changes: Object.keys(edits).map((service) => ({ service, change: 'Use the agreed user id.', files: [fileOf(service)] })),
    counterfactuals: {
      REVERT: traced('Billing reads user_id again.'),
      ADAPT: traced('Orders and shipping move to userId.'),
      VERSION: traced('Orders serves both shapes until the sunset.'),
      MEDIATE: traced('All three move to a third shape.'),
    },
    migration_plan: '',
  }),
  'draft-contract': () => ({
    edits: [{ old: '"user_id": "integer"', new: '"userId": "string"' }],
  }),
  'apply-resolution': () => {
    for (const [service, [from, to]] of Object.entries(edits))
      writeFileSync(fileOf(service), readFileSync(fileOf(service), 'utf8').replace(from, to));
    return { summary: `Changed ${Object.keys(edits).join(' and ')}.` };
  },
};
console.log(JSON.stringify(tasks[task]()));
