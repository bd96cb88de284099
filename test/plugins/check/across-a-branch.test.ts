import { expect, test } from 'vitest';
import { folder } from '../../support/project.js';
import { check } from './check.js';

/** The diagnostics of some files, in which `// CODE message` marks each. */
async function marked(files, more = {}) {
  const bare = Object.entries(files).map(([file, text]) => [file, text.replace(/ \/\/ .*/g, '')]);
  const list = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, at) => {
      const [, code, message] = / \/\/ (\w+) (.*)/.exec(line) ?? [];
      return code ? { file, line: at + 1, code, message, ...more } : [];
    }),
  );
  return (await check(folder(Object.fromEntries(bare)), 'parse', { text: JSON.stringify(list) })).diagnostics;
}

const inFunction = (name, line) => `function ${name}() {\n  ${line}\n}\n`;
const [f, g] = [inFunction('f', 'use(1); // E1 wrong'), inFunction('g', 'use(2); // E1 wrong')];
const renames = [{ from: 'src/old.ts', to: 'lib/new.ts' }];

test.each([
  ['a renamed file', { 'src/old.ts': f }, { 'lib/new.ts': f + g }, ['lib/new.ts:5']],
  [
    'a message that quotes a renamed module',
    { 'a.ts': `import { x } from './src/old.js'; // E2 Module '"./src/old.js"' has no x` },
    { 'a.ts': `import { x } from './lib/new.js'; // E2 Module '"./lib/new.js"' has no x` },
    [],
  ],
  [
    'another way to the same missing file',
    { 'src/old.ts': `import './gone'; // E2 Cannot find './gone'` },
    { 'lib/new.ts': `import '../src/gone'; // E2 Cannot find '../src/gone'` },
    [],
  ],
  [
    'a moved function, and its like in its place',
    { 'a.ts': f },
    { 'a.ts': f.replace('f(', 'h('), 'b.ts': f },
    ['a.ts:2'],
  ],
  ['a copied function', { 'b.ts': f }, { 'a.ts': f, 'b.ts': `\n${f}` }, ['a.ts:2']],
  ['other words', { 'a.ts': f }, { 'a.ts': f.replace('wrong', 'mistaken') }, []],
  ['another code', { 'a.ts': f }, { 'a.ts': f.replace('E1', 'E3') }, ['a.ts:2']],
  ['an edited line', { 'a.ts': f }, { 'a.ts': f.replace('use(1)', 'use(3)') }, []],
  ['one fixed, and its like in another function', { 'a.ts': f }, { 'a.ts': inFunction('f', '') + g }, ['a.ts:5']],
])('across a branch with %s, only what it wrote is new', async (_, old, now, expected) => {
  const [before, after] = [await marked(old), await marked(now)];
  const result = await check(folder(), 'compare', { before, after, renames, lenient: true });
  const places = (list) => list.map(({ file, line }) => `${file}:${line}`);
  expect(places(result.introduced)).toEqual(expected);
  expect(places(after.filter(({ fingerprint }) => !result.old.includes(fingerprint)))).toEqual(expected);
  expect(result.fixed.length + result.persisting.length).toBe(before.length);
});

test('a failing test in another file is new, and so is a warning that became an error', async () => {
  const introduced = async (before, after) =>
    (await check(folder(), 'compare', { before: await before, after: await after, renames, lenient: true })).introduced;
  const failing = (file) => marked({ [file]: f }, { kind: 'test' });
  expect(await introduced(failing('a.ts'), failing('b.ts'))).toMatchObject([{ kind: 'test', file: 'b.ts' }]);
  expect(await introduced(failing('src/old.ts'), failing('lib/new.ts'))).toEqual([]);
  expect(await introduced(marked({ 'a.ts': f }, { severity: 'warning' }), marked({ 'a.ts': f }))).toHaveLength(1);
});
