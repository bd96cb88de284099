import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { filePlugin } from '../../../plugins/file/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';

function projectWithNeighbour() {
  const both = folder({ 'app/src/a.ts': 'a', 'app/..b.ts': 'b', 'app-other/private': 'private' });
  const links = { out: '../app-other', leak: '../app-other/private', dangling: '../app-other/new', loop: 'loop' };
  for (const [name, target] of Object.entries({ ...links, 'alias.ts': 'src/a.ts' })) {
    symlinkSync(target, both.path(`app/${name}`));
  }
  return { both, root: both.path('app') };
}

describe.each([
  ['read', (path) => ({ path })],
  ['exists', (path) => ({ path })],
  ['write', (path) => ({ path, content: 'x' })],
  ['remove', (path) => ({ path })],
  ['glob', (path) => ({ patterns: ['*', path] })],
])('%s', (action, input) => {
  test('cannot leave the project by "..", an absolute path or a link', async () => {
    const { both, root } = projectWithNeighbour();
    const before = both.contents();
    const paths = ['../app-other/private', both.path('app-other/private'), 'out/private', 'out/a/b', 'dangling/c'];
    for (const path of paths) {
      await expect(act(filePlugin, action, input(path), { root })).rejects.toMatchObject({ code: 'outside-project' });
    }
    expect(both.contents()).toEqual(before);
  });
});

test('a link is written through only when it stays inside, and is removed without its target', async () => {
  const { both, root } = projectWithNeighbour();
  const write = (path) => act(filePlugin, 'write', { path, content: 'new' }, { root });
  for (const path of ['leak', 'dangling']) await expect(write(path)).rejects.toMatchObject({ code: 'outside-project' });
  for (const path of ['loop', 'a\0b']) await expect(write(path)).rejects.toMatchObject({ code: 'bad-path' });
  expect(await write('alias.ts')).toEqual({ path: 'src/a.ts', changed: true });
  for (const path of ['leak', 'dangling', 'out']) {
    await act(filePlugin, 'remove', { path }, { root });
    expect(both.exists(`app/${path}`)).toBe(false);
  }
  expect([both.read('app-other/private'), both.contents()['app/alias.ts']]).toEqual(['private', '-> src/a.ts']);
});

test("git's own files cannot be changed", async () => {
  const project = repository();
  symlinkSync('.git/hooks', project.path('hooks'));
  for (const path of ['.git/config', '.GIT/config', 'hooks/pre-commit', 'vendor/lib/.git']) {
    const refusal = { code: 'protected-path' };
    await expect(act(filePlugin, 'write', { path, content: '' }, project)).rejects.toMatchObject(refusal);
    await expect(act(filePlugin, 'remove', { path }, project)).rejects.toMatchObject(refusal);
  }
});

test('exists says what is at a path inside the project', async () => {
  const { both, root } = projectWithNeighbour();
  const kinds = {
    src: 'directory',
    '..b.ts': 'file',
    'alias.ts': 'file',
    [both.path('app/src')]: 'directory',
    no: null,
  };
  for (const [path, kind] of Object.entries(kinds)) {
    expect(await act(filePlugin, 'exists', { path }, { root })).toEqual({ exists: kind !== null, kind });
  }
});

test('glob lists files in order, with dot files and without .git, node_modules or what is ignored', async () => {
  const project = repository({ 'b.ts': '', 'a/.c.ts': '', 'a/node_modules/x/d.ts': '', 'dist/e.ts': '' });
  const { paths } = await act(filePlugin, 'glob', { patterns: ['**', './b.ts'], ignore: ['dist'] }, project);
  expect(paths).toEqual(['.gitignore', 'a/.c.ts', 'b.ts']);
});

test('glob follows no link out of the project', async () => {
  const { root } = projectWithNeighbour();
  const glob = (patterns) => act(filePlugin, 'glob', { patterns }, { root });
  expect((await glob('**')).paths).toEqual(['..b.ts', 'alias.ts', 'src/a.ts']);
  expect((await glob('*/*')).paths).toEqual(['src/a.ts']);
  for (const pattern of ['{src,..}/*', '{*,out/private}', '{*,out/*}']) {
    await expect(glob(pattern)).rejects.toMatchObject({ code: 'outside-project' });
  }
});
