// Bundles the library, the CLI and the workers into dist/. `node scripts/build.js workers` builds only the last,
// with the grammars and the reporters: what tests that run from source still need.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import glob from 'fast-glob';
import { AS_SCRIPT, bundleCore } from './bundle/core.js';
import { copyGrammars } from './bundle/grammars.js';
import { bundle, writeLicences } from './bundle/licences.js';
import { prebuild } from './bundle/prebuild.js';
import { warmUp } from './bundle/warm-up.js';

const shared = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  outdir: 'dist',
  logLevel: 'warning',
  external: ['typescript', '@ast-grep/napi', 'bullmq', 'ioredis'],
  // Its main entry is UMD, which cannot be bundled.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Bundled CommonJS dependencies expect these.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

// Some files are named by their content, so those of an earlier build would stay, and be packed.
if (process.argv[2] !== 'workers') rmSync('dist', { recursive: true, force: true });

await bundle({ ...shared, entryPoints: await glob('{host,plugins}/**/*.worker.ts'), entryNames: '[name]' });

await copyGrammars();

// The project's own test runner loads these, so they stay as they are written.
mkdirSync('dist/reporters', { recursive: true });
for (const reporter of await glob('{plugins/tools,sdk}/**/*.{cjs,mjs,py}')) {
  copyFileSync(reporter, `dist/reporters/${basename(reporter)}`);
}

if (process.argv[2] !== 'workers') {
  await prebuild();
  await bundleCore(shared, {
    index: './runtime/index.ts',
    plugin: './sdk/index.ts',
    testing: './runtime/testing/index.ts',
    cli: './cli/main.ts',
    triage: './cli/hooks/triage.ts',
    'judge-stop': './cli/hooks/judge-stop.ts',
    'session-start': './cli/hooks/session-start.ts',
  });
  // A hook with nothing to do never loads the core.
  const external = [...shared.external, './triage.js', './judge-stop.js', './session-start.js'];
  // As CommonJS, each event loads only those of Node's modules that it uses.
  const asScript = { ...AS_SCRIPT, outExtension: { '.js': '.cjs' } };
  await bundle({ ...shared, ...asScript, entryPoints: { hook: 'cli/hooks/main.ts' }, external });
  writeLicences('dist/THIRD-PARTY-LICENCES.txt');
  warmUp();
}
