import { expect, test } from 'vitest';
import { cel, edit, mending, script, straight } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';
import { phased } from './phased-playbook.ts';

test('explain says which rule fired, and on which facts', async () => {
  const next = {
    enough: { when: 'vars.n >= policy.most && vars.n > 0', to: 'done' },
    again: { set: { n: cel('vars.n + 1') }, to: 'count' },
  };
  const project = mending(null, { states: { count: { next } }, vars: { n: 0 }, policy: { most: 1 } });
  const { run } = (await fixbook(project, ['run', 'mend', '--json'])).json;

  const { stdout } = await fixbook(project, ['explain', run.slice(0, 3), '--steps']);
  expect(stdout).toContain('✗ enough: vars.n (0) >= policy.most (1) is false\n');
  expect(stdout).toContain('✓ enough: vars.n (1) >= policy.most (1) is true; vars.n (1) > 0 is true\n');

  // With no attempt to tell of, the brief form has the choices.
  expect((await fixbook(project, ['explain'])).stdout).toMatch(
    /\ncount.again +vars.n \(0\) >= policy.most \(1\) is false\ncount.enough /,
  );

  const { json } = await fixbook(project, ['explain', '--state', 'count', '--json']);
  expect(json).toMatchObject({
    run,
    status: 'finished',
    outcome: 'pass',
    unfinished: null,
    steps: [{ rule: 'again', set: { n: 1 } }, { rule: 'enough' }],
  });
  expect((await fixbook(project, ['explain', '--state', 'cuont'])).stderr).toContain('Did you mean "count"?');
});

const snapshot = { do: 'git.snapshot' };
const restore = { do: 'git.restore', with: { snapshot: cel('steps.snapshot.id') } };
const writes = (...texts) => texts.map((text) => ({ write: { 'a.txt': `${text}\n` } }));
const rowsOf = (stdout) => stdout.match(/^\d+ {2}.*/gm).map((line) => line.split(/ {2,}/));

