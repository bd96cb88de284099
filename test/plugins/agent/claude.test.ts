import { expect } from 'vitest';
import { needsIsolated } from '../../support/isolated.js';
import { realStep, runs, toolNames, writes } from './real-step.js';
import { verdictSchema } from './scripted-step.js';

const test = needsIsolated('claude');
const reply = (input) => ({ tool: 'StructuredOutput', input });

test('an edit gives its summary, reply, tool calls and cost', async () => {
  const step = await realStep('claude', [
    { text: 'Looking.', tool: 'Read', input: { file_path: 'a.txt' } },
    { tool: 'Edit', input: { file_path: 'a.txt', old_string: 'uncommitted', new_string: 'fixed' } },
    reply({ verdict: 'yes', summary: 'Fixed a.txt.' }),
  ]);
  const result = await step.go('edit', { tier: 'strong', reply_schema: verdictSchema });
  expect(result).toEqual({
    ok: true,
    failure: null,
    detail: '',
    summary: 'Fixed a.txt.',
    reply: { verdict: 'yes' },
    files_changed: ['a.txt'],
    tool_calls: [
      { tool: 'Read', path: 'a.txt', operation: 'read' },
      { tool: 'Edit', path: 'a.txt', operation: 'edit' },
    ],
    cost_usd: step.spent.usd,
  });
  expect(result.cost_usd).toBeGreaterThan(0);
  expect([step.project.read('a.txt'), step.requests()[0].model]).toEqual(['fixed\n', expect.stringContaining('opus')]);
});

test('a reply that never meets the schema is asked for again, read-only', async () => {
  const step = await realStep('claude', [
    ...Array(5).fill(reply({ verdict: 1 })),
    reply({ verdict: 'no', summary: 'No.' }),
  ]);
  expect(await step.go('edit', { reply_schema: verdictSchema })).toMatchObject({ ok: true, reply: { verdict: 'no' } });
  expect(step.spent.agent_calls).toBe(2);
  const tools = toolNames(step.requests().at(-1)).filter((name) => name !== 'DeferredToolPlaceholder');
  expect(tools.sort()).toEqual(['Glob', 'Grep', 'Read', 'StructuredOutput']);
});

test('a schema that the API would refuse goes in the prompt', async () => {
  const step = await realStep('claude', [{ text: '{"b": 1}' }]);
  const reply_schema = { type: 'object', anyOf: [{ required: ['a'] }, { required: ['b'] }] };
  expect(await step.go('ask', { reply_schema })).toMatchObject({ ok: true, reply: { b: 1 } });
  const [request] = step.requests();
  expect(toolNames(request)).not.toContain('StructuredOutput');
  expect(JSON.stringify(request.messages)).toContain('anyOf');
});

test('a refused edit and a refused command are told, and agent.args can allow a command', async () => {
  const node = (flag) => ({ tool: 'Bash', input: { command: `node ${flag} "fs.writeFileSync('ran${flag}', '')"` } });
  const turns = [writes.claude('.git/x'), node('-e'), node('-p'), { text: 'All done.' }];
  const step = await realStep('claude', turns, { args: ['--allowedTools', 'Bash(node -p:*)'] });
  const detail = 'The agent was not allowed to use: Write .git/x, Bash.';
  const result = await step.go('edit');
  expect(result).toMatchObject({ ok: true, detail, summary: `All done.\n\n${detail}`, files_changed: ['ran-p'] });
  const [, first, second] = result.tool_calls.map(({ operation }) => operation);
  expect([first, second === first]).toEqual([expect.stringMatching(/^execute \w{6}$/), false]);
});

test('an edit runs file commands in the project unasked, even on an ignored file', async () => {
  const commands = ['mkdir d', 'cp a.txt d/b', 'touch e', 'sed -i s/un// a.txt', 'rm .env', 'git log'];
  const step = await realStep('claude', [...commands.map(runs.claude), { text: 'Done.' }]);
  step.project.write({ '.gitignore': '.env\n', '.env': 'mine\n' });
  expect(await step.go('edit')).toMatchObject({ ok: true, detail: '', files_changed: ['a.txt', 'd/b', 'e'] });
  expect(step.project.exists('.env')).toBe(false);
});

test("it may read the run's files from a folder that does not hold them", async () => {
  const file_path = '../.git/fixbook/runs/test/errors.txt';
  const step = await realStep('claude', [{ tool: 'Read', input: { file_path } }, { text: 'Read it.' }]);
  step.project.write({ 'package/b.txt': '', '.git/fixbook/runs/test/errors.txt': 'the other errors' });
  const place = { root: step.project.path('package'), runDirectory: step.project.path('.git/fixbook/runs/test') };
  expect(await step.go('ask', {}, place)).toMatchObject({ ok: true, detail: '' });
  expect(JSON.stringify(step.requests().at(-1).messages)).toContain('the other errors');
});

test.for([
  ['edit', true, undefined, true],
  ['ask', true, undefined, true],
  ['edit', false, undefined, false],
  ['ask', true, false, false],
])('in %s, with web %j and agent.web_search %j, it has web search: %j', async ([mode, web, web_search, has]) => {
  const step = await realStep('claude', [{ text: 'Done.' }], { web_search, env: { ENABLE_TOOL_SEARCH: 'false' } });
  await step.go(mode, { web });
  expect(toolNames(step.requests()[0]).includes('WebSearch')).toBe(has);
});

test('one 429 is waited out', async () => {
  const step = await realStep('claude', [{ status: 429 }, { text: 'Mended the 429 rate limit handler.' }]);
  expect(await step.go('edit')).toMatchObject({ ok: true, summary: 'Mended the 429 rate limit handler.' });
});
