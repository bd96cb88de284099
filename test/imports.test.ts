import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { checkout } from './support/project.ts';

const LAYERS = ['engine', 'host', 'workspace', 'sdk', 'plugins', 'runtime', 'cli'];
const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);

test('imports run one way: cli, runtime, plugins, sdk, engine', () => {
  const imports = glob.sync(`{${LAYERS}}/**/*.ts`, { cwd: checkout }).flatMap((file) => {
    const specifiers = readFileSync(join(checkout, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g);
    return [...specifiers].map(([, specifier]) => ({ file, target: join(dirname(file), specifier) }));
  });
  expect(imports.length).toBeGreaterThan(500);
  expect(imports.filter(({ file, target }) => layerOf(target) === -1 || layerOf(target) > layerOf(file))).toEqual([]);
});
