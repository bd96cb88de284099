// Bundles the library, the CLI and the workers into dist/. `node scripts/build.js workers` builds only the last.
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
  // Bundled CommonJS dependencies expect these.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

await build({ ...shared, entryPoints: await glob('plugins/**/*.worker.ts'), entryNames: '[name]' });

if (process.argv[2] !== 'workers') {
  await build({ ...shared, entryPoints: { index: 'runtime/index.ts', cli: 'cli/main.ts' }, splitting: true });
}
