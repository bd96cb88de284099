import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cel, commit, edit, MEND, mending, runFile, straight, write } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';

const ask = { approve: 'Ship it?' };
const done = { outputs: { approved: cel('steps.ask.approved') } };

test.each([
  ['--approve', true],
  ['--reject', false],
])('a question pauses the run until %s answers it', async (flag, approved) => {
  const project = mending(null, { states: { ask }, done });
  const { exit, stdout } = await fixbook(project, ['run', 'mend']);
  expect([exit, stdout]).toEqual([3, expect.stringMatching(/^Ship it\?\n.*fixbook resume \w+ --approve/)]);
  expect((await fixbook(project, ['resume', 'last'])).stdout).toBe(stdout);
  expect((await fixbook(project, ['resume', 'last', flag, '--json'])).json.outputs).toEqual({ approved });
});

test('an answer to the question is no consent to overwrite edits made during the pause', async () => {
  const project = mending(null, { states: { mend: write('a.txt', 'mended\n'), ask, commit } });
  await fixbook(project, ['run', 'mend']);
  project.write({ 'a.txt': 'mine\n' });
  const { exit, stdout } = await fixbook(project, ['resume', '--approve']);
  expect([exit, project.read('a.txt')]).toEqual([3, 'mine\n']);
  expect(stdout).toMatch(/stopped:\n {2}a\.txt\n/);
  expect((await fixbook(project, ['resume', '--approve'])).exit).toBe(0);
  expect(project.git('show', 'HEAD:a.txt')).toBe('mended');
});

test.each([
  ['measured', { do: 'git.snapshot' }, { do: 'git.restore', with: { snapshot: cel('steps.look.id') } }, undefined],
  ['read', { do: 'file.read', with: { path: 'a.txt' } }, write('a.txt', 'from what was read\n'), ['a.txt']],
])('edits during a pause are safe from a run that has so far only %s', async (_, look, act, askedAbout) => {
  const project = mending(null, { states: { look, ask, act } });
  await fixbook(project, ['run', 'mend']);
  project.write({ 'a.txt': 'mine\n' });
  expect((await fixbook(project, ['resume', '--approve', '--json'])).json.outputs.paths).toEqual(askedAbout);
  expect(project.read('a.txt')).toBe('mine\n');
});

test('the manual agent pauses with the prompt, and the edit and the reply are taken as its work', async () => {
  const reply_schema = { type: 'object', properties: { sure: { type: 'boolean' } }, required: ['sure'] };
  const states = { edit: { ...edit, with: { ...edit.with, reply_schema } }, commit };
  const project = mending(null, { states, done: { outputs: { reply: cel('steps.edit.reply') } } });
  const { json } = await fixbook(project, ['run', 'mend', '--json']);
  expect(json).toMatchObject({ exit: 3, outputs: { reason: 'manual', prompt: 'Mend a.txt.', reply_schema } });
  project.write(MEND.write);
  expect((await fixbook(project, ['resume', '--reply', '{"sure": 1}'])).exit).toBe(3);
  expect((await fixbook(project, ['resume', '--reply', '{"sure": true}', '--json'])).json.outputs).toEqual({
    reply: { sure: true },
  });
  expect(project.git('show', 'HEAD:a.txt')).toBe('mended');
});

test('an unavailable agent pauses the run, and is called again', async () => {
  const project = mending([{ exit: 75 }, MEND]);
  expect((await fixbook(project, ['run', 'mend'])).exit).toBe(3);
  expect((await fixbook(project, ['resume'])).exit).toBe(0);
  expect(project.git('show', 'HEAD:a.txt')).toBe('mended');
});

test('resume uses the playbook, its prompt files and the policy as they were', async () => {
  const project = mending(null, {
    states: { ask },
    policy: { word: 'default' },
    templates: { text: { file: 'text.md' } },
    done: { say: `${cel('policy.word')} ${cel('templates.text')}` },
  });
  project.write({ '.fixbook/playbooks/text.md': 'old' });
  await fixbook(project, ['run', 'mend', '--set', 'word=given']);
  project.write(straight('mend', {}, { done: { outcome: 'changed' } }));
  rmSync(project.path('.fixbook/playbooks/text.md'));
  expect((await fixbook(project, ['resume', '--approve'])).stdout).toBe('given old\n');
  expect((await fixbook(project, ['resume'])).stdout).toMatch(/had already ended.\ngiven old/);
});

test('answers that do not fit the pause are refused, and the run stays paused', async () => {
  const project = mending(null, { states: { ask } });
  await fixbook(project, ['run', 'mend']);
  for (const flags of [
    ['--reply', '{}'],
    ['--reply', '{'],
    ['--approve', '--reject'],
  ]) {
    expect((await fixbook(project, ['resume', ...flags, '--json'])).json.error.code).toBe('bad-usage');
  }
  rmSync(runFile(project, 'playbook.json'));
  expect((await fixbook(project, ['resume', '--approve', '--json'])).json.error.code).toBe('bad-journal');
  expect((await fixbook(project, ['runs', '--json'])).json).toMatchObject([{ status: 'paused' }]);
});
