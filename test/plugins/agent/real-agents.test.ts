// What every built-in agent must do, each with its real CLI.
import { describe, expect } from 'vitest';
import { needsIsolated } from '../../support/isolated.js';
import { checkout, repository } from '../../support/project.js';
import { realStep, runs, writes } from './real-step.js';
import { verdictSchema } from './scripted-step.js';

describe.each(['claude', 'codex', 'pi', 'gemini'])('%s', (program) => {
  const test = needsIsolated(program);
  const write = writes[program]('new.txt');

  test('cannot edit when it is only asked', async () => {
    const step = await realStep(program, [write, { text: 'I could not.' }]);
    const result = await step.go('ask');
    expect(result).toMatchObject({ ok: true, summary: expect.stringMatching(/^I could not\./), files_changed: [] });
    expect([step.project.contents(), step.notices]).toEqual([step.before, []]);
  });

  test('pauses on a 401, with the remedy', async () => {
    const step = await realStep(program, [{ status: 401 }]);
    await expect(step.go('edit')).rejects.toMatchObject({
      reason: 'agent-unavailable',
      message: expect.stringMatching(/^The agent is logged out\..*401.*Log in .*, then run: fixbook resume test$/s),
    });
    // Claude Code would try 11 times, over minutes.
    expect(step.requests().length).toBeLessThanOrEqual(6);
    expect(step.spent).toEqual({ usd: 0, agent_calls: 0 });
  });

  test('pauses on a 429 in the middle of its work, which is undone', async () => {
    const step = await realStep(program, [write, { status: 429 }]);
    await expect(step.go('edit')).rejects.toMatchObject({
      reason: 'agent-unavailable',
      message: expect.stringMatching(/^The agent is rate-limited\..*429.*fixbook resume test$/s),
    });
    expect(step.requests().length).toBeLessThanOrEqual(7);
    expect([step.project.contents(), step.notices.length]).toEqual([step.before, 1]);
    // Only Pi says what it has spent as it goes.
    expect(step.spent).toEqual({ usd: expect.closeTo(program === 'pi' ? 0.0045 : 0, 6), agent_calls: 0 });
  });

  test('pauses when it has no key', async () => {
    const env = { ANTHROPIC_API_KEY: undefined, SCRIPTED_API_KEY: undefined, GEMINI_API_KEY: undefined };
    const step = await realStep(program, [], { env });
    if (program === 'pi') step.world.home.write({ '.pi/agent/models.json': '{"providers": {}}' });
    await expect(step.go('edit')).rejects.toThrow(/^The agent is logged out\./);
  });

  test('fails, and does not pause, when its request is refused as bad', async () => {
    const step = await realStep(program, [{ status: 400 }]);
    const detail = expect.stringContaining('That will not do.');
    expect(await step.go('edit')).toMatchObject({ ok: false, failure: 'exit', detail });
    expect(step.spent.agent_calls).toBe(1);
  });

  /** Runs one step with the built CLI, whose model answers with `turns`. */
  async function runStep(turns, step, settings = {}) {
    const { world } = await realStep(program, turns);
    const agent = program === 'gemini' ? { use: 'acp', command: ['gemini', '--acp'] } : { use: program };
    const states = {
      edit: { ...step, next: 'done' },
      done: { outcome: 'pass', outputs: { edit: '${{ steps.edit }}' } },
    };
    const project = repository({
      '.gitignore': '.env\n',
      '.env': 'mine\n',
      '.fixbook/config.yaml': JSON.stringify({ agent: { ...agent, ...settings } }),
      'write.yaml': JSON.stringify({ playbook: 'write', format: 1, description: 'Writes.', start: 'edit', states }),
    });
    const ran = await world.run(project, ['node', `${checkout}/bin/run.js`, 'run', 'write.yaml', '--json']);
    expect(ran.exit, ran.stdout + ran.stderr).toBe(0);
    return { project, world, result: JSON.parse(ran.stdout).outputs.edit };
  }

  test('edits and replies in a run of the built CLI', async () => {
    const step = { do: 'agent.edit', with: { prompt: 'Write it.', reply_schema: verdictSchema } };
    const { project, result } = await runStep([write, { text: 'Wrote it.\n{"verdict": "yes"}' }], step);
    const edit = { ok: true, summary: 'Wrote it.', reply: { verdict: 'yes' }, files_changed: ['new.txt'] };
    expect(result).toMatchObject(edit);
    expect(project.read('new.txt')).toBe('new\n');
  });

  const sandboxTest = needsIsolated(program, 'bwrap');

  sandboxTest('edits and runs commands in the sandbox, but cannot write an ignored file', async () => {
    const turns = [write, runs[program]('echo agent > .env; touch ran'), { text: 'Done.' }];
    const args = { claude: ['--allowedTools', 'Bash'], gemini: ['--yolo', '--skip-trust'] }[program];
    const step = { do: 'agent.edit', with: { prompt: 'Write it.' } };
    const { project, result } = await runStep(turns, step, { sandbox: true, args });
    expect(result).toMatchObject({ ok: true, files_changed: ['new.txt', 'ran'] });
    expect(project.read('.env')).toBe('mine\n');
  });

  // Only Codex runs commands when it is asked, in a sandbox of its own that must start inside ours.
  if (program === 'codex') {
    sandboxTest('runs a command when it is asked in the sandbox', async () => {
      const step = { do: 'agent.ask', with: { prompt: 'Read it.' } };
      const { world } = await runStep([runs.codex('cat .env'), { text: 'Done.' }], step, { sandbox: true });
      expect(world.requests().at(-1).input.at(-1).output).toMatch(/Output:\nmine/);
    });
  }
});
