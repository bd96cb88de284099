import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkPlugin } from '../../../../plugins/check/index.js';
import { chooseChecks } from '../../../../runtime/list-checks.ts';
import { act } from '../../../support/act.js';
import { repository } from '../../../support/project.js';
import { fix, fixAll, measure, side, texts, tsconfig, typescriptProject } from './fixing.js';

const protected_paths = ['./gen/', '**/*.lock'];

test("a tool's fix writes no protected file: not one given, one behind a link, or one where it uncovers errors", async () => {
  const broken = "export { T } from './m.js';\n";
  const cases = {
    'package.json': '{ "type": "module" }',
    'tsconfig.json': tsconfig({ module: 'nodenext' }),
    'm.ts': 'export type T = 1;\n',
    'a.ts': [broken, "export type { T } from './m.js';\n"],
    'barrel.ts': ["export type { T } from './m';\n", "export type { T } from './m.js';\n"],
    'gen/given.ts': "export { T } from '../m.js';\n",
    'gen/uncovered.ts': "export { T } from '../barrel.js';\n",
    'gen/target.txt': broken,
  };
  const project = typescriptProject(side(cases, 0));
  symlinkSync('gen/target.txt', project.path('link.ts'));
  const { skipped } = await fixAll(project, 'tsc', { protected_paths });
  expect(texts(project, cases)).toEqual(side(cases, 1));
  expect(skipped.map(({ reason }) => reason).join()).toMatch(/in protected_paths: gen\/given.ts.*link.ts.*/s);
  expect(skipped.map(({ reason }) => reason).join()).toContain('gen/uncovered.ts');
});

test('a formatter and its fix leave protected files as they are', async () => {
  const project = repository({
    'package.json': '{ "scripts": { "lint": "prettier --check *.js gen" } }\n',
    '.prettierrc': '{}\n',
    'a.js': 'a( )',
    'b.js': 'b( )',
    'gen/c.js': 'c( )',
  });
  project.install('prettier');
  const { root } = project;
  const skipped = [{ tool: 'prettier', reason: 'Left alone, in protected_paths: gen/c.js.' }];
  const { plan } = await chooseChecks({ cwd: root });
  const input = { files: ['a.js', 'gen/c.js'], plan, protected_paths };
  expect(await act(checkPlugin, 'format', input, { root })).toEqual({ changed: ['a.js'], skipped });
  expect((await fix(project, await measure(project, 'prettier'), { protected_paths })).skipped).toEqual(skipped);
  expect(['a.js', 'b.js', 'gen/c.js'].map(project.read)).toEqual(['a();\n', 'b();\n', 'c( )']);
});

const diagnostics = [
  {
    kind: 'finding',
    suggestion: '',
    fingerprint: 'a',
    source: 'own',
    tool: 'own',
    file: 'a.txt',
    line: 1,
    column: 1,
    code: 'x',
    message: 'No.',
    severity: 'error',
  },
];
const withFix = (command) => ({ config: { checks: { own: { run: 'false', fix: command } } } });

test("what a check's own fix wrote there is put back, whether or not git knows the file", async () => {
  const files = { 'a.txt': 'old', 'gen/edited': 'old', 'gen/deleted': 'old', 'x/y.lock': 'old', 'gen/ignored': 'old' };
  const project = repository({ ...files, '.gitignore': 'ignored*\n' });
  project.write({ 'gen/edited': 'uncommitted' });
  const before = project.contents();
  const command = 'printf new | tee a.txt gen/edited gen/added gen/ignored gen/ignored2 x/y.lock; rm gen/deleted';
  expect(await fix(project, diagnostics, { protected_paths }, withFix(command))).toEqual({
    applied: [{ tool: 'own', fix: command, count: 1 }],
    skipped: [
      {
        tool: 'own',
        reason: 'Put back, in protected_paths: gen/added, gen/deleted, gen/edited, x/y.lock, gen/ignored and 1 more.',
      },
    ],
  });
  expect(project.contents()).toEqual({ ...before, 'a.txt': before['a.txt'].replace('old', 'new') });
});

test('it is put back after a crash too', async () => {
  const project = repository({ 'a.txt': 'old', 'gen/b': 'old' });
  const remembered = [];
  await fix(project, diagnostics, { protected_paths }, { ...withFix('true'), remember: (one) => remembered.push(one) });
  project.write({ 'gen/b': 'half done' });
  const resumed = { ...withFix('true'), resumedAfter: 'crash', remembered: remembered[0] };
  await fix(project, diagnostics, { protected_paths }, resumed);
  expect(project.read('gen/b')).toBe('old');
});
