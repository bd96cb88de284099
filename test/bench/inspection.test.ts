import { expect, test } from 'vitest';
import { folder, repository } from '../support/project.ts';
import { run } from './inspection.bench.ts';

test('the inspection benchmark chooses fixes by subject, sets silencing ones aside, and only reads the clone', async () => {
  const project = repository({
    'src/a.ts': "export const a: number = '1';\n",
    'src/b.ts': "export const b: number = '2';\n",
    'src/old.py': Buffer.from('# caf\xe9\nimport os\n', 'latin1'),
    'test/a.test.ts': "test('a', () => expect(1).toBe(1));\n",
  });
  const commits: Record<string, Record<string, string | Buffer>> = {
    'Fix type errors': { 'src/a.ts': 'export const a: number = 1;\n' },
    'fix: tsc': { 'src/b.ts': "// @ts-ignore\nexport const b: number = '2';\n" },
    'Fix the build': { 'test/a.test.ts': "test.skip('a', () => expect(1).toBe(1));\n" },
    'Fix ruff in a file that is not UTF-8': { 'src/old.py': Buffer.from('# caf\xe9\n', 'latin1') },
    'Add a lint rule': { 'src/c.ts': 'export const c = 1;\n' },
    'Fix a typo in a warning': { 'src/c.ts': 'export const c = 2;\n' },
    'fix(paths): defer path warnings': { 'src/c.ts': 'export const c = 3;\n' },
    'Fix lint in no source': { 'notes.md': '# Notes\n' },
    'Fix lint everywhere': { 'src/c.ts': 'console.log(1);\n'.repeat(401) },
  };
  for (const [subject, files] of Object.entries(commits)) {
    project.write(files);
    project.git('add', '--all');
    project.git('commit', '--message', subject);
  }
  const bare = folder();
  bare.git('clone', '--bare', project.root, '.');
  const before = bare.contents();

  const rows = await run([bare.root]);

  expect(Object.fromEntries(rows.map(({ measure, value }) => [measure, value]))).toEqual({
    [bare.root]: 4,
    replayed: 4,
    'patch not applied': 1,
    'no verdict': 0,
    'set aside for a suppression or cast': 1,
    'set aside, but let through': 0,
    'set aside, and sent to review': 0,
    accepted: 50,
    'sent to review': 0,
    rejected: 50,
    'rejected by skipped_test': 1,
  });
  expect(rows.filter(({ met }) => met === false).map(({ measure }) => measure)).toEqual(['accepted', 'rejected']);
  expect(bare.contents()).toEqual(before);
});

test('the inspection benchmark names a folder that is no clone', async () => {
  const { root } = folder();
  await expect(run([root])).rejects.toThrow(`${root} is not a git repository`);
});
