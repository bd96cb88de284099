import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkout, folder } from '../../support/project.js';
import { needs } from '../../support/tools.js';
import { onBeads } from './scripted-trackers.js';

async function everyCommand(call) {
  const { id } = await call('create', { title: '-t', type: 'bug', priority: 0, labels: ['a, "b"', 'c'], key: 'k' });
  await call('create', { title: 'é'.repeat(400), labels: ['c', 'd'], key: 'k' });
  await call('claim', { id });
  await call('comment', { id, body: '--not-a-flag' });
  await call('close', { id, reason: '--fixed' });
}

needs('bd')('the real bd accepts every command line that we use', async () => {
  const { call, beads } = onBeads();
  await everyCommand(call);
  const empty = folder();
  const options = { cwd: empty.root, env: { HOME: empty.root, PATH: process.env.PATH }, input: 'x', encoding: 'utf8' };
  const complaint = (args) => spawnSync(join(checkout, '.tools/bin/bd'), args, options).stderr;
  const lines = [...new Map(beads.state().calls.map((args) => [args.join(' ').replace(/=\S*/g, ''), args])).values()];
  expect(new Set(lines.map(([command]) => command))).toEqual(
    new Set(['list', 'show', 'create', 'update', 'comments', 'close']),
  );
  // It looks for its database only once it has accepted the flags.
  expect(complaint(['create', '--set-labels=a'])).toContain('unknown flag');
  for (const args of lines) expect(complaint(args), args.join(' ')).toContain('no beads database found');
});

test('fields reach Beads within its limits, and its JSON may be wrapped and follow warnings', async () => {
  const { call, beads, notices } = onBeads();
  beads.set({ wrapped: true });
  await everyCommand(call);
  const fields = { issue_type: 'bug', priority: 0, labels: ['c', 'd'], status: 'closed', close_reason: '--fixed' };
  expect(beads.state().issues).toMatchObject([{ ...fields, title: `${'é'.repeat(248)}…` }]);
  expect(notices).toEqual([]);
});

test('an issue that Beads refuses is kept locally, and the next one is still filed', async () => {
  const { call, notices } = onBeads();
  expect((await call('create', { title: 'Odd', type: 'odd' })).tracker).toBe('local');
  expect((await call('create', { title: 'Plain' })).tracker).toBe('beads');
  expect(notices).toEqual([expect.stringContaining('refused a change: invalid issue type: odd')]);
});

test('without bd, the issue is kept locally', async () => {
  const { call, notices } = onBeads();
  vi.stubEnv('PATH', folder().root);
  expect((await call('create', { title: 'Kept' })).tracker).toBe('local');
  expect(notices).toEqual([expect.stringContaining('"bd" was not found')]);
});
