import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { brief, check, outputOf, run, tsconfig, typescriptProject } from './check.js';

const WRONG = 'export const a: number = "a";\n';

function workspace(version, coreOptions = {}) {
  const options = { composite: true, outDir: 'dist', rootDir: 'src', module: 'nodenext', noEmitOnError: true };
  const project = typescriptProject(
    {
      'tsconfig.json': JSON.stringify({ files: [], references: [{ path: 'app' }, { path: 'core' }] }),
      'core/package.json': JSON.stringify({ name: '@our/core', types: 'dist/index.d.ts' }),
      'core/tsconfig.json': tsconfig({ ...options, ...coreOptions }),
      'core/src/index.ts': WRONG,
      'app/tsconfig.json': tsconfig(options, { references: [{ path: '../core' }] }),
      'app/src/by-name.ts': 'import { a } from "@our/core";\nexport const b: string = a;\n',
      'app/src/by-path.ts': 'import { a } from "../../core/src/index.js";\nexport const b: string = a;\n',
    },
    version,
  );
  mkdirSync(project.path('node_modules/@our'));
  symlinkSync('../../core', project.path('node_modules/@our/core'));
  return project;
}
const WORKSPACE_ERRORS = [
  'finding app/src/by-name.ts:2 TS2322',
  'finding app/src/by-path.ts:2 TS2322',
  'finding core/src/index.ts:1 TS2322',
];

describe.each(['typescript5', 'typescript', 'typescript7'])('%s', (version) => {
  test('errors are reported whole, and nothing is written', async () => {
    const files = {
      'tsconfig.json': tsconfig({ composite: true }),
      'a (1).ts': 'export const f: (a: string) => void = (a: number) => {};\n',
    };
    const project = typescriptProject(files, version);
    const before = project.contents();
    const result = await run(project, 'tsc');
    expect(result.diagnostics).toMatchObject([
      { source: 'tsc', file: 'a (1).ts', line: 1, column: 14, code: 'TS2322' },
    ]);
    expect(result.diagnostics[0].message).toContain("\n  Types of parameters 'a' and 'a' are incompatible.");
    expect(result).toMatchObject({ clean: false, checks: [{ command: 'tsc --noEmit', status: 'findings' }] });
    expect(project.contents()).toEqual(before);
  });

  test('every referenced project is checked on a fresh clone, and nothing is built in it', async () => {
    const project = workspace(version);
    const before = project.contents();
    expect(brief(await run(project, 'tsc'))).toEqual(WORKSPACE_ERRORS);
    expect(project.contents()).toEqual(before);
  });
});

test('a stale build is neither believed nor overwritten', async () => {
  const project = workspace('typescript7');
  project.write({ 'core/dist/index.d.ts': 'export declare const a: string;\n' });
  const before = project.contents();
  expect(brief(await run(project, 'tsc'))).toEqual(WORKSPACE_ERRORS);
  expect(project.contents()).toEqual(before);
});

test('an absolute outDir is not written to', async () => {
  const project = workspace('typescript7');
  project.write({ 'core/tsconfig.json': tsconfig({ composite: true, outDir: project.path('out') }) });
  expect((await run(project, 'tsc')).clean).toBe(false);
  expect(project.exists('out')).toBe(false);
});

test('a solution of projects that emit nothing reports an error that they share once', async () => {
  const project = typescriptProject({
    'tsconfig.json': JSON.stringify({
      files: [],
      references: [{ path: 'tsconfig.a.json' }, { path: 'tsconfig.b.json' }],
    }),
    'tsconfig.a.json': tsconfig({ noEmit: true }),
    'tsconfig.b.json': tsconfig({ noEmit: true }),
    'a.ts': WRONG,
  });
  expect(brief(await run(project, 'tsc'))).toEqual(['finding a.ts:1 TS2322']);
});

test.each([
  ['an unknown option', tsconfig({ nonsense: true })],
  ['broken JSON', '{ "compilerOptions": { "types": [] '],
  ['a missing types package', tsconfig({ types: ['absent'] })],
  ['a missing reference', JSON.stringify({ files: [], references: [{ path: 'absent' }] })],
  ['a cycle of references', tsconfig({}, { references: [{ path: '.' }] })],
])('%s is a config error', async (_, config) => {
  const { diagnostics } = await run(typescriptProject({ 'tsconfig.json': config, 'a.ts': 'export {};\n' }), 'tsc');
  expect(new Set(diagnostics.map(({ kind }) => kind))).toEqual(new Set(['config']));
});

test('only a parse error is a syntax error', async () => {
  const project = typescriptProject({
    'tsconfig.json': tsconfig({ verbatimModuleSyntax: true, module: 'preserve' }),
    'a.ts': 'export type A = 1;\n',
    'b.ts': 'import { A } from "./a";\nexport { A } from "./a";\nimport B from "./a";\n',
  });
  expect(brief(await run(project, 'tsc'))).toEqual([
    'finding b.ts:1 TS1484',
    'finding b.ts:2 TS1205',
    'finding b.ts:3 TS1192',
  ]);
  project.write({ 'a.ts': 'export const a = ;\n' });
  expect(brief(await run(project, 'tsc', { paths: ['b.ts'] }))).toEqual(['syntax a.ts:1 TS1109']);
});

test('paths narrow the report, and one that tsc does not see is not called clean', async () => {
  const files = { 'src/a.ts': WRONG, 'src/b.ts': 'export {};\n', 'c.ts': WRONG };
  const project = typescriptProject({ ...files, 'tsconfig.json': tsconfig({}, { include: ['src'] }) });
  expect((await run(project, 'tsc', { paths: ['src/b.ts'] })).clean).toBe(true);
  expect(brief(await run(project, 'tsc', { paths: ['src'] }))).toEqual(['finding src/a.ts:1 TS2322']);
  await expect(run(project, 'tsc', { paths: ['c.ts'] })).rejects.toMatchObject({ code: 'nothing-checked' });
});

test('noCheck does not make a project clean', async () => {
  const project = typescriptProject({ 'tsconfig.json': tsconfig({ noCheck: true }), 'a.ts': WRONG });
  expect(brief(await run(project, 'tsc'))).toEqual(['finding a.ts:1 TS2322']);
});

test('nor does a noCheck that is inherited', async () => {
  const project = typescriptProject({
    'tsconfig.json': tsconfig({}, { extends: ['./configs/base'] }),
    'configs/base.json': '{ /* shared */ "extends": "fast" }',
    'node_modules/fast/tsconfig.json': '{ "compilerOptions": { "noCheck": true } }',
    'a.ts': WRONG,
  });
  expect(brief(await run(project, 'tsc'))).toEqual(['finding a.ts:1 TS2322']);
});

test('--pretty output reads the same as a measurement', async () => {
  const project = typescriptProject({ 'a.ts': `${WRONG}export const o: { a: 1 } = {};\n` });
  const parsed = await check(project, 'parse', { text: outputOf(project, 'tsc --noEmit --pretty') });
  expect(parsed).toEqual({ diagnostics: (await run(project, 'tsc')).diagnostics, sources: ['tsc'] });
  expect(parsed.diagnostics).toHaveLength(2);
});
