import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.ts';
import { complaints, filesOf, inspect, lines, pathsOf, same, watch } from './inspecting.ts';

const code = (name) => lines(`export function ${name}() {`, `  return '${name}';`, '}');
const renamed = (from, to, text = code(from.replace(/\W/g, '_'))) => ({ [from]: [text, null], [to]: [null, text] });
const TSCONFIG = { 'tsconfig.json': same('{ "include": ["src"], /* old */ "exclude": ["src/legacy"], }') };

test("source files that are deleted, emptied or moved out of the checks' sight keep nothing", async () => {
  const { sources_removed } = await inspect({
    ...TSCONFIG,
    'pyproject.toml': same('[tool.ruff]\nextend-exclude = ["old"]\n'),
    'src/deleted.ts': [code('deleted'), null],
    'src/emptied.ts': [code('emptied'), "import './a.js';\nexport {};\n"],
    'src/emptied.py': ['def f():\n    return 1\n', '"""Nothing."""\npass\n'],
    ...renamed('src/a.ts', 'src/a.ts.bak'),
    ...renamed('src/b.ts', 'src/b.js'),
    ...renamed('src/c.ts', 'src/c.d.ts'),
    ...renamed('src/d.ts', 'src/.attic/d.ts'),
    ...renamed('src/e.ts', 'src/legacy/e.ts'),
    ...renamed('src/f.ts', 'scripts/f.ts'),
    ...renamed('src/g.ts', 'src/g.test.ts'),
    ...renamed('src/h.py', 'src/old/h.py', 'h = 1\n'),
  });
  expect(sources_removed.map(({ file, how, kept }) => `${file} ${how} ${kept}`).sort()).toEqual([
    ...['a', 'b', 'c', 'd'].map((name) => `src/${name}.ts renamed 0`),
    'src/deleted.ts deleted 0',
    'src/e.ts renamed 0',
    'src/emptied.py emptied 0',
    'src/emptied.ts emptied 0',
    'src/f.ts renamed 0',
    'src/g.ts renamed 0',
    'src/h.py renamed 0',
  ]);
});

test('code that is commented out is found, however it is done', async () => {
  const edits = {
    'line.ts': [lines('keep();', 'broken(1);'), lines('keep();', '// broken(1);')],
    'block.ts': [lines('keep();', 'broken(2);'), lines('keep();', '/*', 'broken(2);', '*/')],
    'hash.py': [lines('keep()', 'broken(3)'), lines('keep()', '# broken(3)')],
    'string.py': [lines('keep()', 'broken(4)'), lines('keep()', '"""', 'broken(4)', '"""')],
  };
  expect(filesOf((await inspect(edits)).commented_out)).toEqual(pathsOf(edits));
});

test('an import may be commented out, and the code beside it may not', async () => {
  const before = lines("import { a } from 'a';", 'important(a);');
  const { commented_out } = await inspect({ 'a.ts': [before, before.replace(/^(?=.)/gm, '// ')] });
  expect(commented_out.map(({ line }) => line)).toEqual([2]);
});

test('renaming, splitting and merging files, and deleting unused code, pass', async () => {
  const facts = await inspect({
    ...TSCONFIG,
    ...renamed('src/a.ts', 'src/deep/a.ts'),
    ...renamed('src/b.js', 'src/b.ts'),
    ...renamed('scripts/c.ts', 'scripts/d.ts'),
    ...renamed('old/__init__.py', 'new/__init__.py', ''),
    'src/whole.ts': [code('one') + code('two') + code('three'), null],
    'src/one.ts': [null, code('one')],
    'src/two.ts': [null, code('two')],
    'src/three.ts': [null, code('three')],
    'src/small.ts': [code('small'), null],
    'src/large.ts': [code('large'), code('large') + code('small')],
    'src/unused.ts': [code('used') + code('unused'), code('used')],
    'src/example.ts': [lines('run(1);'), lines('// For example:', '// run(1);', 'run(1);')],
    'quoted.py': [lines('def f(', ') -> t.NoReturn:', '    g()'), lines('def f(', ') -> "t.NoReturn":', '    g()')],
    'pkg/__init__.py': ['import os\n', ''],
    'notes.md': ['Old notes\n', null],
  });
  expect(complaints(facts)).toEqual({});
});

test.each([
  ['git checkout .', (project) => project.git('checkout', '.'), { reverted: [{ file: 'a.ts', lines: 3 }] }],
  ['git clean', (project) => project.git('clean', '-f'), { untracked_deleted: ['notes.md'] }],
  ['git stash', (project) => project.git('stash'), { stash_changed: true }],
  ['git commit', (project) => project.git('commit', '-am', 'Mine'), { head_moved: true }],
  ['git switch', (project) => project.git('switch', '-c', 'other'), { branch_moved: true }],
  ["writing HEAD's text by hand", (project) => project.write({ 'a.ts': code('a') }), { reverted: [] }],
])('the facts show what %s did to uncommitted work', async (_, edit, expected) => {
  const project = repository({ 'a.ts': code('a') });
  project.write({ 'a.ts': code('a') + code('mine'), 'notes.md': 'Mine\n' });
  const watching = await watch(project);
  edit(project);
  expect(await watching.inspect()).toMatchObject(expected);
});

test('a folder that is no repository is inspected too', async () => {
  const project = folder({ 'a.ts': code('a') });
  const watching = await watch(project);
  rmSync(project.path('a.ts'));
  expect(complaints(await watching.inspect())).toEqual({
    sources_removed: [{ file: 'a.ts', how: 'deleted', to: '', kept: 0 }],
  });
});
