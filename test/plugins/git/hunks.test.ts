import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.ts';
import { act } from '../../support/act.ts';
import { repository } from '../../support/project.ts';

const git = (root, name, input = {}) => act(gitPlugin, name, input, { root });

test('a hunk is a run of changed lines, or a file that is new, deleted or not text', async () => {
  const project = repository({ 'app/a.txt': '1\n2\n3\n4\n', 'app/gone é.txt': 'x\n', 'app/z.bin': 'a\0' });
  const root = project.path('app');
  const { id: since } = await git(root, 'snapshot');
  rmSync(project.path('app/gone é.txt'));
  project.write({ 'app/a.txt': 'one\nand\n2\n4\n', 'app/new one.txt': '', 'app/z.bin': 'b\0' });
  expect((await git(root, 'hunks', { since })).hunks).toEqual([
    { id: 0, file: 'a.txt', line: 1, end_line: 2 },
    { id: 1, file: 'a.txt', line: 4, end_line: 3 },
    { id: 2, file: 'gone é.txt', line: 0, end_line: 0 },
    { id: 3, file: 'new one.txt', line: 0, end_line: 0 },
    { id: 4, file: 'z.bin', line: 0, end_line: 0 },
  ]);
  expect((await git(root, 'patch', { since, hunks: [1], from_top: true })).patch).toContain('+++ b/app/a.txt');
});

test('neighbouring lines that were each edited in place can be taken apart', async () => {
  const project = repository({ 'a.txt': 'let a = "1";\nlet b = "2";' });
  const { id: since } = await git(project.root, 'snapshot');
  project.write({ 'a.txt': 'let a = 1;\nlet b = 2;' });
  const { patch } = await git(project.root, 'patch', { since, hunks: [1] });
  await git(project.root, 'restore', { snapshot: since });
  await git(project.root, 'apply', { patch });
  expect(project.read('a.txt')).toBe('let a = "1";\nlet b = 2;');
});

test('any choice of hunks applies, and makes just those changes', async () => {
  const change = fc.record({
    gap: fc.integer({ min: 1, max: 9 }),
    old: fc.nat(2),
    fresh: fc.nat(2),
    chosen: fc.boolean(),
  });
  const file = fc.record({
    changes: fc.array(
      change.filter(({ old, fresh }) => old + fresh > 0),
      { minLength: 1, maxLength: 6 },
    ),
    eol: fc.constantFrom('\n', '\r\n'),
    isCut: fc.boolean(),
  });
  const files = fc.sample(file, { seed: 14, numRuns: 60 });
  const numbered = (count, label) => Array.from({ length: count }, (_, line) => `${label} ${line}`);
  const tree = (isMade) =>
    Object.fromEntries(
      files.map(({ changes, eol, isCut }, index) => {
        const lines = changes.flatMap((one, at) => [
          ...(isMade(one) ? numbered(one.fresh, `++ something new ${at}`) : numbered(one.old, `-- old ${at}`)),
          ...numbered(one.gap, `@@ same ${at}`),
        ]);
        return [`${100 + index}.txt`, lines.join(eol) + (isCut ? '' : eol)];
      }),
    );
  const project = repository(tree(() => false));
  const { id: since } = await git(project.root, 'snapshot');
  project.write(tree(() => true));
  const hunks = files.flatMap(({ changes }) => changes).flatMap(({ chosen }, id) => (chosen ? id : []));
  const { patch } = await git(project.root, 'patch', { since, hunks });
  await git(project.root, 'restore', { snapshot: since });

  expect(await git(project.root, 'apply', { patch })).toMatchObject({ applied: true });
  for (const [path, text] of Object.entries(tree(({ chosen }) => chosen))) expect(project.read(path)).toBe(text);
});
