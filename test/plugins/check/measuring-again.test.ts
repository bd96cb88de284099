import { expect, test } from 'vitest';
import { repository } from '../../support/project.ts';
import { brief, run, tsconfig } from './check.ts';
import { measurer, monorepo, RIGHT, WRONG } from './workspace.ts';

const ranIn = ({ jobs }) =>
  jobs
    .filter(({ reused }) => !reused)
    .map(({ command }) => /(\w+)\)$/.exec(command)[1])
    .sort();
const again = (measure, { jobs, diagnostics }, changed, more) =>
  measure({ baseline: diagnostics, earlier: { jobs, diagnostics, changed, ...more } });

test.each([
  ['packages/docs/src/b.ts', ['docs']],
  ['packages/core/src/b.ts', ['app', 'core']],
  ['packages/docs/shared.json', ['app', 'core', 'docs']],
  ['notes.ts', ['app', 'core', 'docs']],
])('after a change to %s, %j run again, and the result is that of a complete run', async (file, expected) => {
  const project = monorepo({}, { 'packages/app/src/a.ts': WRONG });
  const measure = await measurer(project);
  const first = await measure();
  project.write({ [file]: WRONG });
  const second = await again(measure, first, [file]);
  expect(ranIn(second)).toEqual(expected);
  expect(second.diagnostics).toEqual((await measure()).diagnostics);
});

test('an import that no manifest declares is seen too', async () => {
  const project = monorepo(
    {},
    { 'packages/docs/src/a.ts': 'import { a } from "../../app/src/a";\nexport const b: number = a;\n' },
  );
  const measure = await measurer(project);
  const first = await measure();
  project.write({ 'packages/app/src/a.ts': 'export const a = "a";\n' });
  expect(brief(await again(measure, first, ['packages/app/src/a.ts']))).toEqual([
    'finding packages/docs/src/a.ts:2 TS2322',
  ]);
});

test('a build is made again for a package that needs it, since its output may be of an attempt that was undone', async () => {
  const turbo = { 'turbo.json': JSON.stringify({ tasks: { typecheck: { dependsOn: ['^build'] }, build: {} } }) };
  const project = monorepo({ check: 'turbo typecheck' }, turbo, {
    typecheck: 'tsc --noEmit',
    build: 'printf x >> ../../ran',
  });
  const measure = await measurer(project);
  const first = await measure();
  await again(measure, first, ['packages/docs/src/a.ts']);
  expect(project.read('ran')).toBe('x');
  await again(measure, first, ['packages/app/src/a.ts']);
  expect(project.read('ran')).toBe('xx');
});

test('tests can be put off, and then be run alone', async () => {
  const project = monorepo({}, { '.fixbook/config.yaml': 'checks: { test: "printf x >> ran" }' });
  const measure = await measurer(project);
  const first = await measure();
  project.write({ 'a.ts': RIGHT });
  const second = await again(measure, first, ['a.ts'], { defer_tests: true });
  expect([second.jobs.map(({ deferred }) => deferred), project.read('ran')]).toEqual([
    [false, false, false, true],
    'x',
  ]);
  const third = await again(measure, second, []);
  expect([third.jobs.some(({ deferred, reused }) => deferred || reused), project.read('ran')]).toEqual([false, 'xx']);
});

test("tsc's cache is outside the work tree, and an error keeps its words however it orders a union", async () => {
  const project = repository({
    'tsconfig.json': tsconfig(),
    'a.ts': 'export const first: "y" = "y";\n',
    'b.ts': 'declare const either: "x" | "y";\nexport const n: number[] = [either].map((one) => one);\n',
  });
  project.install('typescript', 'typescript5');
  const { diagnostics: baseline } = await run(project, 'tsc');
  project.write({ 'b.ts': `${project.read('b.ts')}export const more = 1;\n` });
  expect(await run(project, 'tsc', { baseline })).toMatchObject({ diagnostics: baseline, fixed: [], introduced: [] });
  expect(baseline[0].message).toContain('"y" | "x"');
  expect([project.git('status', '--porcelain', '--ignored'), project.exists('.git/fixbook/check-cache')]).toEqual([
    ' M b.ts\n!! node_modules/',
    true,
  ]);
});
