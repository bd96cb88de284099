// Parses the built-in playbooks and compiles the built-in schemas into dist/prebuilt, so that no start has to.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

export async function prebuild() {
  const outfile = 'dist/prebuilt-files.js';
  const entryPoints = ['runtime/bundle/prebuilt-files.ts'];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const { prebuiltFiles } = await import(pathToFileURL(outfile));
  rmSync(outfile);
  mkdirSync('dist/prebuilt');
  for (const [name, bytes] of prebuiltFiles()) writeFileSync(`dist/prebuilt/${name}`, bytes);
}
