import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import { FIXED } from './review-files.ts';
import { branchesOf, expectNoWorktree, landedIn, reviewed, statusesOf, subjectsOf } from './reviewed.ts';

/** The agent of F-02 goes on only once F-01 has landed, so that F-02 lands second, from a base that is out of date. */
const AFTER_THE_FIRST = 'until git branch --list "fixbook/*/result" | grep -q .; do sleep 0.05; done\n';

test("each result is a commit on one branch, and the user's work tree is not touched", async () => {
  const project = reviewed(3);
  project.write({ 'NOTES.md': 'Staged\n' });
  project.git('add', 'NOTES.md');
  project.write({ 'NOTES.md': 'Edited\n', 'draft.txt': 'Untracked\n' });
  const state = () => [
    project.contents(),
    project.git('status', '--porcelain', '--branch'),
    project.git('diff', '--cached'),
  ];
  const before = state();
  const { json, exit, stderr } = await fixbook(project, project.fanout('--jobs', '3'));

  expect([json.outcome, exit, json.outputs.counts]).toEqual(['done', 0, { landed: 3 }]);
  expect(landedIn(project, json)).toEqual(subjectsOf(3));
  const branch = `fixbook/${json.run}/result`;
  expect(branchesOf(project)).toEqual([branch]);
  expect(project.git('diff', '--name-only', 'HEAD', branch).split('\n')).toEqual(
    [1, 2, 3].map((n) => `docs/resolutions/F-0${n}.json`).concat([1, 2, 3].map((n) => `src/F-0${n}.js`)),
  );
  expect(json.message).toContain(`git merge ${branch}`);
  expect(stderr).toContain('without your edits to:\n  NOTES.md');
  expect(state()).toEqual(before);
  expectNoWorktree(project);

  const { run } = json.outputs.items[1];
  expect((await fixbook(project, ['explain', run, '--steps'])).stdout).toContain('write_record');
  expect((await fixbook(project, ['diff', run])).stdout).toContain(`+${FIXED}`);
  expect((await fixbook(project, ['undo', 'last'])).stderr).toContain('changed no file in this work tree');
  expect((await fixbook(project, ['prune', '--keep', '0', '--json'])).json.pruned).toHaveLength(4);
});

test('a result that conflicts is made again on the new base', async () => {
  const scripts = { 'F-01': 'echo one >> NOTES.md', 'F-02': `${AFTER_THE_FIRST}echo two >> NOTES.md` };
  const project = reviewed(2, { scripts });
  const { json, stderr } = await fixbook(project, project.fanout());
  expect(stderr).toContain('F-02: conflict. It conflicts with earlier results in NOTES.md.');
  expect(json.outputs.items.map(({ status, rounds }) => `${status} ${rounds}`)).toEqual(['landed 1', 'landed 2']);
  expect(project.git('show', `fixbook/${json.run}/result:NOTES.md`)).toBe('Notes\none\ntwo');
  expect(branchesOf(project)).toHaveLength(1);
});

test('a result that breaks an earlier one is run again once, then reported with its branch kept', async () => {
  const scripts = {
    'F-01': `echo 'import { TWO } from "./two.js"; export const double = (n) => n * TWO;' > src/F-01.js`,
    'F-02': `${AFTER_THE_FIRST}echo 'export const TWO = 3;' > src/two.js`,
  };
  const project = reviewed(2, { scripts, files: { 'src/two.js': 'export const TWO = 2;\n' } });
  const slices = [1, 2].map((n) => ({ id: `s${n}`, touched_paths: [`{src,test}/F-0${n}*`] }));
  slices[1].touched_paths.push('src/two.js');
  project.write({ 'docs/plan.slices.yml': JSON.stringify({ slices }) });
  const { json, exit } = await fixbook(project, project.fanout());

  expect([json.outcome, exit, statusesOf(json)]).toEqual(['partial', 1, { 'F-01': 'landed', 'F-02': 'broken' }]);
  expect(project.agent.called()).toEqual(['F-01', 'F-02', 'F-02']);
  expect(landedIn(project, json)).toEqual(subjectsOf(1));
  const { branch, message } = json.outputs.items[1];
  expect(message).toContain('F-01 doubles');
  expect(project.git('show', `${branch}:src/two.js`)).toContain('3');
  expect(json.message).toContain(`Its work is on ${branch}`);
  expectNoWorktree(project);
});

test('an item that fails, or that a commit hook refuses, stops no other and keeps its work', async () => {
  const project = reviewed(3, { scripts: { 'F-01': 'echo "export const double = (n) => n * 3;" > src/F-01.js' } });
  project.write({
    '.git/hooks/pre-commit': '#!/bin/sh\ngit diff --cached --name-only | grep -q F-02 || exit 0\necho No; exit 1',
  });
  const { json } = await fixbook(project, project.fanout());
  expect(statusesOf(json)).toEqual({ 'F-01': 'failed', 'F-02': 'refused', 'F-03': 'landed' });
  expect(branchesOf(project).map((branch) => branch.split('/')[2])).toEqual(['1-f-01', '2-f-02', 'result']);
  expect(project.git('show', `${json.outputs.items[1].branch}:src/F-02.js`)).toBe(FIXED.trim());
});

test('ignored inputs are copied in, and ignored results are saved', async () => {
  const project = reviewed(1, { files: { '.gitignore': 'docs\n.fixbook\n' } });
  const { json } = await fixbook(project, project.fanout());
  const [{ status, saved }] = json.outputs.items;
  expect([status, saved]).toEqual(['landed', [expect.stringMatching(/docs\/resolutions\/F-01\.json$/)]]);
  expect(json.message).toContain(saved[0]);
});

test('health-fix results are checked again by their own checks, each in its own repository', async () => {
  const files = {
    'tsconfig.json': JSON.stringify({ compilerOptions: { noUnusedLocals: true, lib: ['es5'], types: [] } }),
    'a.ts': 'export const a = 1;\n',
  };
  const [broken, clean] = [
    repository({ ...files, 'b.ts': "import { a } from './a';\nexport const b = 2;\n" }),
    repository(files),
  ];
  for (const project of [broken, clean]) project.install('typescript', 'typescript5');
  const stdin = [broken, clean].map(({ root }) => JSON.stringify({ repo: root })).join('\n');
  const { json } = await fixbook(repository(), ['fanout', 'health-fix', '--items', '-', '--json'], { stdin });
  expect(json.outputs.items.map(({ status, verified }) => [status, verified])).toEqual([
    ['landed', true],
    ['unchanged', false],
  ]);
  expect(json.outputs.branches).toMatchObject([{ path: broken.root, landed: 1 }]);
  expect(landedIn(broken, json)).toEqual(['chore: fix tsc errors (1 resolved)']);
  expect(branchesOf(clean)).toEqual([]);
});
