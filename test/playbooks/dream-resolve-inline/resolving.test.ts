import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fixbook } from '../../support/cli.ts';
import { commitAll, moveOut, recordIn, shop } from './shop.ts';

const CONTRACT = 'contracts/api/orders.md';
const run = (project, ...args) => fixbook(project, ['run', 'dream-resolve-inline', ...args, '--json']);
/** The example's agent, with `first` run before each of its edits. It counts them outside the work tree. */
const agentThat = (project, first) =>
  project
    .read('agent.js')
    .replace(
      "'apply-resolution': () => {",
      (start) => `${start}\nfs.appendFileSync('${project.path('.git/turns')}', '.');\n${first}\n`,
    )
    .replace(/^/, "import * as fs from 'node:fs';\n");

test('a failing eval is resolved by REVERT, with the commit that caused it on record and uncommitted work kept', async () => {
  const project = shop();
  const billing = project.read('services/billing/server.js');
  project.write({ 'services/billing/server.js': billing.replace('userId', 'user_id') });
  commitAll(project).write({ 'services/billing/server.js': billing });
  commitAll(project, 'Use camel case').write({ 'notes.txt': 'mine', 'brain/draft.md': 'mine too' });
  project.git('add', 'brain/draft.md');

  const { json, exit } = await run(project, 'conflict.yaml');
  expect([exit, json.outcome, json.outputs.decision_id]).toEqual([0, 'resolved', 'D002']);
  expect(json.message.match(/^\[x\] /gm)).toHaveLength(9);
  const { resolution, analysis, brain_record } = recordIn(project.git('show', 'HEAD~:brain/decisions/D002.md'));
  expect(analysis.counterfactuals.map(({ blast_radius }) => blast_radius)).toEqual([1, 2, 3, 3]);
  expect(resolution.evidence.map(({ finding }) => finding)).toEqual(
    expect.arrayContaining([
      '"Use camel case" last changed userId in services/billing.',
      expect.stringContaining('FAIL billing'),
    ]),
  );
  expect(brain_record.related_decisions).toEqual(['D001']);
  expect(parse(project.read('brain/prds/checkout-42/contract-status.yaml')).services.billing.status).toBe('resolved');
  expect(project.git('status', '--short')).toBe('A  brain/draft.md\n M services/billing/server.js\n?? notes.txt');
});

test("the policy says where the brain is and where its records go, and the old folder's are still counted", async () => {
  const project = shop();
  renameSync(project.path('brain'), project.path('memory'));
  const layout = ['--set', 'brain.places=[memory]', '--set', 'brain.decisions=[adr, decisions]'];

  const { json } = await run(commitAll(project), 'conflict.yaml', ...layout);
  expect([json.outcome, json.outputs.decision_id]).toEqual(['resolved', 'D002']);
  expect(recordIn(project.read('memory/adr/D002.md')).brain_record.related_decisions).toEqual(['D001']);
});

test('ADAPT pauses with the diff of the contract, and after approval changes a service in another repository', async () => {
  const project = shop();
  project.write({
    '.fixbook/config.yaml': `agent: { use: command, command: [node, ${project.path('agent.js')}] }`,
    '.gitignore': 'services/shipping\n',
    // Started in each repository in turn, it edits what is in that one.
    'agent.js': agentThat(
      project,
      `delete edits[process.cwd().endsWith('shipping') ? 'orders' : 'shipping']; process.chdir('${project.root}');`,
    ),
  });
  commitAll({ git: (...args) => project.git('-C', 'services/shipping', ...args) });
  commitAll(project);

  const paused = await run(project, 'conflict-adapt.yaml');
  expect(paused.exit).toBe(3);
  expect(paused.json.message).toContain('-  "user_id": "integer",\n+  "userId": "string",');
  expect(project.git('status', '--short') + project.git('log', '--format=%s')).toBe('Start');

  const { json } = await fixbook(project, ['resume', 'last', '--approve', '--json']);
  expect(json).toMatchObject({
    outcome: 'resolved',
    outputs: { strategy: 'ADAPT', files: ['services/orders/server.js', 'services/shipping/server.js'] },
  });
  expect(project.git('show', '--name-only', '--format=', 'HEAD~')).toBe(`brain/${CONTRACT}\nbrain/decisions/D002.md`);
});

test('an agent that keeps editing a brain elsewhere ends in BLOCKED, with code and contract as they were', async () => {
  const project = shop();
  const brain = moveOut(project, 'brain');
  project.write({ 'agent.js': agentThat(project, `fs.appendFileSync('${brain.path(CONTRACT)}', 'Anything goes.');`) });
  commitAll(project);
  brain.write({ 'draft.md': 'mine' });
  const before = project.contents();

  const { json, exit } = await run(project, 'conflict.yaml', '--brain', brain.root, '--set', 'max_attempts=1');
  expect([exit, json.outputs.superseded]).toEqual([1, ['D002', 'D004']]);
  expect(json.message).toMatch(/^BLOCKED — .*It changed contracts\/api\/orders\.md in the brain/);
  expect(project.contents()).toEqual(before);
  expect(brain.read(CONTRACT)).not.toContain('Anything goes.');
  expect(brain.read('decisions/D005.md')).toContain('supersedes: D004');
  expect(brain.git('show', 'HEAD', '--', json.outputs.blocker)).toContain(json.message);
  expect(brain.git('status', '--short')).toBe('?? draft.md');
});

test('a revert that breaks a third service is withdrawn, the wider analysis proposes ADAPT, and a rejection blocks', async () => {
  const project = shop();
  project.write({
    'conflict.yaml': project.read('conflict.yaml').replace(/ {4}observed: .*\n$/, ''),
    'eval.js': `import { readFileSync } from 'node:fs';
      const reverted = readFileSync('services/billing/server.js', 'utf8').includes('user_id');
      console.log(reverted ? 'ok billing\\nFAIL shipping' : 'FAIL billing\\nok shipping');
      process.exitCode = 1;`,
  });
  const before = commitAll(project).read('services/billing/server.js');

  const paused = await run(project, 'conflict.yaml');
  expect(paused.json.message).toContain('Strategy: ADAPT. billing, shipping rely on the new format');
  const { json } = await fixbook(project, ['resume', 'last', '--reject', '--json']);
  expect(json).toMatchObject({ outcome: 'blocked', outputs: { superseded: ['D002'], edge_cases: ['third_service'] } });
  expect(project.read('services/billing/server.js')).toBe(before);
  expect(project.git('diff', 'HEAD~3', '--name-only', '--', 'brain/contracts')).toBe('');
});

test('an edit that needs review is put to a person only once the eval has passed with it', async () => {
  const project = shop();
  const doubtful = "fs.writeFileSync('services/billing/globals.d.ts', 'declare const region: string;');";
  project.write({ 'agent.js': agentThat(project, doubtful) });

  const paused = await run(commitAll(project), 'conflict.yaml', '--set', 'inspected-edit.on_review=ask');
  expect(paused.json.message).toMatch(/It added an ambient declaration.* With it, the eval passes\./);
  expect((await fixbook(project, ['resume', 'last', '--approve', '--json'])).json.outcome).toBe('resolved');
});
