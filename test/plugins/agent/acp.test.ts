import { expect, test } from 'vitest';
import { needsIsolated } from '../../support/isolated.js';
import { checkout } from '../../support/project.js';
import { needs } from '../../support/tools.js';
import { realStep, writes } from './real-step.js';
import { scriptedStep } from './scripted-step.js';

needsIsolated('gemini')('Gemini CLI edits with the model of the tier, and is refused a command', async () => {
  const turns = [
    { text: 'Looking.', tool: 'read_file', input: { file_path: 'a.txt' } },
    writes.gemini('new.txt'),
    { tool: 'run_shell_command', input: { command: 'touch ran' } },
    { text: 'Added a file.' },
  ];
  const step = await realStep('gemini', turns, { models: { standard: 'gemini-2.5-pro' } });
  const detail = 'The agent was not allowed to use: execute.';
  expect(await step.go('edit')).toEqual({
    ok: true,
    failure: null,
    detail,
    summary: `Added a file.\n\n${detail}`,
    reply: {},
    files_changed: ['new.txt'],
    tool_calls: [
      { tool: 'read', path: 'a.txt', operation: 'read' },
      { tool: 'edit', path: 'new.txt', operation: 'edit' },
      { tool: 'execute', path: '', operation: expect.stringMatching(/^execute /) },
    ],
    cost_usd: null,
  });
  expect(step.requests()[0].path).toContain('gemini-2.5-pro');
});

/** An agent on the SDK, for the parts of the protocol that Gemini CLI does not use. `turn` is the body of its prompt. */
function sdkStep(turn, settings = {}) {
  const source = `import * as acp from '${checkout}/node_modules/@agentclientprotocol/sdk/dist/v1/stable/acp.js';
    import { Readable, Writable } from 'node:stream';
    const sessionId = 's';
    const configOptions = [{ id: 'm', name: 'Model', category: 'model', type: 'select', currentValue: 'a', options: [] }];
    let model;
    acp.agent()
      .onRequest('initialize', () => ({ protocolVersion: 1 }))
      .onRequest('session/new', () => ({ sessionId, configOptions }))
      .onRequest('session/set_config_option', ({ params }) => {
        if (params.value !== 'large') throw acp.RequestError.invalidParams();
        model = params.value;
        return { configOptions };
      })
      .onRequest('session/prompt', async ({ client }) => {
        const tell = (update) => client.notify('session/update', { sessionId, update });
        const say = (text) => tell({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
        const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, optionId: kind, name: kind }));
        const ask = async (toolCall) =>
          (await client.request('session/request_permission', { sessionId, toolCall, options })).outcome.optionId;
        ${turn};
        return { stopReason: 'end_turn' };
      })
      .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));`;
  return scriptedStep(null, { use: 'acp', command: ['node', '--input-type=module', '-e', source], ...settings });
}

test('chunks and updates are joined, and the model and the cost go by the protocol', async () => {
  const step = sdkStep(
    `await tell({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'Edit', name: 'patch', kind: 'edit' });
     await tell({ sessionUpdate: 'tool_call_update', toolCallId: '1', locations: [{ path: process.cwd() + '/a.txt' }] });
     for (const amount of [0.25, 0.5]) await tell({ sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } });
     for (const text of ['I am', ' ', model]) await say(text)`,
    { models: { standard: 'large' } },
  );
  const tool_calls = [{ tool: 'patch', path: 'a.txt', operation: 'edit' }];
  expect(await step.go('edit')).toMatchObject({ ok: true, summary: 'I am large', tool_calls, cost_usd: 0.5 });
});

test.each([
  ['edit', false, 'allow_once reject_once reject_once reject_once'],
  ['ask', true, 'reject_once reject_once reject_once allow_once'],
])('in %s with web %j, leave to edit, to edit .git or outside, and to fetch is: %s', async (mode, web, answers) => {
  const step = sdkStep(`const answers = [];
    for (const path of ['a.txt', '.git/config', '../other']) {
      await tell({ sessionUpdate: 'tool_call', toolCallId: path, title: 'Edit', kind: 'edit', locations: [{ path }] });
      answers.push(await ask({ toolCallId: path }));
    }
    await say([...answers, await ask({ toolCallId: 'web', kind: 'fetch' })].join(' '))`);
  expect((await step.go(mode, { web })).summary.split('\n')[0]).toBe(answers);
});

test('leave to change files is refused unless every file is named, and is in the project', async () => {
  const step = sdkStep(`const diff = { type: 'diff', path: 'a.txt', newText: '' };
    await tell({ sessionUpdate: 'tool_call', toolCallId: 'both', title: 'Edit', kind: 'edit', locations: [{ path: '../b' }] });
    const answers = [];
    for (const call of [
      { toolCallId: '1', kind: 'edit', rawInput: { path: 'a.txt' } },
      { toolCallId: '2', kind: 'delete', locations: [] },
      { toolCallId: '3', kind: 'move', locations: [{ path: '' }] },
      { toolCallId: 'both', content: [diff] },
      { toolCallId: '4', kind: 'edit', content: [diff] },
    ]) answers.push(await ask(call));
    await say(answers.join(' '))`);
  expect((await step.go('edit')).summary).toBe(
    `${'reject_once '.repeat(4)}allow_once\n\nThe agent was not allowed to use: edit, delete, move, edit ../b.`,
  );
});

needs('bwrap')('in the sandbox it cannot write a protected file: with leave, without, or through fixbook', async () => {
  const turn = `const path = process.cwd() + '/a.txt';
    const fs = await import('node:fs/promises');
    await fs.writeFile('new.txt', 'new');
    await say([
      await ask({ toolCallId: '1', kind: 'edit', locations: [{ path }] }),
      await fs.writeFile(path, 'agent').catch(({ code }) => code),
      await client.request('fs/write_text_file', { sessionId, path, content: 'agent' }).catch(({ code }) => code),
    ].join(' '))`;
  const result = await sdkStep(turn, { sandbox: true }).go('edit', { protected_paths: ['a.txt'] });
  expect([result.summary.split('\n')[0], result.files_changed]).toEqual(['reject_once EROFS -32601', ['new.txt']]);
});

test.each([
  ['refuses', `return { stopReason: 'refusal' }`, 'exit', /ended with "refusal"/],
  ['crashes', `console.error('Out of memory'); process.exit(3)`, 'exit', /exited with 3\.\nOut of memory/],
  ['hangs', 'await new Promise(() => {})', 'timeout', /stopped after/],
])('an agent that %s has failed', async (_, turn, failure, detail) => {
  const result = await sdkStep(turn).go('edit', { timeout: failure === 'timeout' ? '2s' : '1m' });
  expect(result).toMatchObject({ failure, detail: expect.stringMatching(detail) });
});

test('a model that the agent does not offer is an error in the config', async () => {
  const step = sdkStep('', { models: { standard: 'none' } });
  await expect(step.go('edit')).rejects.toMatchObject({
    code: 'bad-config',
    message: expect.stringContaining('"none"'),
  });
});

test('a program that does not speak the protocol has failed', async () => {
  const step = scriptedStep(null, { use: 'acp', command: ['echo', 'Hello'] });
  expect(await step.go('edit')).toMatchObject({
    failure: 'exit',
    detail: expect.stringContaining('before it finished'),
  });
});
