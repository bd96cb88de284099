// What the real CLIs cannot be made to do on demand, with a script that prints Claude Code's events in their place.
import { expect, test } from 'vitest';
import { createExec, newMark } from '../../../host/exec.js';
import { folder } from '../../support/project.js';
import { scriptedStep, verdictSchema } from './scripted-step.js';

const print = (event) => `printf '%s\\n' '${JSON.stringify(event)}'`;
const message = (part, more) => print({ type: 'assistant', message: { content: [part] }, ...more });
const say = (text, more) => message({ type: 'text', text }, more);
const FINISH = print({ type: 'result', is_error: false });
const stepOf = (...lines) => scriptedStep(lines.join('\n'), { use: 'claude' });

test.each(['claude', 'codex', 'pi'])('without %s, the error says how to install it', async (use) => {
  const step = scriptedStep(null, { use });
  const run = createExec(step.project.root, newMark());
  // An empty PATH for all but git, so that a copy on this machine cannot be found.
  const PATH = folder().root;
  const exec = (argv, options) => run(argv, argv[0] === 'git' ? options : { ...options, env: { PATH } });
  await expect(step.go('edit', {}, { exec })).rejects.toMatchObject({
    code: 'missing-tool',
    message: `agent.use: "${use}" was not found.`,
    hint: expect.stringContaining('npm install --global @'),
  });
  expect(step.spent.agent_calls).toBe(0);
});

test('noise, an endless line and thousands of events leave a bounded result', async () => {
  const call =
    '{"type":"assistant","message":{"content":[{"type":"tool_use","id":"&","name":"Read","input":{"file_path":"&"}}]}}';
  const endless = 'head -c 40000000 /dev/zero; echo';
  const odd = `echo Starting; echo '[1]'; ${print({ type: 'assistant', message: { content: [null, { type: 'tool_use' }] } })}`;
  const result = await stepOf(odd, endless, `seq 5000 | sed 's/.*/${call}/'`, say('Done é'), FINISH).go('edit');
  expect(result).toMatchObject({ ok: true, summary: 'Done é', cost_usd: null });
  expect([result.tool_calls.length, result.tool_calls.at(-1).path]).toEqual([500, '5000']);
});

test('an exit with 0 in the middle of a turn is a failure', async () => {
  const detail = 'The agent exited before it finished its turn.';
  expect(await stepOf(say('Working on the 401 quota bug')).go('edit')).toMatchObject({ failure: 'exit', detail });
});

test('a time-out is a failure, unless the agent was waiting for its model', async () => {
  const retry = print({ type: 'system', subtype: 'api_retry', error_status: 529, retry_delay_ms: 9000 });
  const input = { timeout: '1.5s' };
  expect(await stepOf(retry, say('Working'), 'sleep 60').go('edit', input)).toMatchObject({ failure: 'timeout' });
  await expect(stepOf(say('Working'), retry, 'sleep 60').go('edit', input)).rejects.toThrow(/cut off from its model/);
});

test('a limit that is reached late pauses, and what was spent by then counts', async () => {
  const limit = say('Limit reached, resets 3pm', { error: 'rate_limit' });
  const step = stepOf(limit, print({ type: 'result', is_error: true, total_cost_usd: 2 }));
  await expect(step.go('edit')).rejects.toThrow(/rate-limited.*resets 3pm/s);
  expect(step.spent).toEqual({ usd: 2, agent_calls: 0 });
});

test('a number in an error is not taken for a status', async () => {
  const step = stepOf(print({ type: 'result', is_error: true, result: 'Prompt is too long: 429 tokens over' }));
  expect(await step.go('edit')).toMatchObject({ failure: 'exit' });
});

test.each([
  ['Was {"verdict": "no"}, now:\n{"verdict": "yes"}', 'Was {"verdict": "no"}, now:'],
  [
    'Used `if (a) {}`.\r\n```json\r\n{\r\n "verdict": "yes"\r\n}\r\n```\r\nThat is all.',
    'Used `if (a) {}`.\nThat is all.',
  ],
])('the reply in %j is its last JSON object', async (text, summary) => {
  const result = await stepOf(say(text), FINISH).go('ask', { reply_schema: verdictSchema });
  expect(result).toMatchObject({ reply: { verdict: 'yes' }, summary });
});

test('agent.args come last', async () => {
  const step = scriptedStep('echo "$0 $*"', { args: ['--depth', 3] });
  expect(await step.go('ask')).toMatchObject({ summary: '--depth 3' });
});
