import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { commitAll } from './shop.ts';

const service = (field) => `exports.make = (id) => ({ ${field}: id });\n`;
const ownTest = (field) =>
  `require('node:test')('makes', () => require('node:assert').deepEqual(require('./main.js').make(1), { ${field}: 1 }));\n`;
const PRINT = "console.log('> a banner'); console.log(JSON.stringify(require('./main.js').make(1), null, 2));\n";

const traced = { impact: 'i', assumption: 'a', evidence: 'e', if_wrong: 'w' };
const reply = JSON.stringify({
  root_cause: 'A rename.',
  justification: 'It may look cosmetic, but the contract names user_id.',
  affected_services: ['a', 'b'],
  changes: [{ service: 'b', change: 'Rename the field.', files: [] }],
  counterfactuals: { REVERT: traced, ADAPT: traced, VERSION: traced, MEDIATE: traced },
  migration_plan: '',
});

test('a conflict goes from the starter file to a payload that is observed to conform', async () => {
  const project = folder({
    '.gitignore': 'b\n',
    'brain/prds/t/shared-dev-spec.md': '---\nstatus: frozen\n---\n',
    'brain/contracts/c.json': '{"type":"object","required":["user_id"],"properties":{"user_id":{"type":"integer"}}}',
    'a/main.js': service('user_id'),
    'a/print.js': PRINT,
    'b/main.js': service('userId'),
    'b/main.test.js': ownTest('userId'),
    'b/print.js': PRINT,
  });
  commitAll({ git: (...args) => project.git('-C', 'b', ...args) });
  commitAll(project);
  const ask = async (...args) => (await fixbook(project, [...args, '--json'])).json;

  expect((await ask('run', 'new-conflict')).outputs.contracts).toEqual(['contracts/c.json']);
  const values = ['t', 'checkout', '"true"', 'a', 'a', 'node a/print.js', 'b', 'b', 'node b/print.js'];
  const filled = project.read('conflict.yaml').replaceAll('""', () => values.shift());
  project.write({ 'conflict.yaml': filled });
  expect([(await ask('run', 'new-conflict')).outcome, project.read('conflict.yaml')]).toEqual(['exists', filled]);

  const run = ['run', 'dream-resolve-inline', 'conflict.yaml'];
  expect((await ask(...run, '--dry-run')).message).toContain('waits on the payload of a, b');
  project.write({ 'conflict.yaml': filled.replace(/^ {4}observe: .*/gm, '$&\n    observe_read_only: true') });
  expect((await ask(...run, '--dry-run')).outputs.strategy).toBe('REVERT');

  await ask(...run, '--agent', 'manual');
  const replies = folder({ 'reply.json': `\uFEFF${reply}`, 'broken.json': '{' });
  expect((await ask('resume', '--reply', replies.path('broken.json'))).message).toContain('broken.json is not JSON');
  expect((await ask('resume', '--reply', replies.path('reply.json'))).message).toContain('"cosmetic" reads like');
  expect((await ask('resume', '--reply', `@${replies.path('reply.json')}`)).message).toContain('Make this edit');

  project.write({ 'b/main.js': service('userID') });
  expect((await ask('resume')).message).toContain('The payload of b does not conform after the edit');

  project.write({ 'b/print.js': PRINT.replace("require('./main.js').make(1)", '{ user_id: 1 }') });
  expect((await ask('resume')).message).toContain('It changed the check itself, in print.js');
  await ask('resume', '--reject');

  project.write({ 'b/main.js': service('user_id'), 'b/main.test.js': ownTest('user_id') });
  expect(await ask('resume')).toMatchObject({
    outcome: 'resolved',
    outputs: { files: ['b/main.js', 'b/main.test.js'] },
  });
});
