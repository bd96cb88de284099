// Copies tree-sitter, the grammars that the built-in languages name, and those that ast-grep lacks, into dist/grammars.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** Their packages hold C sources and an install script too, which makes them three times the size. */
export const NATIVE_GRAMMARS = ['python', 'go', 'rust'];
const PLATFORMS = {
  'linux-x64': 'Linux-X64',
  'linux-arm64': 'Linux-ARM64',
  'darwin-x64': 'macOS-X64',
  'darwin-arm64': 'macOS-ARM64',
};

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
  for (const name of NATIVE_GRAMMARS) {
    for (const [ours, theirs] of Object.entries(PLATFORMS)) {
      const built = `node_modules/@ast-grep/lang-${name}/prebuilds/prebuild-${theirs}/parser.so`;
      copyFileSync(built, `dist/grammars/${name}-${ours}.so`);
    }
  }
}
