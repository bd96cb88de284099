import { expect, test } from 'vitest';
import { scriptedStep, verdictSchema } from './scripted-step.js';

const resumed = { resumedAfter: 'pause' };

test.each([{}, { use: 'manual' }])('with the config %j, a person is given the prompt and edits', async (settings) => {
  const step = scriptedStep(null, settings);
  await expect(step.go('edit', { task: 'fix' })).rejects.toMatchObject({
    reason: 'manual',
    message: expect.stringMatching(/Fix it\..*fixbook resume test$/s),
    details: { mode: 'edit', task: 'fix', prompt: 'Fix it.', reply_schema: null },
    expectsEdits: true,
  });
  step.project.write({ 'a.txt': 'by hand\n' });
  expect(await step.go('edit', {}, resumed)).toMatchObject({ ok: true, files_changed: ['a.txt'] });
  expect(step.spent.agent_calls).toBe(0);
});

test("a crash, or a missing or malformed reply, pauses again and keeps the person's edits", async () => {
  const step = scriptedStep(null);
  const go = (more) => step.go('edit', { reply_schema: verdictSchema }, more);
  await expect(go()).rejects.toThrow(/fixbook resume test --reply/);
  step.project.write({ 'a.txt': 'by hand\n' });
  await expect(go({ resumedAfter: 'crash' })).rejects.toMatchObject({ reason: 'manual' });
  await expect(go(resumed)).rejects.toThrow(/there is no reply/);
  await expect(go({ ...resumed, reply: 'yes' })).rejects.toThrow(/must be a JSON object, not text/);
  await expect(go({ ...resumed, reply: { verdict: 'perhaps' } })).rejects.toThrow(/reply\.verdict .*\["yes","no"\]/);
  const result = await go({ ...resumed, reply: { verdict: 'yes', summary: 'Done' } });
  expect(result).toMatchObject({ ok: true, summary: 'Done', reply: { verdict: 'yes' }, files_changed: ['a.txt'] });
  expect(step.project.read('a.txt')).toBe('by hand\n');
});

test('a step that paused for another reason still shows its prompt first', async () => {
  await expect(scriptedStep(null).go('edit', {}, resumed)).rejects.toMatchObject({ reason: 'manual' });
});

test("a person's edits during a question are reported, and kept", async () => {
  const step = scriptedStep(null);
  await expect(step.go('ask')).rejects.toMatchObject({ reason: 'manual', expectsEdits: false });
  step.project.write({ 'a.txt': 'by hand\n' });
  expect(await step.go('ask', {}, resumed)).toMatchObject({ failure: 'edited', files_changed: ['a.txt'] });
  expect(step.project.read('a.txt')).toBe('by hand\n');
});
