import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runAction } from '../../runtime/testing/index.ts';
import { defineAction, documents } from '../../sdk/index.ts';
import { folder, repository } from '../support/project.ts';

const HOOKS = { no_verify: false, timeout: '1m' };

/** Runs `work` as the action of a user's plugin, and gives what it returns. */
async function inStep({ root }, work, options = {}) {
  let result: unknown;
  const run = async (_, context) => {
    result = await work(context);
    return {};
  };
  const schema = { type: 'object' };
  const action = defineAction({ description: '', effect: 'write', input: schema, output: schema, standIn: {}, run });
  await runAction(action, {}, { root, ...options });
  return result;
}

test('a write keeps the BOM, the line ends and the mode, and says whether it changed anything', async () => {
  const project = folder({ 'a.json': '\uFEFF{\r\n"a": 1}\r\n' });
  chmodSync(join(project.root, 'a.json'), 0o750);
  await inStep(project, ({ files }) => {
    expect([files.readJson('a.json'), files.readYaml('none.yaml')]).toEqual([{ a: 1 }, undefined]);
    expect([files.write('a.json', '[\n]\n'), files.write('a.json', '[\n]\n')]).toEqual([true, false]);
    expect(files.read('a.json')).toMatchObject({ raw: '\uFEFF[\r\n]\r\n', text: '[\n]\n' });
  });
  expect(statSync(join(project.root, 'a.json')).mode & 0o777).toBe(0o750);
});

test.each([
  ['../a', 'outside-project'],
  ['out/a', 'outside-project'],
  ['.git/config', 'protected-path'],
  ['secrets/a', 'protected-path'],
])('a write to %s is refused', async (path, code) => {
  const project = repository();
  symlinkSync(folder().root, join(project.root, 'out'));
  await expect(inStep(project, ({ files }) => files.write(path, 'x', ['secrets']))).rejects.toMatchObject({ code });
});

test('a snapshot gives what changed, the bytes of both sides, and the way back', async () => {
  const project = repository({ 'app/a': 'one\n', 'app/b': 'one\n', 'app/.gitignore': '*.log\n', top: 'up' });
  const before = project.contents();
  const notices = [];
  const work = async (context) => {
    const { files, snapshots } = context.at('app');
    const since = await snapshots.take();
    files.write('a', 'two\n');
    files.write('c.log', 'ignored');
    files.remove('b');
    const changes = await snapshots.diff({ since });
    expect(changes).toMatchObject([
      { path: 'a', status: 'modified', added: 1, removed: 1 },
      { path: 'b', status: 'deleted', after: null },
    ]);
    const sides = [changes[0].before, changes[0].after, changes[1].before];
    const contents = await snapshots.contents(sides);
    expect(sides.map(({ hash }) => String(contents.get(hash)))).toEqual(['one\n', 'two\n', 'one\n']);
    expect(String(await snapshots.read(since, '../top'))).toBe('up');
    expect(await snapshots.ignored(since)).toEqual(['c.log']);
    expect((await snapshots.restore(since)).files).toEqual(['a', 'b']);
    files.remove('c.log');
  };
  await inStep(project, work, { notify: (message) => notices.push(message) });
  expect(project.contents()).toEqual(before);
  expect(notices).toEqual([expect.stringContaining('To get the replaced files back')]);
});

test('commitFiles commits the named files as a hook leaves them, and none of what is staged', async () => {
  const project = repository({ a: '1', gone: '1', staged: '1' });
  project.write({ '.git/hooks/pre-commit': '#!/bin/sh\nprintf tidy > a\ngit add staged\n', a: '2', staged: '2' });
  chmodSync(join(project.root, '.git/hooks/pre-commit'), 0o755);
  project.git('add', 'staged');
  const result = await inStep(project, ({ files, git }) => {
    files.remove('gone');
    return git.commitFiles({ ...HOOKS, message: 'Mine', paths: ['a', 'gone'] });
  });
  expect(result).toMatchObject({ status: 'committed', commit: project.git('rev-parse', 'HEAD'), files: ['a', 'gone'] });
  expect([project.git('show', 'HEAD:a'), project.git('status', '--short')]).toEqual(['tidy', 'M  staged']);
});

test("git's failure is a result of run and an error of output", async () => {
  await inStep(repository(), async ({ git }) => {
    expect(await git.output(['log', '--format=%s'])).toBe('Start');
    expect((await git.run(['rev-parse', '--verify', 'none'])).ok).toBe(false);
    await expect(git.output(['rev-parse', '--verify', 'none'])).rejects.toMatchObject({ code: 'git-failed' });
  });
});

test('steps that want the same lock take turns', async () => {
  const project = folder();
  const events = [];
  const hold = (context) =>
    context.locked(join(context.storeDirectory, 'mine'), async () => {
      events.push('in');
      await sleep(20);
      events.push('out');
    });
  await Promise.all([inStep(project, hold), inStep(project, hold)]);
  expect(events).toEqual(['in', 'out', 'in', 'out']);
});

test('Markdown is read as blocks, wherever they are nested', async () => {
  const text = '## A `b`\n\n- [c](d.md)\n  ```js\n  # e\n  ```\n\n<!--\n# f\n-->\n\n| g |\n|-|\n| **h** |\n';
  expect(await documents.readMarkdown(text)).toMatchObject([
    { kind: 'heading', level: 2, source: 'A `b`', text: 'A b', codeSpans: ['b'] },
    { kind: 'paragraph', text: 'c', link: 'd.md' },
    { kind: 'code', language: 'js', text: '# e\n', start: 3, end: 6 },
    { kind: 'row', isHeader: true },
    { kind: 'row', isHeader: false, cells: [{ text: 'h' }] },
  ]);
});

test.each([
  ['---\na: 1\n---\nb\n---\n', ['---\n', 'a: 1\n', '---\n', 'b\n---\n']],
  ['---\n---', ['---\n', '', '---', '']],
  ['---\na: 1\n', ['---\n', '', '', 'a: 1\n']],
  ['a\n---\nb\n---\n', ['', '', '', 'a\n---\nb\n---\n']],
])('the frontmatter of %j', (text, parts) => {
  expect(Object.values(documents.splitFrontmatter(text))).toEqual(parts);
});
