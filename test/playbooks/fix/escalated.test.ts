import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startFixbook } from '../../support/cli.ts';
import * as h from './harnessed.ts';

const UNDIAGNOSED = { policy: { 'attempt-fix': { diagnose: false } } };
const forgetRuns = (project) => rmSync(project.path('.git/fixbook'), { recursive: true });

test('an escalated fix is taken up from the files alone, from another branch, and its old records stay out of the commit', async () => {
  const project = h.harnessed([h.WRONG, h.WRONG, h.RIGHT], { config: UNDIAGNOSED });
  const { json } = await project.fix('feature-001', h.BUG, '--max-attempts', '2', '--verify', 'node --test test/*.js');
  expect(json).toMatchObject({
    outcome: 'escalated',
    exit: 1,
    outputs: { recurring: [expect.stringContaining('after a minute')] },
  });
  h.expectAlignedBox(json.message);
  h.expectRecord('loop', project.json(h.STATE));
  expect(project.json(h.STATE)).toMatchObject({ status: 'escalated', attempt: 2, escalationRequested: true });
  expect(project.json(h.ACTIVE).fixes).toMatchObject([{ status: 'escalated', attempts: 2 }]);
  expect(project.read('src/token.js')).toBe(h.example['src/token.js']);

  forgetRuns(project);
  project.git('switch', 'main');
  const again = (await project.fix(h.ID)).json;
  expect(again).toMatchObject({ outcome: 'verified', outputs: { attempts: 3, branch: json.outputs.branch } });
  expect(project.git('branch', '--show-current')).toBe(json.outputs.branch);
  expect(project.agent.edits()[2].prompt).toMatch(/Attempt 2: [\s\S]*node --test test\/\*\.js/);
  expect(project.committed()).toEqual([h.SUCCESSES, 'src/token.js']);
  expect(again.message).toContain(`before this run: ${h.ACTIVE}`);
  expect(project.json(h.STATE)).not.toHaveProperty('escalationReason');
  expect(project.json(h.STATE).history.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
});

test("a killed run is taken up without its journal, and the agent may not write the harness's files", async () => {
  const project = h.harnessed([{ write: { ...h.RIGHT.write, [h.STATE]: '{}' } }, { hang: true }, h.RIGHT]);
  const run = startFixbook(project, ['run', 'fix', 'feature-001', h.BUG]);
  const pids = await project.agent.hanging();
  run.child.kill('SIGKILL');
  await run.done;
  for (const pid of pids) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // The run's own watcher got there first.
    }
  }
  rmSync(project.path('.git/fixbook/runs'), { recursive: true, maxRetries: 5 });

  expect((await project.fix(h.ID)).json).toMatchObject({ outcome: 'verified', outputs: { attempts: 2 } });
  expect(project.json(h.ACTIVE).fixes).toHaveLength(1);
  expect(project.json(h.FAILURES).entries.slice(1)).toMatchObject([{ tags: ['rejected', 'touched_protected'] }]);
});

test('changing nothing fails though every command passes, and a broken build is recorded and shown', async () => {
  const project = h.harnessed([{}], { feature: { verification: { tests: 'node --version' } } });
  expect((await project.fix('feature-001', h.BUG, '--max-attempts', '1')).json.outcome).toBe('escalated');

  const broken = h.harnessed([{}], { feature: h.WITH_BUILD, files: { 'src/token.js': 'export function (' } });
  await broken.fix('feature-001', h.BUG, '--max-attempts', '1');
  expect(broken.json(h.STATE).healthCheck).toEqual({
    build: 'failed',
    errors: [expect.stringMatching(/^build: .*SyntaxError/)],
  });
  expect(broken.agent.edits()[0].prompt).toMatch(/The build was failing[\s\S]*SyntaxError/);
});

test('a pattern that matches no test is no pass', async () => {
  const project = h.harnessed([h.RIGHT], { config: UNDIAGNOSED });
  const { json } = await project.fix('feature-001', h.BUG, '--test-pattern', 'nothing', '--max-attempts', '1');
  expect(json).toMatchObject({ outcome: 'escalated', outputs: { results: { tests: 'not_run' } } });
});

test.each([
  ['an unknown feature', 'feature-002', {}, 'Did you mean "feature-001"?'],
  ['a broken file', 'feature-001', { files: { [h.SUCCESSES]: '{\n  "entries": [,]\n}' } }, `${h.SUCCESSES}:2:15`],
  [
    'no command',
    'feature-001',
    { feature: { verification: ['It works'] }, files: { 'package.json': '{}' } },
    '--verify',
  ],
])('%s exits 2 and changes nothing', async (_, id, setting, message) => {
  const project = h.harnessed([h.RIGHT], setting);
  const { exit, json } = await project.fix(id, h.BUG);
  expect([exit, json.message]).toEqual([2, expect.stringContaining(message)]);
  expect([project.git('status', '--short'), project.git('branch')]).toEqual(['', '* main']);
});
