import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { checkout } from './support/project.ts';

const LAYERS = ['engine', 'host', 'workspace', 'sdk', 'plugins', 'runtime', 'cli'];
const PROVIDED = ['tools', 'languages', 'formats', 'agents', 'trackers'];

const sources = glob
  .sync(`{${LAYERS}}/**/*.ts`, { cwd: checkout })
  .map((file) => ({ file, text: readFileSync(join(checkout, file), 'utf8') }));

/** Types and `import()` count too. */
const imports = sources.flatMap(({ file, text }) =>
  ts.preProcessFile(text).importedFiles.map(({ fileName }) => ({
    file,
    target: fileName.startsWith('.') ? join(dirname(file), fileName).replace(/\.js$/, '.ts') : fileName,
    isOurs: fileName.startsWith('.'),
  })),
);
const ours = imports.filter(({ isOurs }) => isOurs);
const listed = (found) => found.map(({ file, target }) => `${file} imports ${target}`);

test(`imports run one way: ${LAYERS.toReversed().join(', ')}`, () => {
  const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);
  expect(ours.length).toBeGreaterThan(500);
  expect(listed(ours.filter(({ file, target }) => layerOf(target) === -1 || layerOf(target) > layerOf(file)))).toEqual(
    [],
  );
});

test("a built-in plugin imports only its own folder and the public API, as a user's must", () => {
  const homeOf = (file) => {
    const [, kind, name, ...inside] = file.split('/');
    if (!PROVIDED.includes(kind)) return `plugins/${kind}/`;
    // The list of a kind imports each of them.
    return name === 'index.ts' ? `plugins/${kind}/` : `plugins/${kind}/${name}${inside.length > 0 ? '/' : ''}`;
  };
  const ofPlugins = ours.filter(({ file }) => file.startsWith('plugins/'));
  expect(
    listed(ofPlugins.filter(({ file, target }) => target !== 'sdk/index.ts' && !target.startsWith(homeOf(file)))),
  ).toEqual([]);
});

test('what keeps runs and projects knows nothing of batches, but for their plugin', () => {
  const intoBatches = ours.filter(
    ({ file, target }) => /^runtime\/(runs|project)\//.test(file) && target.startsWith('runtime/batch/'),
  );
  expect(listed(intoBatches)).toEqual(['runtime/project/built-in-plugins.ts imports runtime/batch/plugin.ts']);
});

test('only the host starts a process, or knows of /proc or the shell', () => {
  const isOutside = ({ file }) => !file.startsWith('host/');
  expect(
    listed(imports.filter(isOutside).filter(({ target }) => /^(execa|(node:)?child_process)$/.test(target))),
  ).toEqual([]);
  expect(
    sources.filter(isOutside).flatMap(({ file, text }) => (/['`]\/(proc\b|bin\/sh)/.test(text) ? file : [])),
  ).toEqual([]);
});

test('no file imports itself by way of others', () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, way) => {
    if (way.includes(file)) cycles.push([...way.slice(way.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) {
      for (const { target } of ours.filter((one) => one.file === file)) visit(target, [...way, file]);
      done.add(file);
    }
  };
  for (const { file } of sources) visit(file, []);
  expect(cycles).toEqual([]);
});
