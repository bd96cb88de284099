import { expect, test } from 'vitest';
import { agentPlugin } from '../../../plugins/agent/index.js';
import { scriptedStep, verdictSchema } from './scripted-step.js';

test('the agent gets the prompt and the request, and its last line is its reply', async () => {
  const step = scriptedStep(
    `cat > "$OUT/prompt"; cp "$FIXBOOK_REQUEST" "$OUT/request"; echo b > b.txt; echo Thinking
     printf '{"summary": "Changed c.txt", "verdict": "yes", "cost_usd": 0.25, "tool_calls": '
     printf '[{"tool": "edit", "path": "%s/b.txt", "operation": "write"}]}\\r\\n\\n' "$PWD"`,
    { models: { strong: 'large' } },
  );
  expect(await step.go('edit', { task: 'fix', tier: 'strong', web: true, reply_schema: verdictSchema })).toEqual({
    ok: true,
    failure: null,
    detail: '',
    summary: 'Changed c.txt',
    reply: { verdict: 'yes' },
    files_changed: ['b.txt'],
    tool_calls: [{ tool: 'edit', path: 'b.txt', operation: 'write' }],
    cost_usd: 0.25,
  });
  expect(step.out.read('prompt')).toBe('Fix it.');
  const request = {
    version: 1,
    mode: 'edit',
    task: 'fix',
    tier: 'strong',
    model: 'large',
    reply_schema: verdictSchema,
    web: true,
  };
  expect(JSON.parse(step.out.read('request'))).toEqual(request);
  expect(step.spent).toEqual({ usd: 0.25, agent_calls: 1 });
});

test('plain output is the summary, bounded, and the prompt need not be read', async () => {
  const result = await scriptedStep('echo First; seq 100000; echo "[1]"').go('ask', { prompt: 'x'.repeat(2_000_000) });
  expect(result).toMatchObject({ ok: true, summary: expect.stringMatching(/^First\n.*\n\[1\]$/s), cost_usd: null });
  expect(result.summary.length).toBeLessThanOrEqual(4000);
  expect(result.reply).toEqual({});
});

test('malformed optional fields are left out', async () => {
  const reply = { summary: 7, cost_usd: -3, tool_calls: [null, 'read', { path: 'a' }, { tool: 'grep', path: 1 }] };
  const step = scriptedStep(`echo Done; echo '${JSON.stringify(reply)}'`);
  const tool_calls = [{ tool: 'grep', path: '', operation: '' }];
  expect(await step.go('edit')).toMatchObject({ ok: true, summary: 'Done', cost_usd: null, tool_calls });
  expect(step.spent.usd).toBe(0);
});

test('a failed edit says why, is paid for, and leaves its files for the playbook', async () => {
  const step = scriptedStep(`echo half > a.txt; echo 'Out of ideas' >&2; echo '{"cost_usd": 1}'; exit 2`);
  const failed = {
    ok: false,
    failure: 'exit',
    detail: 'The agent exited with 2.\nOut of ideas',
    files_changed: ['a.txt'],
  };
  expect(await step.go('edit', { reply_schema: verdictSchema })).toMatchObject(failed);
  expect([step.project.read('a.txt'), step.spent]).toEqual(['half\n', { usd: 1, agent_calls: 1 }]);
});

test.each([[['no-such-agent']], [['./a.txt']], [undefined]])(
  'the command %j is an error in the config',
  async (command) => {
    const step = scriptedStep('', { command });
    const error = { name: 'FixbookError', message: expect.stringContaining('agent.command') };
    await expect(step.go('edit')).rejects.toMatchObject(error);
    expect(step.spent.agent_calls).toBe(0);
  },
);

test('a malformed reply is asked for once more, and the edit is not made twice', async () => {
  const step = scriptedStep(`cat - "$FIXBOOK_REQUEST" > "$OUT/call$N"; echo edit >> a.txt
    if [ $N = 1 ]; then verdict=maybe; else verdict=no; fi
    printf '{"verdict": "%s", "cost_usd": 1}' $verdict`);
  const result = await step.go('edit', { reply_schema: verdictSchema });
  expect(result).toMatchObject({ ok: true, reply: { verdict: 'no' }, files_changed: ['a.txt'], cost_usd: 2 });
  expect(step.out.read('call2')).toMatch(/reply\.verdict must be.*Fix it\..*maybe.*"mode":"ask"/s);
  expect([step.project.read('a.txt'), step.spent]).toEqual(['uncommitted\nedit\n', { usd: 2, agent_calls: 2 }]);
});

test('a second malformed reply is a failure', async () => {
  const step = scriptedStep(`echo '{"verdict": 1}'`);
  const result = await step.go('ask', { reply_schema: verdictSchema });
  expect(result).toMatchObject({ ok: false, failure: 'bad_reply', detail: expect.stringContaining('reply.verdict') });
  expect([result.reply, step.spent.agent_calls]).toEqual([{}, 2]);
});

test('without ask_again, the first malformed reply is the failure', async () => {
  const step = scriptedStep(`echo '{"verdict": 1}'`);
  const result = await step.go('ask', { reply_schema: verdictSchema, ask_again: false });
  expect(result).toMatchObject({ ok: false, failure: 'bad_reply', detail: expect.stringContaining('reply.verdict') });
  expect(step.spent.agent_calls).toBe(1);
});

test('a broken reply_schema is refused before any call', async () => {
  const step = scriptedStep('');
  await expect(step.go('ask', { reply_schema: { type: 'objekt' } })).rejects.toMatchObject({
    code: 'bad-reply-schema',
  });
  expect(step.out.read('calls')).toBe('');
});

test("a dry run's reply has the fields of the schema", () => {
  const properties = {
    ...verdictSchema.properties,
    why: { type: 'string' },
    files: { type: 'array' },
    n: { default: 3 },
  };
  const { reply } = agentPlugin.actions.ask.standIn({ reply_schema: { properties } });
  expect(reply).toEqual({ verdict: 'yes', why: '', files: [], n: 3 });
});
