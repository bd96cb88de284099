import { expect, test } from 'vitest';
import { planUndo, takeSnapshot, undo } from '../../../workspace/git/snapshots.js';
import { folder, repository } from '../../support/project.js';
import { addUserWork, begin, placeOf, run, stateOf } from './workplace.js';

async function finishedRun({ commit = true, branch = null } = {}) {
  const project = repository({ a: '1', b: '1', other: '1' });
  addUserWork(project);
  const place = placeOf(project);
  const before = stateOf(project);
  const start = await begin(project);
  if (branch) project.git('checkout', '-qb', branch);
  project.write({ a: '2', b: '2', added: '2' });
  if (commit) await run(project, 'commit', { message: 'Fix' });
  return { project, before, args: [place, start, await takeSnapshot(place)] };
}

test.each([[null], ['fix/it']])("the run's files and commit are taken back (new branch: %s)", async (branch) => {
  const { project, before, args } = await finishedRun({ branch });
  const head = project.git('rev-parse', '--short=12', 'HEAD');
  expect(await planUndo(...args)).toEqual({ files: ['a', 'added', 'b'], conflicts: [], commits: 'take_back' });
  expect(await undo(...args)).toMatchObject({ commits: 'take_back', recover: expect.stringContaining(head) });
  expect(stateOf(project)).toEqual(before);
  expect(await undo(...args)).toEqual({ files: [], saved: null, recover: null, commits: 'none' });
});

test("later edits to the run's files are conflicts, and all other later work is untouched", async () => {
  const { project, args } = await finishedRun();
  project.write({ a: 'later', other: 'later', newer: 'later' });
  project.git('add', 'other');
  expect((await planUndo(...args)).conflicts).toEqual(['a']);
  await undo(...args);
  expect(project.git('status', '--porcelain')).toBe(
    ' M edited.txt\nM  other\nMM staged.txt\n?? newer\n?? untracked.txt',
  );
  expect(project.read('.git/fixbook/runs/test/saved/1/a')).toBe('later');
});

test('a run that made no commit has only its files taken back', async () => {
  const { project, before, args } = await finishedRun({ commit: false });
  expect((await undo(...args)).commits).toBe('none');
  expect(stateOf(project)).toEqual(before);
});

test.each(['built on', 'pushed'])('a commit that has been %s stays, and only the files go back', async (fate) => {
  const { project, before, args } = await finishedRun();
  if (fate === 'pushed') {
    const remote = folder();
    remote.git('init', '-q', '--bare');
    project.git('remote', 'add', 'origin', remote.root);
    project.git('push', '-q', 'origin', 'main');
  } else project.git('commit', '-qm', 'Mine');
  const { refs, index } = stateOf(project);
  expect((await undo(...args)).commits).toBe('keep');
  expect(stateOf(project)).toMatchObject({ files: before.files, refs, index });
  expect(project.exists('added')).toBe(false);
});
