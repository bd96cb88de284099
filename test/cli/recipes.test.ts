import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runAction } from '../../runtime/testing/index.js';
import { fixbook } from '../support/cli.ts';
import { checkout, folder } from '../support/project.ts';
import { renaming } from '../support/recipes.ts';
import { startEditor } from './lsp/editor.ts';

const OURS = '.fixbook/recipes/size-to-length.yaml';
const THEIRS = 'node_modules/policy/recipes/count.yaml';
const extending = { '.fixbook/config.yaml': 'extends: policy', [THEIRS]: renaming('count-to-length', 'count') };

test('a learned recipe is listed, shown, promoted with its record, and removed', async () => {
  const project = folder({ ...extending, [OURS]: renaming('size-to-length', 'size', 'byteLength') });
  const recipes = (...args) => fixbook(project, ['recipes', ...args]);
  const record = (runId, more) => runAction('recipe.record', { text: renaming(), ...more }, { ...folder(), runId });
  const { path } = await record('a', { result: 'helped', sites: 40 });
  await record('b', { result: 'failed', retire: true });

  const [list, misspelt, ambiguous, foreign] = await Promise.all([
    recipes(),
    recipes('show', 'count-to-lenght'),
    recipes('remove', 'size-to-length'),
    recipes('remove', 'count-to-length'),
  ]);
  expect(list.stdout.split('\n').map((line) => line.split(/ {2,}/).join('|'))).toEqual([
    'RECIPE|FROM|LANGUAGE|FOR|HELPED|FAILED|SITES',
    'size-to-length|project|typescript|tsc TS2339|0|0|0',
    'count-to-length|policy|typescript|tsc TS2339|0|0|0',
    'size-to-length|learned|typescript|tsc TS2339|1|1|40|retired',
    '',
  ]);
  expect(misspelt).toMatchObject({ exit: 2, stderr: expect.stringContaining('Did you mean "count-to-length"?') });
  expect(foreign).toMatchObject({ exit: 2, stderr: expect.stringContaining('belongs to policy') });
  const id = /(\w{12}) .*learned-fixes/.exec(ambiguous.stderr)[1];

  expect((await recipes('promote', id)).stderr).toContain('another name with --as');
  expect(project.read(OURS)).toContain('byteLength');
  expect((await recipes('promote', id, '--as', 'sizes')).stdout).toContain('code of the project where it was learned');
  expect(project.read('.fixbook/recipes/sizes.yaml')).toMatch(
    /^# .*=\.\.\/schemas\/recipe\.schema\.json\nrecipe: sizes\n/,
  );
  expect((await recipes('show', 'sizes', '--json')).json).toMatchObject({
    origin: 'project',
    sites: 40,
    retired: false,
  });
  expect((await recipes('remove', 'sizes', '--json')).json.removed).toEqual([
    project.path('.fixbook/recipes/sizes.yaml'),
    path,
  ]);
  expect([existsSync(path), project.exists(OURS)]).toEqual([false, true]);
});

test("check and the editor place the mistakes in a project's and a package's recipes", async () => {
  const wrong = renaming().replace('fix: $LIST', 'fix: $LSIT');
  const project = folder({ ...extending, [OURS]: wrong, [THEIRS]: renaming().replace('pattern:', 'patern:') });
  const [editor, { json, exit }] = await Promise.all([
    startEditor(project.root),
    fixbook(project, ['check', '--json']),
  ]);
  expect([exit, ...json.problems]).toMatchObject([
    1,
    { file: project.path(OURS), line: 9, code: 'unknown-variable', hint: 'Did you mean "LIST"?' },
    { file: project.path(THEIRS), line: 7, code: 'bad-rule' },
  ]);
  editor.type('.fixbook/recipes/unsaved.yaml', renaming().replace('typescript', 'typescrip'));
  expect(await editor.problems()).toContainEqual(expect.stringMatching(/^unsaved\.yaml .*: typescrip$/));
  expect(await editor.labels('.fixbook/recipes/unsaved.yaml', 'recipe: a\nlanguage: ‸')).toContain('rust');
});

test('test runs the examples of recipes given by name, file or folder, and shows a failure as a diff', async () => {
  const project = folder({ ...extending, [OURS]: renaming().replace('after: names.length', 'after: names.len') });
  const run = (...args) => fixbook(project, ['test', ...args]);
  const [byName, byFile, byFolder] = await Promise.all([
    run('size-to-length', 'count-to-length'),
    run(THEIRS, OURS, '--name', 'count', '--json'),
    run('.fixbook', '--json'),
  ]);
  expect(byName.stdout).toMatch(/example 1\n.*\n +-names\.len;\n +\+names\.length;\n[\s\S]*1 passed, 1 failed/);
  expect([byName.exit, byFile.exit, byFolder.exit]).toEqual([1, 0, 1]);
  expect(byFile.json).toMatchObject({ passed: 1, scenarios: [], examples: [{ recipe: 'count-to-length' }] });
  expect(byFolder.json.examples).toMatchObject([{ status: 'failed', expected: 'names.len;', actual: 'names.length;' }]);
});

test('without ast-grep, check and test say what they could not try, and do the rest', async () => {
  const [install, project] = [folder(), folder({ [OURS]: renaming() })];
  const filter = (path) => !/\/dist\/types$/.test(path);
  for (const part of ['bin', 'dist', 'playbooks', 'package.json'])
    cpSync(join(checkout, part), install.path(part), { recursive: true, filter });
  const run = (...args) =>
    new Promise((done) =>
      execFile(
        process.execPath,
        [install.path('bin/run.js'), ...args],
        { cwd: project.root },
        (error, stdout, stderr) => done(`${error?.code ?? 0} ${stdout}${stderr}`),
      ),
    );
  const [checked, tested, alone] = await Promise.all([
    run('check', OURS),
    run('test', OURS, 'verify-landing'),
    run('test', OURS),
  ]);
  expect(checked).toMatch(/^0 .*warning\[no-ast-grep\]/);
  expect(tested).toMatch(/^0 .*no-ast-grep[\s\S]*✓ verify-landing[\s\S]*0 failed, 1 not run/);
  expect(alone).toMatch(/^2 error: Recipes need ast-grep/);
});
