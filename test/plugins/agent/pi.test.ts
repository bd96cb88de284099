import { expect } from 'vitest';
import { needsIsolated } from '../../support/isolated.js';
import { realStep, writes } from './real-step.js';
import { verdictSchema } from './scripted-step.js';

const test = needsIsolated('pi');

test('an edit gives its summary, tool calls and cost, and a malformed reply is asked for again', async () => {
  const step = await realStep('pi', [
    { text: 'Looking.', tool: 'read', input: { path: './a.txt' } },
    writes.pi('new.txt'),
    { text: 'Added a file.\n{"verdict": "maybe"}' },
    { text: '```json\n{\n  "verdict": "yes"\n}\n```' },
  ]);
  expect(await step.go('edit', { reply_schema: verdictSchema })).toEqual({
    ok: true,
    failure: null,
    detail: '',
    summary: 'Added a file.',
    reply: { verdict: 'yes' },
    files_changed: ['new.txt'],
    tool_calls: [
      { tool: 'read', path: 'a.txt', operation: 'read' },
      { tool: 'write', path: 'new.txt', operation: 'edit' },
    ],
    // Four requests, each of 1,000 tokens at $3 a million and 100 at $15.
    cost_usd: expect.closeTo(0.018, 6),
  });
  expect(JSON.stringify(step.requests()[0].messages)).toContain('verdict');
});

test('a model with no prices has no cost', async () => {
  const step = await realStep('pi', [{ text: 'Done.' }], { models: { strong: 'scripted/unpriced' } });
  expect(await step.go('ask', { tier: 'strong' })).toMatchObject({ ok: true, cost_usd: null });
  expect(step.requests()[0].model).toBe('unpriced');
});
