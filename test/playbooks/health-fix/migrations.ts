import { folder } from '../../support/project.ts';
import { brokenProject } from './broken-project.ts';

const numbers = (count) => Array.from({ length: count }, (_, at) => at);

/** A library's `size()` has become `count()`. Each file also calls a `size()` that is still there. */
export function renamedMethod({ files, each, noun = 'bag' }) {
  const type = noun.toUpperCase();
  const uses = (file) =>
    numbers(each).map(
      (at) => `export const ${noun}${file}_${at} = (${noun}${at}: ${type}) => ${noun}${at}.size() + set.size();\n`,
    );
  return Object.fromEntries([
    ['src/a.ts', `export interface ${type} { count(): number }\n`],
    ['src/b.ts', 'export const set = { size: () => 1, count: () => 2 };\n'],
    ...numbers(files).map((file) => [
      `src/${noun}${file}.ts`,
      `import type { ${type} } from './a';\nimport { set } from './b';\n\n${uses(file).join('')}`,
    ]),
  ]);
}

const ONE_SITE = `
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
const [pattern, replacement] = [new RegExp(process.argv[2]), process.argv[3]];
const file = readdirSync('src').map((name) => 'src/' + name).find((path) => pattern.test(readFileSync(path, 'utf8')));
writeFileSync(file, readFileSync(file, 'utf8').replace(pattern, replacement));
`;

/** A scripted agent's step that makes one replacement, in the first file that has a match. */
export function oneSite(pattern, replacement, reply) {
  const script = folder({ 'one-site.mjs': ONE_SITE }).path('one-site.mjs');
  return { shell: `${process.execPath} ${script} '${pattern.source}' '${replacement}'`, reply };
}

export const renameOne = () => oneSite(/(\d)\.size\(/, '$1.count(');

export const migration = (files, edits, more = {}) => brokenProject(edits, { files, ...more });
