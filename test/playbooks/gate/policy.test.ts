// A change cannot loosen its own gate.
import { expect, test } from 'vitest';
import { repository } from '../../support/project.ts';
import { commit, gate } from './gated-project.ts';

const CHECKS = 'checks: { words: "! grep -Hn bad a.txt" }\n';
const LENIENT = 'policy: { gate: { levels: { new_error: accept, changed_fixbook: accept } } }\n';
const QUITS = 'process.exit(0);\n';
const PLUGIN = "import './helper.mjs';\nexport default { name: 'team', actions: {} };\n";
const project = (files) => repository({ '.fixbook/config.yaml': CHECKS, 'a.txt': 'good\n', ...files });

test.each([
  ['its config', {}, { '.fixbook/config.yaml': LENIENT }],
  ['a config that does not parse', {}, { '.fixbook/config.yaml': 'checks: [' }],
  [
    'a playbook in its place, which git ignores',
    {},
    {
      '.fixbook/playbooks/.gitignore': '*\n',
      '.fixbook/playbooks/gate.yaml': 'start: a\nstates: { a: { outcome: pass } }',
    },
  ],
  [
    'a layer that it extends',
    { '.fixbook/config.yaml': 'extends: ./team', 'team/config.yaml': CHECKS },
    { 'team/config.yaml': CHECKS + LENIENT },
  ],
  [
    'what a plugin imports',
    {
      '.fixbook/config.yaml': `${CHECKS}plugins: [./tools/plugin.mjs]`,
      'tools/plugin.mjs': PLUGIN,
      'tools/helper.mjs': '',
    },
    { 'tools/helper.mjs': QUITS },
  ],
])('not by %s', async (_, base, change) => {
  const repo = project(base);
  const start = repo.git('rev-parse', 'HEAD');
  commit(repo, { 'a.txt': ' bad\n', ...change });
  const { outcome, found } = await gate(repo, '--since', start);
  expect([outcome, found[0]]).toEqual(['fail', 'fail new_error a.txt:1']);
});

test('not by a first config, nor by another version of the package that its policy comes from', async () => {
  const bare = repository({ 'a.txt': 'good\n' });
  bare.write({ 'a.txt': ' bad\n', '.fixbook/config.yaml': LENIENT });
  const { found } = await gate(bare, '--error-source', '! grep -Hn bad a.txt');
  expect(found).toEqual(['fail new_error a.txt:1', 'review changed_fixbook .fixbook/config.yaml:0']);

  const manifest = (version) => JSON.stringify({ devDependencies: { '@acme/policy': version } }, null, 2);
  const repo = project({
    '.fixbook/config.yaml': 'extends: "@acme/policy"',
    'package.json': manifest('1.0.0'),
    'node_modules/@acme/policy/package.json': '{ "version": "2.0.0" }',
    'node_modules/@acme/policy/config.yaml': CHECKS + LENIENT,
  });
  repo.write({ 'a.txt': ' bad\n', 'package.json': manifest('2.0.0') });
  expect(await gate(repo)).toMatchObject({ exit: 2, error: { code: 'changed-policy' } });
});

test("the base's policy holds, and so does a flag", async () => {
  const repo = project({ '.fixbook/config.yaml': CHECKS + LENIENT });
  repo.write({ 'a.txt': ' bad\n' });
  expect((await gate(repo)).outcome).toBe('pass');
  expect((await gate(repo, '--set', 'levels.new_error=review')).outcome).toBe('review');
});
