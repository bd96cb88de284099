import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resumeRun, runPlaybook, simulate } from '../../runtime/index.js';
import { RunStore } from '../../runtime/runs/run-store.js';
import { fixbook } from '../support/cli.js';
import { projectWith, testPlugin, withStates } from '../support/playbook.js';

const RELEASE = {
  main: withStates(`
    a:
      branches:
        version: { call: version }
        probe:
          do: shell.run
          with: { argv: [echo, "\${{ retry.attempt }}"], read_only: true }
          retry: { times: 3, until: "trim(result.stdout) == '2'" }
      next: { newer: { when: "result.version.message == '2.0'", to: done }, older: { to: held } }
    held: { outcome: held, exit: 1 }`),
  version: `
    start: which
    states:
      which:
        ask: Which version? \${{ retry.feedback }}
        retry: { times: 2, until: "result.answer.matches('^[0-9.]*$')", feedback: "Not \${{ result.answer }}." }
        next: told
      told: { outcome: told, say: "\${{ steps.which.answer }}" }`,
};

test('a question in a branch is asked until its answer will do, and the run replays', async () => {
  const project = projectWith(RELEASE);
  const keys = [];
  const options = { cwd: project.root, onRecord: ({ type, key }) => type === 'intent' && keys.push(key) };
  const { run, ...first } = await runPlaybook('main', options);
  expect(first).toMatchObject({ exit: 3, outputs: { reason: 'question', question: 'Which version?' } });
  expect(await resumeRun(run, options)).toMatchObject({ exit: 3, message: first.message });
  for (const wrong of [{ approve: true }, { approve: false }, { reply: {} }])
    expect((await resumeRun(run, { ...options, ...wrong })).error.hint).toContain('--answer');
  expect((await resumeRun(run, { ...options, answer: '${{ 2 }}' })).outputs.question).toBe(
    'Which version? Not ${{ 2 }}.',
  );
  expect((await fixbook(project, ['resume', '--answer', '2.0'])).exit).toBe(0);
  expect(keys).toEqual(['1[probe]', '1[probe][#2]']);

  const [replayed] = await Promise.all([
    fixbook(project, ['replay', '--json']),
    fixbook(project, ['replay', run, 'as-run.test.yaml', '--as-scenario']),
  ]);
  expect(replayed.json).toMatchObject({ differs: false, outcome: 'pass' });
  const { scenarios } = await simulate('main', { cwd: project.root, scenario: `${project.root}/as-run.test.yaml` });
  expect(scenarios).toMatchObject([{ passed: true, outcome: 'pass' }]);
});

test('a scenario scripts answers as text, and branches by name', async () => {
  const { root } = projectWith({
    ...RELEASE,
    'main.test.yaml': `
      playbook: main
      scenarios:
        second answer:
          given: { version/which: [two, "2.0"], a.probe: [{ stdout: "1" }, { stdout: "2" }] }
          expect: { outcome: pass, calls: { a.probe: 2 } }
        spent:
          given: { version/which: two, a.probe: { stdout: "2" } }
          expect: { error: tries-spent }`,
  });
  const { scenarios } = await simulate('main', { cwd: root, scenario: `${root}/main.test.yaml` });
  expect(scenarios.map(({ passed }) => passed)).toEqual([true, true]);
});

test('a dry run and --finish give the empty answer', async () => {
  const { root: cwd } = projectWith(RELEASE);
  expect((await runPlaybook('main', { cwd, dryRun: true })).outcome).toBe('held');
  const { run } = await runPlaybook('main', { cwd });
  expect((await resumeRun(run, { cwd, finish: true })).outcome).toBe('held');
});

test.for(['ask: Name?', 'do: shell.run, with: { argv: [make] }'])(
  'a dry run makes one try of what it assumes, and goes on: %s',
  async (work) => {
    const retry = '{ times: 3, until: "size(result) > 99" }';
    const { root: cwd } = projectWith(withStates(`a: { ${work}, retry: ${retry}, next: done }`));
    const { outcome, would } = await runPlaybook('main', { cwd, dryRun: true });
    expect(outcome).toBe('pass');
    expect(would.length).toBeLessThan(2);
  },
);

test('of steps that are handed over at once, each is shown, and gets its own reply', async () => {
  const asking = (prompt) => `{ do: agent.ask, with: { prompt: ${prompt} } }`;
  const { root: cwd } = projectWith({
    main: `
      start: a
      states:
        a: { branches: { slow: { call: slow }, quick: ${asking('Second?')} }, next: b }
        b: { outcome: pass, say: "\${{ steps.a.slow.message }}, \${{ steps.a.quick.summary }}" }`,
    slow: `
      start: a
      states:
        a: { steps: [{ say: Wait. }, ${asking('First?')}], outcome: pass, say: "\${{ result.summary }}" }`,
  });
  const { run, outputs } = await runPlaybook('main', { cwd });
  expect(outputs.prompt).toBe('First?');
  const second = await resumeRun(run, { cwd, reply: { summary: 'one' } });
  expect(second).toMatchObject({ outputs: { prompt: 'Second?' }, message: expect.stringMatching(/^Answer this/) });
  expect((await resumeRun(run, { cwd, reply: { summary: 'two' } })).message).toBe('one, two');
});

test('words do not answer an approval', async () => {
  const { root: cwd } = projectWith(withStates('a: { approve: Sure?, next: done }'));
  const { run } = await runPlaybook('main', { cwd });
  expect((await resumeRun(run, { cwd, answer: 'yes' })).error.hint).toContain('--approve');
});

test('cut off after any record, tries and branches resume without repeating what had finished', async () => {
  const { plugin, calls } = testPlugin();
  const trying = (name) =>
    `${name}: { do: t.echo, with: { value: "\${{ retry.feedback }}${name}" }, retry: { times: 3, until: size(result.value) == 3, feedback: "\${{ result.value }}" } }`;
  const { root: cwd } = projectWith(
    withStates(`
      a: { branches: { ${trying('x')}, ${trying('y')} }, next: b }
      b: { outcome: pass, say: "\${{ steps.a.x.value + steps.a.y.value }}" }`).replace(/ {2}done:.*\n/, ''),
  );
  const options = { cwd, plugins: [plugin] };
  const { run } = await runPlaybook('main', options);
  const [{ journalFile }] = new RunStore(cwd).list();
  const lines = readFileSync(journalFile, 'utf8').split(/(?<=\n)/);
  for (let count = 1; count < lines.length; count += 1) {
    const kept = lines.slice(0, count);
    writeFileSync(journalFile, kept.join(''));
    calls.length = 0;
    expect((await resumeRun(run, options)).message).toBe('xxxyyy');
    expect(calls).toHaveLength(6 - kept.filter((line) => JSON.parse(line).type === 'result').length);
  }
});
