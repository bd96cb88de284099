// Writes schemas/ and the generated docs from the declarations. runtime/editor/generated-files.ts lists them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outfile = join(root, '.tools/generate/files.js');
const entryPoints = [join(root, 'runtime/editor/generated-files.ts')];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });

const { generatedFiles } = await import(pathToFileURL(outfile).href);
for (const [path, text] of Object.entries(generatedFiles())) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  console.log(path);
}
