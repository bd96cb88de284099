// Bundles the library, the CLI and the workers into dist/. `node scripts/build.js workers` builds only the last,
// with the grammars: what tests that run from source still need.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import glob from 'fast-glob';

const shared = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  outdir: 'dist',
  logLevel: 'warning',
  external: ['typescript'],
  // Its main entry is UMD, which cannot be bundled.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Bundled CommonJS dependencies expect these.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

await build({ ...shared, entryPoints: await glob('plugins/**/*.worker.ts'), entryNames: '[name]' });

mkdirSync('dist/grammars', { recursive: true });
for (const wasm of await glob([
  'node_modules/web-tree-sitter/web-tree-sitter.wasm',
  'node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-{python,javascript,typescript,tsx,go,rust,java}.wasm',
])) {
  // Renamed into place, so that a run beside this build never loads half a file.
  writeFileSync(`dist/grammars/${process.pid}.tmp`, readFileSync(wasm));
  renameSync(`dist/grammars/${process.pid}.tmp`, `dist/grammars/${basename(wasm)}`);
}

if (process.argv[2] !== 'workers') {
  const entryPoints = { index: 'runtime/index.ts', cli: 'cli/main.ts', hook: 'cli/hooks/main.ts' };
  await build({ ...shared, entryPoints, splitting: true });
}
