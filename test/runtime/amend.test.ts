import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resumeRun, runPlaybook } from '../../runtime/index.js';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';
import { cel, edit, journalOf, MEND, mending, runFile, script, straight } from './small-playbooks.ts';

const said = (project) => journalOf(project).flatMap((record) => record.said ?? []);
const seen = (label) => `${label} ${cel('policy.word')} ${cel('run.finishing')}`;
/** Goes on by a rule that is named for what it saw, so that a replay which sees otherwise differs. */
const forks = (to) => ({
  ending: { when: 'run.finishing', to },
  new: { when: "policy.word == 'new'", to },
  old: { to },
});

test('--set and --finish hold from where the run stands, in calls under way, and every replay sees the same', async () => {
  const project = repository({
    ...straight(
      'outer',
      {
        first: { say: seen('first'), next: forks('parts') },
        parts: { each: [1, 2, 3], call: 'inner', policy: { word: cel('policy.word') }, next: forks('done') },
      },
      {
        policy: { word: 'old' },
        done: { say: `${seen('done')} ${cel("policyOf('inner').own")} ${cel('run.attended')}` },
      },
    ),
    ...straight(
      'inner',
      { begin: { say: seen('begin'), next: forks('edit') }, edit: { ...edit, say: seen('edit'), next: forks('done') } },
      { policy: { word: 'unset', own: 1 } },
    ),
  });
  const cwd = project.root;
  const { run, message } = await runPlaybook('outer', { cwd, agent: 'manual' });
  expect(message).toContain(`fixbook resume ${run} --finish`);
  expect((await fixbook(project, ['resume', '--set', 'word=new', '--set', 'inner.own=2'])).exit).toBe(3);
  expect(await resumeRun(run, { cwd })).toMatchObject({ outcome: 'paused' });
  expect((await fixbook(project, ['resume', '--finish'])).stdout).toBe('done new true 2 true\n');
  expect(said(project)).toEqual([
    'first old false',
    'begin old false',
    'edit new false',
    'begin new false',
    'edit new false',
    'begin new false',
    'edit new true',
  ]);

  const [replayed, explained, evaluated] = await Promise.all([
    fixbook(project, ['replay', '--json']),
    fixbook(project, ['explain', '--steps']),
    fixbook(project, ['eval', 'policy.word', '--run', run, '--at', 'first']),
    fixbook(project, ['replay', run, 'as-run.test.yaml', '--as-scenario']),
  ]);
  expect(replayed.json).toMatchObject({ differs: false, outcome: 'pass' });
  expect(explained.stdout).toMatch(/From here on: --set word="new" --set inner.own=2.*From here on: --finish/s);
  expect(evaluated.stdout).toContain('old');
  expect(project.read('as-run.test.yaml')).toContain('inner/edit.ending');
  expect((await fixbook(project, ['test', 'as-run.test.yaml', '--json'])).json.scenarios).toMatchObject([
    { passed: true },
  ]);
});

test('a change is checked before anything is recorded, and is kept while the question stays open', async () => {
  const project = mending(null, {
    states: { ask: { approve: 'Ship it?' } },
    policy: { word: 'old' },
    done: { say: `${seen('done')} ${cel('run.attended')}` },
  });
  const cwd = project.root;
  await runPlaybook('mend', { cwd });
  const journal = readFileSync(runFile(project, 'journal.jsonl'), 'utf8');
  for (const [policy, code] of [
    [{ words: 'new' }, 'unknown-policy'],
    [{ word: 1 }, 'wrong-type'],
  ]) {
    expect((await resumeRun('last', { cwd, policy, approve: true })).error.code).toBe(code);
  }
  expect(readFileSync(runFile(project, 'journal.jsonl'), 'utf8')).toBe(journal);

  expect((await resumeRun('last', { cwd, policy: { word: 'new' } })).outputs.question).toBe('Ship it?');
  expect((await fixbook(project, ['runs', '--json'])).json).toMatchObject([{ status: 'paused' }]);
  expect((await resumeRun('last', { cwd, approve: true })).message).toBe('done new false false');
});

test("a caller's assertion reads the changed policy", async () => {
  const project = repository({
    ...straight(
      'outer',
      { part: { call: 'inner' } },
      { policy: { may: false }, invariants: { allowed: { before: 'shell.run', assert: 'policy.may' } } },
    ),
    ...straight('inner', { ask: { approve: 'Go?' }, act: script('true') }),
  });
  await runPlaybook('outer', { cwd: project.root });
  const result = await resumeRun('last', { cwd: project.root, approve: true, policy: { may: true } });
  expect(result.outcome).toBe('pass');
});

test.each([
  [undefined, [false, false]],
  [true, [true, false]],
])('finishing with approve: %s answers the open questions %j', async (approve, answers) => {
  const project = repository({
    ...straight(
      'outer',
      { parts: { each: [1, 2], parallel: 2, call: 'inner' } },
      { done: { outputs: { answers: cel('steps.parts.map(part, part.outputs.approved)') } } },
    ),
    ...straight('inner', { ask: { approve: 'Go?' } }, { done: { outputs: cel('steps.ask') } }),
  });
  await runPlaybook('outer', { cwd: project.root });
  expect((await resumeRun('last', { cwd: project.root, finish: true, approve })).outputs).toEqual({ answers });
});

const reply_schema = { type: 'object', properties: { sure: { type: 'boolean' } }, required: ['sure'] };
const withReply = { ...edit, with: { ...edit.with, reply_schema } };

test.each([
  ['a spent budget', [MEND], edit, { agent_calls: 0, time: '1ms' }, {}, 'finishing', 0],
  ['a rate limit', [{ exit: 75 }, MEND], edit, {}, {}, 'finishing', 0],
  ['a question to a person', null, { ...edit, do: 'agent.ask' }, {}, {}, 'finishing', 0],
  ['a manual edit that has neither edits nor its reply', null, withReply, {}, {}, 'finishing', 0],
  ['a manual edit that lacks only its reply', null, withReply, {}, MEND.write, null, 1],
])('finishing after %s calls no agent and does not pause again', async (_, edits, step, budget, written, ...first) => {
  const outcomes = cel('[steps.step, steps.later].map(one, [one.failure, size(one.files_changed)])');
  const project = mending(edits, {
    states: { step, later: edit, last: script('true') },
    done: { outputs: { outcomes, calls: cel('run.spent.agent_calls') } },
  });
  expect((await runPlaybook('mend', { cwd: project.root, budget })).outcome).toBe('paused');
  project.write(written);
  const { outputs } = await resumeRun('last', { cwd: project.root, finish: true });
  expect(outputs).toEqual({ outcomes: [first, ['finishing', 0]], calls: 0 });
});

test.each([
  [{ attended: true }, 'true'],
  [{ attended: true, dryRun: true }, 'false'],
  [{ agent: 'manual', dryRun: true }, 'true'],
])('with %j, run.attended is %s', async (options, attended) => {
  const project = repository(straight('look', {}, { done: { outputs: { attended: cel('string(run.attended)') } } }));
  expect((await runPlaybook('look', { cwd: project.root, ...options })).outputs).toEqual({ attended });
});

test('a scenario fails when it never comes to one of its resumes', async () => {
  const project = repository({
    ...straight('look', { only: {} }),
    'look.test.yaml': `
playbook: look
scenarios:
  late: { resumes: [{ during: only, visit: 2, finishing: true }], expect: { outcome: pass } }`,
  });
  const { exit, stdout } = await fixbook(project, ['test', 'look.test.yaml']);
  expect([exit, stdout]).toEqual([1, expect.stringContaining('no visit number 2 to "only"')]);
});
