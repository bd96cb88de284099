import { expect } from 'vitest';
import { needsIsolated } from '../../support/isolated.js';
import { realStep, toolNames, writes } from './real-step.js';
import { verdictSchema } from './scripted-step.js';

const test = needsIsolated('codex');
const strictSchema = { ...verdictSchema, properties: { verdict: { type: 'string', enum: ['yes', 'no'] } } };

test('an edit gives its summary, reply and tool calls, and no cost', async () => {
  const step = await realStep('codex', [
    { tool: 'exec_command', input: { cmd: 'cat a.txt' } },
    writes.codex('new.txt'),
    { text: '{"verdict": "yes", "summary": "Added a file."}' },
  ]);
  expect(await step.go('edit', { reply_schema: strictSchema })).toEqual({
    ok: true,
    failure: null,
    detail: '',
    summary: 'Added a file.',
    reply: { verdict: 'yes' },
    files_changed: ['new.txt'],
    tool_calls: [
      { tool: 'shell', path: '', operation: expect.stringMatching(/^execute /) },
      { tool: 'apply_patch', path: 'new.txt', operation: 'edit' },
    ],
    cost_usd: null,
  });
  expect(step.requests()[0].text.format).toMatchObject({ strict: true, schema: { required: ['verdict', 'summary'] } });
});

test('a schema with an optional field is not strict, and goes in the prompt', async () => {
  const step = await realStep('codex', [{ text: '{}' }]);
  expect(await step.go('ask', { reply_schema: { ...strictSchema, required: [] } })).toMatchObject({ ok: true });
  const [{ text, input }] = step.requests();
  expect([text?.format, JSON.stringify(input.at(-1))]).toEqual([undefined, expect.stringContaining('verdict')]);
});

test('a refused edit is told', async () => {
  const step = await realStep('codex', [writes.codex('.git/x'), { text: 'All done.' }]);
  const detail = 'The agent was not allowed to use: apply_patch .git/x.';
  expect(await step.go('edit')).toMatchObject({ ok: true, detail, files_changed: [] });
});

test.for([true, false])('it gets the model of the tier, and web search when web is %j', async (web) => {
  const step = await realStep('codex', [{ text: 'Done.' }], { models: { standard: 'gpt-5.5' } });
  await step.go('ask', { web });
  const [request] = step.requests();
  expect([request.model, toolNames(request).includes('web_search')]).toEqual(['gpt-5.5', web]);
});
