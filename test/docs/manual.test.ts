import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import * as testing from '../../runtime/testing/index.ts';
import * as plugin from '../../sdk/index.ts';
import { fixbook } from '../support/cli.ts';
import { checkout, folder, repository } from '../support/project.ts';
import { needs } from '../support/tools.ts';

const read = (path) => readFileSync(join(checkout, path), 'utf8');
const pages = glob.sync(['README.md', 'docs/**/*.md'], { cwd: checkout });
const listingIn = (page, path) => new RegExp(`^\`\`\`yaml\n(# ${path}\n.*?)^\`\`\``, 'ms').exec(read(page))[1];

test('every link leads to a file and its heading, and the README leads to every page', () => {
  const targetsOf = (page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => [
      path ? join(dirname(page), path) : page,
      anchor,
    ]);
  const anchorsOf = (page) =>
    read(page)
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const isSound = ([path, anchor]) => existsSync(join(checkout, path)) && (!anchor || anchorsOf(path).includes(anchor));
  expect(pages.flatMap(targetsOf).filter((target) => !isSound(target))).toEqual([]);
  expect(['README.md', ...targetsOf('README.md').map(([path]) => path)]).toEqual(expect.arrayContaining(pages));
});

test.each(glob.sync('docs/playbooks/*.md', { cwd: checkout }))('%s has a graph that is up to date', async (page) => {
  const { json } = await fixbook(folder(), ['graph', /([\w-]+)\.md$/.exec(page)[1], '--format', 'svg', '--json']);
  expect(read(page.replace(/md$/, 'svg')) === json.graph, 'Run `npm run generate`.').toBe(true);
});

test('the page on plugins names all that the API has, and its example is the one that is installed in CI', () => {
  const page = read('docs/plugins.md');
  const spans = page.match(/```.*?```|`[^`]+`/gs).join(' ');
  // The types document the members of the three groups for syntax trees.
  const groups = Object.entries(plugin).filter(
    ([name, value]) => value[Symbol.toStringTag] === 'Module' && !/^(nodes|forms|rules)$/.test(name),
  );
  const names = [plugin, testing, ...groups.map(([, group]) => group)].flatMap(Object.keys);
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(spans))).toEqual([]);
  for (const file of ['index.js', 'todo.test.js']) expect(page).toContain(read(`test/install/outside-plugin/${file}`));
});

test("the README's override passes the check", async () => {
  const path = '.fixbook/playbooks/health-fix.yaml';
  const { json } = await fixbook(folder({ [path]: listingIn('README.md', path) }), ['check', 'health-fix', '--json']);
  expect(json.problems).toEqual([]);
});

test("the manual's recipe passes its example", async () => {
  const path = '.fixbook/recipes/allow-undefined.yaml';
  const { json } = await fixbook(folder({ [path]: listingIn('docs/recipes.md', path) }), ['test', path, '--json']);
  expect(json).toMatchObject({ passed: 1, failed: 0 });
});

needs('actionlint')('the GitHub Actions workflow passes actionlint', async () => {
  const path = '.github/workflows/resolve-findings.yaml';
  const project = repository({ [path]: listingIn('docs/fanout.md', path) });
  expect(await execa('actionlint', { cwd: project.root, reject: false })).toMatchObject({ exitCode: 0, stdout: '' });
});
