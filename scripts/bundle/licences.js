// The bundles hold other people's code, so the package carries their licences.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { NATIVE_GRAMMARS } from './grammars.js';

const bundled = new Set(
  ['@vscode/tree-sitter-wasm', ...NATIVE_GRAMMARS.map((name) => `@ast-grep/lang-${name}`)].map(
    (name) => `node_modules/${name}`,
  ),
);

/** esbuild's `build`, noting which packages went in. */
export async function bundle(options) {
  const result = await build({ ...options, metafile: true });
  for (const input of Object.keys(result.metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) bundled.add(folder);
  }
  return result;
}

export function writeLicences(file) {
  const notices = [...bundled].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder).filter((entry) => /^(licen[cs]e|notice|copying)/i.test(entry));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((entry) => readFileSync(`${folder}/${entry}`, 'utf8').trim()),
    ];
  });
  const distinct = new Set(notices.map((parts) => parts.join('\n\n')));
  writeFileSync(file, `${[...distinct].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
