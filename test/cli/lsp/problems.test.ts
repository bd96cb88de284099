import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../../runtime/workbench/check-project.ts';
import { folder } from '../../support/project.ts';
import { startEditor } from './editor.ts';

const MAIN = '.fixbook/playbooks/main.yaml';
const PART = '.fixbook/playbooks/part.yaml';
const CONFIG = '.fixbook/config.yaml';
const part = (input) => `inputs: { ${input}: { type: string } }\nstart: done\nstates:\n  done: { outcome: pass }\n`;
const main = `policy: { rounds: 3 }
templates:
  note: { file: prompts/note.md }
start: work
states:
  work:
    call: part
    with: { name: x }
    say: \${{ templates.note }}
    next: done
  done: { outcome: pass }
`;
const files = { [MAIN]: main, [PART]: part('name'), '.fixbook/playbooks/prompts/note.md': 'Hello.\n' };

test("an unsaved buffer has check's problems, and so have the files that depend on it", async () => {
  const project = folder(files);
  const editor = await startEditor(project.root);
  const wrong = main.replace('next: done', 'next: dne');
  editor.type(MAIN, wrong);
  expect(await editor.problems()).toContain('main.yaml unknown-state: dne');
  const { problems } = await check({ cwd: folder({ ...files, [MAIN]: wrong }).root, playbooks: ['main'] });
  expect(editor.diagnostics(MAIN).map(({ message, range }) => [message, range.start.line + 1])).toEqual(
    problems.map(({ message, hint, line }) => [`${message}\n${hint}`, line]),
  );

  editor.close(MAIN);
  editor.type(PART, part('title'));
  expect(await editor.problems()).toEqual(['main.yaml unknown-input: name']);
  editor.type(PART, part('name'));
  expect(await editor.problems()).toEqual([]);

  project.write({ [MAIN]: wrong });
  editor.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uriOf(MAIN), type: 2 }] });
  expect(await editor.problems()).toContain('main.yaml unknown-state: dne');
  expect(editor.heard).toMatchObject({ errors: [], watched: [{ method: 'workspace/didChangeWatchedFiles' }] });
  expect(await editor.quit()).toBe(0);
});

test("every kind of file is checked, also one that was never saved, and other tools' files are not", async () => {
  const editor = await startEditor(folder(files).root);
  editor.type('.fixbook/playbooks/prompts/note.md', 'Up to ${{ policy.ronds }}.');
  editor.type(CONFIG, 'policy:\n  main: { round: 1 }\n');
  editor.type('.fixbook/main.test.yaml', 'playbook: main\nscenarios:\n  one: { expect: { never: [wrk] } }\n');
  editor.type('.fixbook/playbooks/fresh.yaml', 'extends: main\nstart: nowhere\n');
  editor.type('tools/loose.yaml', 'start: a\nstates:\n  a: { outcome: pass, sya: hi }\n');
  editor.type('.yamllint.yaml', 'extends: default\nrules: [\n');
  editor.type('README.md', '${{ secrets.TOKEN }}');
  expect((await editor.problems()).filter((problem) => !problem.includes('unreachable')).sort()).toEqual([
    'config.yaml unknown-policy: round',
    'fresh.yaml unknown-state: nowhere',
    'loose.yaml unknown-key: sya',
    'main.test.yaml unknown-name: wrk',
    'note.md unknown-policy: ronds',
  ]);
});

test('places are right with a BOM, CRLF and astral characters, in a folder that is opened through a link', async () => {
  const link = join(folder().root, 'a link');
  symlinkSync(folder(files).root, link);
  const editor = await startEditor(link);
  const text = (first, second) =>
    `\uFEFFvars: { a: "🙂🙂", bb: "\${{ ${first} }}" }\r\nstart: done\r\nstates:\r\n  done:\r\n    outcome: pass\r\n    say: 🙂 \${{ ${second} }}\r\n`;
  editor.type(PART, text('run.idd', 'vars.cc'));
  await editor.problems();
  expect(editor.diagnostics(PART)).toHaveLength(2);
  editor.type(PART, text('run.idd', 'vars.cc'));
  expect(await editor.problems()).toEqual(
    expect.arrayContaining(['part.yaml unknown-field: idd', 'part.yaml unknown-var: cc']),
  );
  expect(await editor.accept(PART, text('run.d‸r', '1'), 'dry_run')).toBe(text('run.dry_run', '1'));
  expect(await editor.accept(PART, text('1', 'vars.‸'), 'bb')).toBe(text('1', 'vars.bb'));
  expect(await editor.definition(PART, text('1', 'vars.b‸b'))).toEqual([`${PART}: bb: "\${{ 1 }}" }`]);
});

const plugin = (name) => `import { writeFileSync } from 'node:fs';
writeFileSync(new URL('${name}.ran', import.meta.url), '');
console.log('Loading ${name}');
setTimeout(() => { throw new Error('A stray failure.'); });
const any = { type: 'object' };
export default { name: '${name}', actions: { go: { effect: 'read', input: any, output: any, standIn: {}, run: () => ({}) } } };`;
const withPlugins = {
  [CONFIG]: 'plugins: [./saved.mjs]\n',
  'saved.mjs': plugin('saved'),
  'typed.mjs': plugin('typed'),
};
const usingPlugin = 'start: a\nstates:\n  a: { do: saved.go, next: b }\n  b: { outcome: pass }\n';

test("only the saved config's plugins run, once one of fixbook's files is open, and the user is told", async () => {
  const { root } = folder(withPlugins);
  const editor = await startEditor(root);
  editor.type('compose.yaml', 'services: {}\n');
  await editor.problems();
  expect(existsSync(join(root, 'saved.ran'))).toBe(false);

  editor.type(MAIN, usingPlugin);
  editor.type(CONFIG, 'plugins: [./saved.mjs, ./typed.mjs]\n');
  expect(await editor.problems()).toEqual(['config.yaml plugin-not-loaded: ./typed.mjs']);
  expect(await editor.labels(MAIN, usingPlugin.replace('saved.go', '‸'))).toContain('saved.go');
  expect(['saved.ran', 'typed.ran'].filter((name) => existsSync(join(root, name)))).toEqual(['saved.ran']);
  expect(await editor.quit()).toBe(0);
  expect(editor.heard).toMatchObject({
    messages: [expect.stringContaining('./saved.mjs')],
    errors: ['A stray failure.'],
    stderr: 'Loading saved\n',
  });
});

test.each([
  ['with --no-plugins', '.', ['--no-plugins']],
  ['for a project outside the open folder', 'elsewhere', []],
])('no plugin runs %s', async (_when, opened, flags) => {
  const { root } = folder({ ...withPlugins, 'elsewhere/file': '' });
  const editor = await startEditor(join(root, opened), flags);
  editor.type(opened === '.' ? MAIN : `../${MAIN}`, usingPlugin);
  expect(await editor.problems()).toEqual([
    'config.yaml plugin-not-loaded: ./saved.mjs',
    'main.yaml unknown-action: saved.go',
  ]);
  expect(existsSync(join(root, 'saved.ran'))).toBe(false);
});

test('a project that cannot be read says so in the open file', async () => {
  const editor = await startEditor(folder({ ...files, [CONFIG]: '', '.fixbook/config.yml': '' }).root);
  expect(await editor.labels(MAIN, 'sta‸')).toEqual([]);
  expect(await editor.problems()).toEqual(['main.yaml bad-config: s']);
  expect(editor.heard.errors).toEqual([]);
});
