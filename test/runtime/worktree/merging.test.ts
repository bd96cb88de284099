import { expect, test } from 'vitest';
import { addUserWork, ODD_NAMES, USER_WORK } from '../../plugins/git/workplace.ts';
import { fixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { commit, script, write } from '../small-playbooks.ts';
import { lines, MENDING, privateTrees, projectWith, stateOf } from './paused.ts';

const CHECKED = { policy: { 'land-worktree.command': '! grep -q mended a.txt || ! grep -q clash b.txt' } };

test("the user's edits, commit, staging and new branch survive, and diff and undo cover only the run's", async () => {
  const project = projectWith();
  addUserWork(project);
  const before = stateOf(project);
  await project.begin(CHECKED);
  expect(stateOf(project)).toEqual(before);

  project.git('switch', '-qc', 'feature');
  project.write({ 'b.txt': 'mine\n' });
  project.git('commit', '-qm', 'Mine', 'b.txt');
  project.write({ 'a.txt': lines('one', 'staged') });
  project.git('add', 'a.txt');
  project.write({ 'a.txt': lines('one', 'edited') });
  const meanwhile = stateOf(project);
  const { outcome, outputs, run } = await project.end();

  expect([outcome, outputs.worktree]).toMatchObject(['pass', { status: 'merged', files: ['a.txt'], verified: true }]);
  expect(project.subjects('feature')).toEqual(['Mend', 'Mine', 'Base', 'Start']);
  expect(project.subjects('main')).toEqual(['Base', 'Start']);
  expect([project.git('show', 'HEAD:a.txt'), project.git('show', ':a.txt'), project.read('a.txt').trimEnd()]).toEqual(
    ['five', 'staged', 'edited'].map((last) => lines('mended', last).trimEnd()),
  );
  expect(project.git('status', '--porcelain')).toBe(`MM a.txt\n${USER_WORK}`);
  expect(privateTrees()).toEqual([]);

  expect((await fixbook(project, ['diff'])).stdout.match(/^[-+]\w+/gm)).toEqual(['-one', '+mended']);
  expect((await fixbook(project, ['replay', run])).exit).toBe(0);
  await fixbook(project, ['undo', run]);
  expect(stateOf(project)).toEqual(meanwhile);
});

test.each([
  ['an edit of the same line', 'conflicts', (project) => project.write({ 'a.txt': lines('mine') })],
  ['a removal of the file', 'conflicts', (project) => project.git('rm', '-q', 'a.txt')],
  [
    'a conflict that is only staged',
    'conflicts',
    (project) => [
      project.write({ 'a.txt': lines('mine') }),
      project.git('add', 'a.txt'),
      project.write({ 'a.txt': lines() }),
    ],
  ],
  ['a change that fails with it', 'the checks fail', (project) => project.write({ 'b.txt': 'clash\n' })],
  [
    'an unrelated branch',
    'switched to other',
    (project) => [project.git('checkout', '-q', '--orphan', 'other'), project.commitAll('Other')],
  ],
])('after %s the result stays on a branch, and nothing of theirs changes', async (_, reason, act) => {
  const project = projectWith();
  const { run } = await project.begin(CHECKED);
  act(project);
  const before = stateOf(project);
  const result = await project.end();
  const branch = `fixbook/${run}/result`;
  expect(result).toMatchObject({ outcome: 'unmerged', exit: 1, outputs: { worktree: { status: 'kept', branch } } });
  expect(result.message).toContain(reason);
  expect(stateOf(project)).toEqual(before);
  expect(project.subjects(branch)).toEqual(['Mend', 'Start']);
  expect(privateTrees()).toEqual([]);
});

test("a branch that is kept has the run's uncommitted edits and none of the user's", async () => {
  const project = projectWith({ edit: script('sed -i.bak s/one/mended/ a.txt; rm a.txt.bak; echo more >> notes.txt') });
  project.write({ 'a.txt': lines('one', 'secret'), 'notes.txt': 'secret\n' });
  await project.begin({ policy: { 'land-worktree.merge': false } });
  const { outputs, message } = await project.end();
  const { branch, patch } = outputs.worktree;
  expect(project.git('diff', 'HEAD', branch).match(/^[-+]\w+/gm)).toEqual(['-one', '+mended']);
  expect(message).toContain('lacks the change to notes.txt');
  project.git('apply', patch);
  expect([project.read('a.txt'), project.read('notes.txt')]).toEqual([lines('mended', 'secret'), 'secret\nmore\n']);
});

test('a change during the check is merged and checked too', async () => {
  const project = projectWith();
  const command = `! grep -q clash b.txt && echo clash > '${project.path('b.txt')}'`;
  await project.begin({ policy: { 'land-worktree.command': command } });
  project.write({ 'b.txt': 'harmless\n' });
  expect((await project.end()).outcome).toBe('unmerged');
  expect(project.read('a.txt')).toBe(lines());
});

test('new, removed, executable and oddly named files land, and so do ignored results, but no ignored file is replaced', async () => {
  const odd = Object.fromEntries(ODD_NAMES.map((name, at) => [`odd${at}`, write(`new/${name}`, name)]));
  const states = {
    ...odd,
    more: script(
      'rm b.txt; chmod +x a.txt; ln -s a.txt link; mkdir -p docs/resolutions; echo r > docs/resolutions/r; echo x > x.env',
    ),
  };
  const project = projectWith(states, { '.gitignore': 'docs/\n' });
  await project.begin();
  project.write({ 'a.txt': lines('mine') });
  expect((await project.end()).outcome).toBe('pass');
  expect(project.contents()).toMatchObject({
    'a.txt': `755 ${lines('mine')}`,
    link: '-> a.txt',
    'docs/resolutions/r': '644 r\n',
  });
  expect(ODD_NAMES.map((name) => project.read(`new/${name}`))).toEqual(ODD_NAMES);
  expect(project.exists('b.txt')).toBe(false);

  const other = projectWith({ more: write('x.env', 'ours') });
  await other.begin();
  other.write({ '.gitignore': '*.env\n', 'x.env': 'theirs' });
  expect([(await other.end()).outcome, other.read('x.env')]).toEqual(['unmerged', 'theirs']);
});

test("a branch that the run makes is checked out, on top of the user's new commit", async () => {
  const project = projectWith({ branch: { do: 'git.branch', with: { name: 'fix/a' } }, ...MENDING });
  await project.begin();
  expect(project.git('branch', '--list', 'fix/*')).toBe('');
  project.write({ 'b.txt': 'mine\n' });
  project.commitAll('Mine');
  expect((await project.end()).message).toContain('now on fix/a');
  expect([project.subjects(), project.subjects('main')]).toEqual([
    ['Mend', 'Mine', 'Start'],
    ['Mine', 'Start'],
  ]);
  expect(project.git('status', '--porcelain', '--branch')).toBe('## fix/a');
});

test('a commit that the run pushed arrives as itself, and is known to be pushed', async () => {
  const remote = folder();
  remote.git('init', '-q', '--bare');
  const project = projectWith({ edit: MENDING.edit, commit, push: { do: 'git.push' } });
  project.git('remote', 'add', 'origin', `../${remote.root.split('/').at(-1)}`);
  project.git('push', '-qu', 'origin', 'main');
  await project.begin();
  expect((await project.end()).outcome).toBe('pass');
  expect(project.subjects()).toEqual(['Mend', 'Start']);
  expect(project.git('rev-parse', 'HEAD', 'origin/main').split('\n')).toEqual(
    Array(2).fill(remote.git('rev-parse', 'main')),
  );
});
