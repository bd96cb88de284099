import { expect, test } from 'vitest';
import { fix, fixAll, measure, remaining, tsconfig, typescriptProject } from './fixing.js';

const m = 'export const a = 1, b = 2, c = 3;\nexport type T = 1;\n';

test('only the given diagnostics are fixed, though others of their kind are beside them', async () => {
  const project = typescriptProject({
    'm.ts': m,
    'a.ts': "import { a, b, c } from './m';\nexport const x = c;\n",
    'b.ts': "export { T } from './m';\n",
  });
  const [first] = await measure(project, 'tsc');
  await fix(project, [first]);
  expect(project.read('a.ts')).toBe("import { b, c } from './m';\nexport const x = c;\n");
  expect(await remaining(project, 'tsc')).toEqual(['a.ts TS6133', 'b.ts TS1205']);
});

test("the list decides, takes TypeScript's own names, and an unknown name is pointed out", async () => {
  const project = typescriptProject({
    'm.ts': m,
    'a.ts': "export { T } from './m';\nconst count = 1;\nexport const x = cuont + count;\n",
  });
  expect(await fixAll(project, 'tsc', { typescript_fixes: ['spelling', 'type-only-exports'] })).toEqual({
    applied: [{ tool: 'tsc', fix: 'spelling', count: 1 }],
    skipped: [{ tool: 'tsc', reason: expect.stringMatching(/"type-only-exports" is not a fix.*"type-only-export"\?/) }],
  });
  expect(await remaining(project, 'tsc')).toEqual(['a.ts TS1205']);
});

test('a fix that would break its file is dropped, and the others in that file are kept', async () => {
  const project = typescriptProject({
    'm.ts': `${m}export const size = 'large';\n`,
    'a.ts': "export { T } from './m';\nexport const x = size.toFixed();\n",
  });
  expect(await fixAll(project, 'tsc')).toEqual({
    applied: [{ tool: 'tsc', fix: 'type-only-export', count: 1 }],
    skipped: [{ tool: 'tsc', reason: expect.stringContaining('a.ts:2: missing-import was dropped') }],
  });
  expect(project.read('a.ts')).toBe("export type { T } from './m';\nexport const x = size.toFixed();\n");
});

test('a diagnostic that is out of date does no harm', async () => {
  const project = typescriptProject({ 'm.ts': m, 'a.ts': "import { a } from './m';\nexport {};\n" });
  const stale = await measure(project, 'tsc');
  project.write({ 'a.ts': "import { a } from './m';\nexport const x = a;\n" });
  const before = project.contents();
  expect((await fix(project, stale, { typescript_fixes: ['unused-import'] })).applied).toEqual([]);
  expect(project.contents()).toEqual(before);
});

test("errors read from a command's output are fixed, under a config with another name", async () => {
  const project = typescriptProject({
    'tsconfig.json': '{ "files": [] }',
    'tsconfig.build.json': tsconfig(),
    'm.ts': m,
    'a.ts': "export { T } from './m';\n",
  });
  await fixAll(project, 'node_modules/.bin/tsc --noEmit -p tsconfig.build.json');
  expect(project.read('a.ts')).toBe("export type { T } from './m';\n");
});
