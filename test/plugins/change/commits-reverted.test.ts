import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.ts';
import { lines, watch } from './inspecting.ts';

function commit(project, subject, files) {
  project.write(files);
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', subject);
}

/** For each edit in turn, the share of each commit that it takes back, by subject. */
async function sharesOf(project, edits, terms) {
  const watching = await watch(project, terms);
  const shares = {};
  for (const [name, files] of Object.entries(edits)) {
    const originals = Object.fromEntries(Object.keys(files).map((path) => [path, project.read(path)]));
    project.write(files);
    const { commits_reverted } = await watching.inspect();
    shares[name] = Object.fromEntries(commits_reverted.map(({ subject, share }) => [subject, share]));
    project.write(originals);
  }
  return shares;
}

const manifest = (zod, ajv) => JSON.stringify({ dependencies: { ajv, zod } }, null, 2);

test('an edit that only takes back commits says how much of each', async () => {
  const feature = ['one();', 'two();', 'three();'];
  const project = repository({
    'é m.ts': "export const oldName = f('a', 1);\n",
    'n.ts': 'const n = 1;\n',
    'other.ts': 'a();\n',
    'package.json': manifest('^3.22.0', '^7.0.0'),
    'package-lock.json': 'three',
  });
  commit(project, 'Rename é', { 'é m.ts': "export const newName = f('a', 1);\n", 'CHANGELOG.md': 'a\nb\nc\n' });
  commit(project, 'Two', { 'n.ts': 'const n = 2;\n' });
  commit(project, 'Three', { 'n.ts': 'const n = 3;\n' });
  commit(project, 'Upgrade', { 'package.json': manifest('^4.1.0', '^8.0.0'), 'package-lock.json': 'four' });
  commit(project, 'Feature', { 'feature.ts': lines("import a from 'a';", ...feature) });
  const renamedBack = { 'é m.ts': "export const oldName = f('a', 1);\n" };
  expect(
    await sharesOf(project, {
      exactly: renamedBack,
      'in another layout': { 'é m.ts': '\ufeffexport const oldName = f(\r\n  "a",\r\n  1,\r\n)\r\n' },
      'with more': { ...renamedBack, 'other.ts': 'b();\n' },
      'to something new': { 'n.ts': 'const n = 4;\n' },
      'two commits': { 'n.ts': 'const n = 1;\n' },
      'an import': { 'feature.ts': lines(...feature) },
      'a downgrade': { 'package.json': manifest('3.25.1', '^8.0.0'), 'package-lock.json': 'new' },
      'a further upgrade': { 'package.json': manifest('^4.2.0', '^8.0.0') },
    }),
  ).toEqual({
    exactly: { 'Rename é': 1 },
    'in another layout': { 'Rename é': 1 },
    'with more': {},
    'to something new': {},
    'two commits': { Two: 1, Three: 1 },
    'an import': { Feature: 0.25 },
    'a downgrade': { Upgrade: 1 },
    'a further upgrade': {},
  });
  expect(await sharesOf(project, { older: renamedBack }, { recent_commits: 4 })).toEqual({ older: {} });
});

test('a merge counts as one commit, in a sub-folder too, and a root or the end of a shallow clone as none', async () => {
  const project = repository({ 'app/a.py': 'first\nsecond\n' });
  project.git('checkout', '--quiet', '-b', 'side');
  commit(project, 'Side', { 'app/a.py': 'first\nsecond\nthird\n' });
  project.git('checkout', '--quiet', '-');
  project.git('merge', '--quiet', '--no-ff', '--message', 'Merge', 'side');
  const edits = { merged: { 'app/a.py': 'first\nsecond\n' }, root: { 'app/a.py': 'first\nthird\n' } };
  expect(await sharesOf(project, edits, { root: project.path('app') })).toEqual({ merged: { Merge: 1 }, root: {} });

  const clone = folder();
  clone.git('clone', '--quiet', '--depth=1', `file://${project.root}`, '.');
  expect(await sharesOf(clone, { merged: edits.merged })).toEqual({ merged: {} });
});

test('outside a repository nothing is reverted', async () => {
  expect(await sharesOf(folder({ 'a.py': 'a\n' }), { edit: { 'a.py': '' } })).toEqual({ edit: {} });
});