test("it opens with a line for each attempt, in the playbook's words or else by its rules, as does simulate", async () => {
  const states = {
    snapshot,
    edit: { ...edit, with: { ...edit.with, task: 'mend-it', tier: 'strong' } },
    verify: {
      ...script('cat a.txt'),
      next: {
        good: { when: "result.stdout.startsWith('good')", say: 'It reads well.', to: 'done' },
        bad: { when: "result.stdout.startsWith('bad')", to: 'restore' },
        same: { say: 'Still broken.', to: 'snapshot' },
      },
    },
    restore: { ...restore, next: 'snapshot' },
  };
  const project = mending([{}, ...writes('bad', 'good')], { states });
  await fixbook(project, ['run', 'mend']);
  const expected = [
    ['1', 'mend-it', 'strong agent', 'no change', 'Still broken.'],
    ['2', 'mend-it', 'strong agent', 'undone', expect.stringMatching(/^verify.bad: result.stdout \("bad/)],
    ['3', 'mend-it', 'strong agent', 'kept', 'It reads well.'],
  ];
  const { stdout } = await fixbook(project, ['explain']);
  expect(rowsOf(stdout)).toEqual(expected);
  expect(stdout).not.toContain('git.snapshot');

  const given = { verify: [{ stdout: 'broken' }, { stdout: 'bad' }, { stdout: 'good' }] };
  project.write({
    's.test.yaml': JSON.stringify({ playbook: 'mend', scenarios: { one: { given, expect: { outcome: 'pass' } } } }),
  });
  const simulated = await fixbook(project, ['simulate', 'mend', '--scenario', 's.test.yaml']);
  expect(rowsOf(simulated.stdout).slice(1)).toEqual(expected.slice(1));
});

test('an attempt that one judge praised and the next undid is told by the second', async () => {
  const states = {
    snapshot,
    edit,
    verify: { ...script('true'), say: 'It builds.' },
    review: {
      ...script('cat a.txt'),
      next: { bad: { when: "result.stdout.startsWith('bad')", to: 'restore' }, good: { to: 'done' } },
    },
    restore,
    tell: { say: 'The reviewer refused it.', next: 'snapshot' },
  };
  const project = mending(writes('bad', 'good'), { states });
  await fixbook(project, ['run', 'mend']);
  expect(rowsOf((await fixbook(project, ['explain'])).stdout).map((row) => row.slice(3))).toEqual([
    ['undone', 'The reviewer refused it.'],
    ['kept', 'It builds.'],
  ]);
});

test('an attempt in an item is judged by what follows its `each`, and an earlier one may be undone later', async () => {
  const states = {
    snapshot,
    first: { ...edit, say: 'A start.' },
    items: { call: 'one', each: [1, 2] },
    restore: { ...restore, say: 'All in vain.' },
  };
  const project = mending(writes(1, 2, 3), { states });
  project.write(straight('one', { edit }));
  await fixbook(project, ['run', 'mend']);
  expect((await fixbook(project, ['explain', '--json'])).json.attempts).toMatchObject([
    { key: '2', what: 'first', fate: 'restored_later', why: 'A start.' },
    { key: '3[0]/1', fate: 'restored', why: 'All in vain.' },
    { key: '3[1]/1', fate: 'restored', why: 'All in vain.' },
  ]);
});

test('a piece of an undone attempt that is put back is part of its line', async () => {
  const patch = '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-broken\n+half\n';
  const states = { snapshot, edit, restore, piece: { do: 'git.apply', with: { patch }, say: 'Half is good.' } };
  const project = mending(writes('half\nharm'), { states });
  await fixbook(project, ['run', 'mend']);
  expect(rowsOf((await fixbook(project, ['explain'])).stdout)).toEqual([
    ['1', 'edit', 'standard agent', 'partly kept', 'Half is good.'],
  ]);
});

test("a retry's feedback is why its try did not do", async () => {
  const retry = { times: 2, until: "result.summary == 'Edit 2'", feedback: `${cel('result.summary')} is too early.` };
  const project = mending(writes(1, 2), { states: { edit: { ...edit, retry, say: 'That will do.' } } });
  await fixbook(project, ['run', 'mend']);
  const { json } = await fixbook(project, ['explain', '--json']);
  expect(json.attempts.map(({ why }) => why)).toEqual(['Edit 1 is too early.', 'That will do.']);
});

test('so it is when the try is a call', async () => {
  const retry = { times: 2, until: 'retry.attempt == 2', feedback: 'Too early.' };
  const state = { call: 'inspected-edit', with: { prompt: 'Go.' }, retry, say: 'That will do.', next: 'done' };
  const project = mending(writes(1, 2), { states: { edit: state } });
  await fixbook(project, ['run', 'mend']);
  const { json } = await fixbook(project, ['explain', '--json']);
  expect(json.attempts.map(({ why }) => why)).toEqual(['Too early.', 'That will do.']);
});

test("steps, branches and questions are told in their author's terms", async () => {
  const project = repository(phased);
  await fixbook(project, ['run', 'ship.yaml']);
  await fixbook(project, ['resume', '--answer', '1.0']);
  const { stdout } = await fixbook(project, ['explain', '--steps']);
  for (const words of [
    '1  lint, if  skipped → verify, step 1\n',
    '3  verify, step 1, on_error  → checks\n',
    '    types: file.exists gave {"exists":true',
    'asked "Which version?", and was told "1.0"',
  ])
    expect(stdout).toContain(words);
  expect(stdout.match(/^── .*/gm)).toEqual([
    '── verify: Run the checks until they hold.',
    '── release: Name the release.',
  ]);
  const { json } = await fixbook(project, ['explain', '--state', 'lint', '--json']);
  expect(json.steps).toMatchObject([{ state: 'lint:if', rule: 'skipped' }]);
});
