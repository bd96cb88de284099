import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../../support/project.js';
import { fix, measure, typescriptProject } from './fixing.js';

const broken = "export { T } from './m';\n";
const files = { 'm.ts': 'export type T = 1;\n', 'a.ts': broken };

test('modes are kept, and foreign or non-UTF-8 files are left as they are', async () => {
  const latin1 = Buffer.from(`${broken}// caf\xe9\n`, 'latin1');
  const outside = folder({ 'linked.ts': broken });
  const project = typescriptProject({ ...files, 'latin1.ts': latin1, 'node_modules/x/a.ts': broken });
  symlinkSync(outside.path('linked.ts'), project.path('linked.ts'));
  chmodSync(project.path('a.ts'), 0o750);
  const found = await measure(project, 'tsc');
  const { skipped } = await fix(project, [...found, { ...found[0], file: 'node_modules/x/a.ts' }]);

  expect(project.read('a.ts')).toBe("export type { T } from './m';\n");
  expect(statSync(project.path('a.ts')).mode & 0o777).toBe(0o750);
  expect(readFileSync(project.path('latin1.ts'))).toEqual(latin1);
  expect([outside.read('linked.ts'), project.read('node_modules/x/a.ts')]).toEqual([broken, broken]);
  expect(skipped.map(({ reason }) => reason)).toEqual([
    'latin1.ts is not UTF-8.',
    expect.stringMatching(/linked.ts is outside the project/),
    'node_modules/x/a.ts is in node_modules.',
  ]);
});

test('after a crash the remaining files are written, and none twice or over a later edit', async () => {
  const project = typescriptProject({ ...files, 'b.ts': broken, 'c.ts': broken });
  const found = await measure(project, 'tsc');
  await fix(project, found, {}, { stepKey: 'fix/1' });
  project.write({ 'b.ts': broken, 'c.ts': '// mine\n' });

  expect(await fix(project, found, {}, { stepKey: 'fix/1', resumedAfter: 'crash' })).toEqual({
    applied: [{ tool: 'tsc', fix: 'type-only-export', count: 2 }],
    skipped: [{ tool: 'tsc', reason: 'c.ts changed while it was being fixed.' }],
  });
  const mended = "export type { T } from './m';\n";
  expect(['a.ts', 'b.ts', 'c.ts'].map(project.read)).toEqual([mended, mended, '// mine\n']);
});

test('a tool that runs out of time changes nothing, and says so', async () => {
  const project = typescriptProject(files);
  expect(await fix(project, await measure(project, 'tsc'), { timeout: '1ms' })).toEqual({
    applied: [],
    skipped: [{ tool: 'tsc', reason: 'It did not finish in 1ms, and changed nothing.' }],
  });
  expect(project.read('a.ts')).toBe(broken);
});
