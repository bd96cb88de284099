import { expect, test, vi } from 'vitest';
import { RunStore } from '../../../runtime/runs/run-store.ts';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import { connect } from './client.ts';

const GREET = `
description: Writes a greeting.
inputs:
  name: { type: string, required: true, description: Whom to greet. }
policy:
  word: Hello # How to begin.
start: write
states:
  write:
    do: file.write
    with: { path: greeting.txt, content: "\${{ policy.word }}, \${{ inputs.name }}" }
    say: Wrote it.
    next: finish
  finish: { call: part, next: done }
  done: { outcome: greeted }
`;
const PART = 'internal: true\nstart: done\nstates: { done: { outcome: pass } }';
const SHIP = `
start: edit
states:
  edit:
    do: agent.edit
    with:
      prompt: Raise the version.
      reply_schema: { type: object, properties: { version: { type: number } }, required: [version] }
    next: ask
  ask:
    approve: Ship it?
    next: { agreed: { when: result.approved, to: shipped }, refused: { to: held } }
  shipped:
    outcome: shipped
    outputs: { files: "\${{ steps.edit.files_changed }}", reply: "\${{ steps.edit.reply }}" }
  held: { outcome: held, exit: 1 }
`;
const WAIT = `
start: wait
states:
  wait:
    do: shell.run
    with: { script: "test -e .git/go || { echo $$ > .git/pid; exec sleep 600; }" }
    next: done
  done: { outcome: pass }
`;

const projectWith = (playbooks, files = {}) =>
  repository({
    ...Object.fromEntries(Object.entries(playbooks).map(([name, text]) => [`.fixbook/playbooks/${name}.yaml`, text])),
    ...files,
  });

test("the procedures and the project's own playbooks are tools, with their inputs, policy and a dry run", async () => {
  const project = projectWith({ greet: GREET, part: PART });
  const { tools, call, callTool } = await connect(project);
  const offered = await tools();
  expect(Object.keys(offered)).toEqual(expect.arrayContaining(['health-fix', 'fix', 'resolve-finding', 'resume']));
  expect(Object.keys(offered).filter((name) => ['part', 'inspected-edit'].includes(name))).toEqual([]);
  expect(offered.greet).toMatchObject({
    description: 'Writes a greeting.',
    inputSchema: {
      required: ['name'],
      properties: {
        name: { type: 'string', description: 'Whom to greet.' },
        policy: { properties: { word: { description: 'How to begin.' } } },
      },
    },
  });

  expect(await call('greet', { name: 'Ada', dry_run: true })).toMatchObject({ run: null, would: [expect.any(String)] });
  for (const [given, complaint] of [
    [{}, 'name'],
    [{ name: 'Ada', policy: { wrod: 'Hi' } }, 'Did you mean'],
    [{ name: 'Ada', agent: 'claude' }, 'agent'],
  ]) {
    expect(await callTool('greet', given)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(complaint) }],
    });
  }
  expect(project.exists('greeting.txt')).toBe(false);

  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const result = await call('greet', { name: 'Ada', policy: { word: 'Hi' } }, { onprogress });
  expect(result).toMatchObject({ playbook: 'greet', outcome: 'greeted', exit: 0 });
  expect(project.read('greeting.txt')).toBe('Hi, Ada');
  expect(progress.slice(0, 2)).toEqual([`Started run ${result.run}.`, 'Wrote it.']);
});

test('the caller is the manual agent: it edits, replies, and passes on approvals', async () => {
  const project = projectWith({ ship: SHIP }, { VERSION: '1' });
  const { call, callTool } = await connect(project);
  const { run, ...paused } = await call('ship');
  expect(paused).toMatchObject({ outcome: 'paused', outputs: { reason: 'manual', prompt: 'Raise the version.' } });
  expect(paused.next).toContain('call resume');
  project.write({ VERSION: '2' });
  expect((await call('resume', { run, reply: { version: 'two' } })).message).toContain('cannot go on yet');
  expect((await call('resume', { run, reply: { version: 2 } })).outputs.reason).toBe('approval');
  expect((await callTool('resume', { run, approve: true, reject: true })).isError).toBe(true);
  expect(await call('resume', { run, approve: true })).toMatchObject({
    outcome: 'shipped',
    outputs: { files: ['VERSION'], reply: { version: 2 } },
  });

  await call('ship');
  await call('resume', { run: 'last', reply: '{"version": 2}' });
  expect(await callTool('resume', { run: 'last', reject: true })).toMatchObject({
    isError: false,
    structuredContent: { outcome: 'held', exit: 1 },
  });
});

