import { appendFileSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../support/cli.ts';
import { eventually, isAlive } from '../support/scripted-agent.ts';
import {
  commit,
  deathNoted,
  edit,
  HANG,
  journalOf,
  MEND,
  mending,
  recover,
  runFile,
  script,
  signalled,
  write,
} from './small-playbooks.ts';

test('resume after kill -9 ends what was left, makes the attempt again and repeats no finished step', async () => {
  const project = mending([HANG, MEND], { states: { count: script('echo once >> .git/count'), edit, commit } });
  const { pids } = await signalled(project, 'SIGKILL');
  expect((await fixbook(project, ['runs', '--json'])).json).toMatchObject([{ status: 'interrupted', outcome: null }]);
  expect((await fixbook(project, ['explain'])).stdout).toContain('Not finished: 2  mend/edit  agent.edit');

  const { exit, stderr } = await fixbook(project, ['resume', 'last']);
  expect(exit).toBe(0);
  expect(stderr).toMatch(/Ended \d process/);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(project.read('.git/count')).toBe('once\n');
  expect(project.git('log', '--format=%s', '--name-only', 'HEAD~..')).toBe('Mend\n\na.txt');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('edits made after a crash are listed, and overwritten only with consent and a copy', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  project.write({ 'b.txt': 'mine\n', 'notes.txt': 'mine too\n' });
  const before = project.contents();

  const refused = await fixbook(project, ['resume', 'last', '--json']);
  expect(refused.json).toMatchObject({ exit: 3, outputs: { reason: 'changed-files', paths: ['b.txt', 'notes.txt'] } });
  expect(project.contents()).toEqual(before);

  const { exit, stderr } = await fixbook(project, ['resume', 'last', '--approve']);
  expect([exit, project.read('a.txt'), project.read('b.txt')]).toEqual([0, 'mended\n', 'other\n']);
  recover(stderr);
  expect([project.read('b.txt'), project.read('notes.txt')]).toEqual(['mine\n', 'mine too\n']);
});

test('with --reject they are kept, and stay out of the commit', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  project.write({ 'b.txt': 'mine\n' });
  project.git('commit', '--allow-empty', '--message', 'Mine');
  expect((await fixbook(project, ['resume', '--reject'])).exit).toBe(0);
  expect(project.git('log', '--format=%s', '--name-only', 'HEAD~2..')).toBe('Mend\n\na.txt\nMine');
  expect(project.git('status', '--porcelain')).toBe(' M b.txt');
});

test('a commit made after a crash is not taken back without consent', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  project.git('commit', '--allow-empty', '--message', 'Mine');
  expect((await fixbook(project, ['resume', '--json'])).json.outputs.paths).toEqual(['HEAD']);
  expect(project.git('log', '-1', '--format=%s')).toBe('Mine');
});

test('nor is a branch', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  project.git('branch', 'mine');
  expect((await fixbook(project, ['resume', '--json'])).json.outputs.paths).toEqual(['HEAD']);
  expect((await fixbook(project, ['resume', '--reject'])).exit).toBe(0);
  expect(project.git('branch', '--list', 'mine')).toBe('  mine');
});

test('when the moment of death is unknown, every change needs consent, and finished writes stay', async () => {
  const wait = script('[ -e .git/started ] && exit; echo half > a.txt; touch .git/started; sleep 600');
  const project = mending(null, { states: { warm: write('c.txt', 'c'), quick: write('d.txt', 'd'), wait } });
  const { child, done } = startFixbook(project, ['run', 'mend']);
  await eventually(() => project.read('.git/started'));
  child.kill('SIGKILL');
  await done;
  await deathNoted(project);
  rmSync(runFile(project, 'died'));

  expect((await fixbook(project, ['resume', '--json'])).json.outputs.paths).toEqual(['a.txt']);
  expect((await fixbook(project, ['resume', '--approve'])).exit).toBe(0);
  expect([project.read('a.txt'), project.read('d.txt')]).toEqual(['broken\n', 'd']);
});

test('a quick write that no snapshot holds is not lost with an edit made after the crash', async () => {
  const project = mending(null, { states: { first: write('c.txt', 'c'), second: write('d.txt', 'd') } });
  await fixbook(project, ['run', 'mend']);
  const records = journalOf(project);
  const began = records.findIndex(({ type }) => type === 'intent');
  const kept = records.filter(({ type }, index) => index < began || !['tree', 'owned', 'end'].includes(type));
  writeFileSync(runFile(project, 'journal.jsonl'), kept.map((record) => `${JSON.stringify(record)}\n`).join(''));
  project.write({ 'c.txt': 'c, and mine' });

  expect((await fixbook(project, ['resume'])).stdout).toContain("Going on takes them for the run's own");
  expect((await fixbook(project, ['resume', '--approve'])).exit).toBe(0);
  expect([project.read('c.txt'), project.read('d.txt')]).toEqual(['c, and mine', 'd']);
});

test('a torn last line is dropped, and a damaged earlier one is named', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  const file = runFile(project, 'journal.jsonl');
  appendFileSync(file, '{"at":"2030-01-01T00:00:00.000Z","type":"resu');
  expect((await fixbook(project, ['resume'])).exit).toBe(0);
  expect(journalOf(project).at(-1)).toMatchObject({ type: 'end', outcome: 'pass' });

  writeFileSync(file, readFileSync(file, 'utf8').replace('\n', '\nrubbish\n'));
  const { json } = await fixbook(project, ['explain', '--json']);
  expect(json).toMatchObject({ exit: 2, message: `${file}:2 is not a journal record.` });
});

test('the time between a crash and its resume is not spent', async () => {
  const project = mending([HANG, MEND]);
  await signalled(project, 'SIGKILL');
  const yesterday = (time) => new Date(Date.parse(time) - 86_400_000);
  const aged = journalOf(project).map((record) => `${JSON.stringify({ ...record, at: yesterday(record.at) })}\n`);
  writeFileSync(runFile(project, 'journal.jsonl'), aged.join(''));
  const died = yesterday(new Date().toISOString());
  utimesSync(runFile(project, 'died'), died, died);
  project.write({ 'b.txt': 'mine\n' });
  expect((await fixbook(project, ['resume', '--approve', '--json'])).json.outcome).toBe('pass');
});

test('a run cut off at any record after its commit was made does not commit again', async () => {
  const project = mending(null, { states: { mend: write('a.txt', 'mended\n'), commit } });
  await fixbook(project, ['run', 'mend']);
  const records = journalOf(project);
  const began = records.findIndex(({ action }) => action === 'git.commit');
  const head = project.git('rev-parse', 'HEAD');
  // From the commit's last note on, the files and git are as a crash there would leave them.
  const from =
    Math.max(
      began,
      records.findLastIndex(({ type }) => type === 'note'),
    ) + 1;
  for (let length = from; length < records.length; length++) {
    const kept = records.slice(0, length).map((record) => `${JSON.stringify(record)}\n`);
    writeFileSync(runFile(project, 'journal.jsonl'), kept.join(''));
    writeFileSync(runFile(project, 'died'), '');
    expect((await fixbook(project, ['resume', '--json'])).json.outcome).toBe('pass');
    expect(project.git('rev-parse', 'HEAD')).toBe(head);
  }
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('2');
});
