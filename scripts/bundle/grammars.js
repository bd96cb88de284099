// Copies tree-sitter, and the grammars that the built-in languages name, into dist/grammars.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

export async function copyGrammars() {
  const outfile = `dist/languages-${process.pid}.js`;
  const entryPoints = ['plugins/languages/index.ts'];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const { BUILT_IN_LANGUAGES } = await import(pathToFileURL(outfile)).finally(() => rmSync(outfile));
  const grammars = BUILT_IN_LANGUAGES.flatMap((language) => Object.keys(language.grammars));
  mkdirSync('dist/grammars', { recursive: true });
  for (const wasm of [
    'node_modules/web-tree-sitter/web-tree-sitter.wasm',
    ...grammars.map((name) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
  ]) {
    copyFileSync(wasm, `dist/grammars/${basename(wasm)}`);
  }
}
