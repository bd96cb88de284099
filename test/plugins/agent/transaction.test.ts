import { expect, test } from 'vitest';
import { FAMILY_SIZE, hangingFamily, pidsIn } from '../../engine/process/watching.js';
import { isAlive } from '../../support/scripted-agent.js';
import { needsLinux } from '../../support/tools.js';
import { scriptedStep } from './scripted-step.js';

const EDIT = 'echo agent >> a.txt; echo new > new.txt; rm untracked.txt';
const EDITED = ['a.txt', 'new.txt', 'untracked.txt'];
const HANG = `cd "$OUT"; ${hangingFamily('pids')}`;
const withSetsid = needsLinux('setsid and /proc');

withSetsid("a hanging agent's descendants are dead after the time-out", async () => {
  const step = scriptedStep(`${EDIT}; ${HANG}`, { timeout: '1h' });
  const result = await step.go('edit', { timeout: '1.5s' });
  expect(result).toMatchObject({
    failure: 'timeout',
    detail: 'The agent was stopped after 1.5s.',
    files_changed: EDITED,
  });
  expect((await pidsIn(step.out, 'pids', FAMILY_SIZE)).filter(isAlive)).toEqual([]);
});

withSetsid('Ctrl-C restores the files once the agent is dead, so its last write is undone too', async () => {
  const step = scriptedStep(`${EDIT}; top=$PWD; trap 'sleep 0.2; echo late > "$top/late.txt"; exit' TERM; ${HANG}`);
  const control = new AbortController();
  const ended = step.go('edit', {}, { signal: control.signal }).catch((error) => error);
  const pids = await pidsIn(step.out, 'pids', FAMILY_SIZE);
  expect(step.spent.agent_calls).toBe(1);
  control.abort();
  expect(await ended).toMatchObject({ name: 'Pause', reason: 'interrupted' });
  expect(pids.filter(isAlive)).toEqual([]);
  expect([step.project.contents(), step.spent.agent_calls]).toEqual([step.before, 1]);
});

test('an unavailable agent pauses at no cost, and the next go keeps what the user did meanwhile', async () => {
  const step = scriptedStep(`if [ $N = 1 ]; then ${EDIT}; echo 'Logged out' >&2; exit 75; fi; echo b > b.txt`);
  const pause = { reason: 'agent-unavailable', message: expect.stringMatching(/Logged out.*fixbook resume test/s) };
  await expect(step.go('edit')).rejects.toMatchObject(pause);
  expect([step.project.contents(), step.spent.agent_calls]).toEqual([step.before, 0]);

  step.project.write({ 'a.txt': 'meanwhile\n' });
  expect(await step.go('edit', {}, { resumedAfter: 'pause' })).toMatchObject({ ok: true, files_changed: ['b.txt'] });
  expect(step.project.read('a.txt')).toBe('meanwhile\n');
});

test('an attempt whose result a crash lost is restored and made again, and the user is told', async () => {
  const step = scriptedStep(EDIT);
  await step.go('edit');
  expect(await step.go('edit', {}, { resumedAfter: 'crash' })).toMatchObject({ ok: true, files_changed: EDITED });
  expect(step.project.read('a.txt')).toBe('uncommitted\nagent\n');
  expect(step.notices).toHaveLength(1);
});

test.each([
  ['edits', EDIT, EDITED],
  ['edits and fails', `${EDIT}; exit 1`, EDITED],
  ['commits', 'git commit --quiet --all --message Mine', []],
  ['branches', 'git switch --quiet --create other', []],
  ['stages', 'git add --all', []],
])('an agent that %s when it is only asked has that undone', async (_, script, files_changed) => {
  const step = scriptedStep(script);
  const state = () => [
    step.project.contents(),
    step.project.git('status', '--short', '--branch'),
    step.project.git('log'),
  ];
  const before = state();
  expect(await step.go('ask')).toMatchObject({ ok: false, failure: 'edited', files_changed });
  expect(state()).toEqual(before);
});