test("what a layer locks holds against a call's and a resume's arguments", async () => {
  const project = projectWith(
    { ship: `policy: { level: 1 }${SHIP}` },
    { '.fixbook/config.yaml': 'extends: team', 'team/config.yaml': 'locked: [policy.ship.level, budget.usd]' },
  );
  const { call, callTool } = await connect(project);
  const { run } = await call('ship');
  for (const [tool, given] of [
    ['ship', { policy: { level: 2 } }],
    ['resume', { run, policy: { level: 2 } }],
    ['resume', { run, budget: { usd: 99 } }],
  ]) {
    const refusal = { isError: true, content: [{ text: expect.stringContaining('locked by team') }] };
    expect(await callTool(tool, given)).toMatchObject(refusal);
  }
});

test("the user's words answer an ask", async () => {
  const naming = `
start: name
states:
  name: { ask: What is it called?, next: done }
  done: { outcome: pass, say: "\${{ steps.name.answer }}" }
`;
  const { call } = await connect(projectWith({ naming }));
  const { run, next } = await call('naming');
  expect(next).toContain('their words as answer');
  expect(await call('resume', { run, answer: '{"not": "json"}' })).toMatchObject({ message: '{"not": "json"}' });
});

test.for(['cancelling', 'closing stdin', 'SIGTERM'])('%s ends the step, and the run can be resumed', async (way) => {
  const project = projectWith({ wait: WAIT });
  const { call, client, transport } = await connect(project);
  const cancel = new AbortController();
  const waiting = call('wait', {}, { signal: cancel.signal }).catch(() => 'unanswered');
  const patiently = { timeout: 60_000, interval: 100 };
  await vi.waitFor(() => expect(project.read('.git/pid')).toMatch(/\d+\n/), patiently);
  if (way === 'cancelling') cancel.abort();
  else if (way === 'SIGTERM') process.kill(transport.pid);
  else await client.close();
  expect(await waiting).toBe('unanswered');
  await vi.waitFor(() => expect(() => process.kill(Number(project.read('.git/pid')), 0)).toThrow('ESRCH'), patiently);
  await vi.waitFor(() => expect(new RunStore(project.root).find('last').state().status).toBe('paused'), patiently);
  project.write({ '.git/go': '' });
  expect((await fixbook(project, ['resume', '--json'])).json.outcome).toBe('pass');
});

test("a broken config or playbook is a call's error, and mending it needs no restart", async () => {
  const project = projectWith({ broken: 'states: [' }, { '.fixbook/config.yaml': 'agnet: {}' });
  const { callTool, call } = await connect(project);
  expect(await callTool('broken')).toMatchObject({
    isError: true,
    structuredContent: { error: { code: 'bad-config' } },
  });
  project.write({ '.fixbook/config.yaml': '' });
  expect((await call('broken')).message).toContain('broken.yaml:1:');
  project.write({ '.fixbook/playbooks/broken.yaml': PART });
  expect((await call('broken')).outcome).toBe('pass');
});

test("names that clash with the server's own are kept apart, and a plugin's printing stays off stdout", async () => {
  const resume = `
inputs: { policy: { type: string } }
start: done
states: { done: { outcome: pass, say: "\${{ inputs.?policy.orValue('') }}" } }`;
  const project = projectWith(
    { resume },
    {
      '.fixbook/config.yaml': 'plugins: [./noisy.mjs]',
      'noisy.mjs': `process.stdout.write('loading');\nexport default { name: 'noisy', description: 'Prints.', actions: {} };`,
    },
  );
  const { call, seen } = await connect(project);
  expect((await call('run_resume', { policy: 'mine', fixbook_policy: {} })).message).toBe('mine');
  await vi.waitFor(() => expect(seen).toEqual({ errors: [], stderr: 'loading' }));
});
