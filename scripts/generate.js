// Writes schemas/ and the generated docs from the declarations, and each playbook's graph beside its page.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outfile = join(root, '.tools/generate/files.js');
const entryPoints = [join(root, 'runtime/editor/generated-files.ts')];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });

const { generatedFiles } = await import(pathToFileURL(outfile).href);
for (const [path, text] of Object.entries(generatedFiles(root))) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  console.log(path);
}

for (const page of readdirSync(join(root, 'docs/playbooks')).filter((name) => name.endsWith('.md'))) {
  const name = page.slice(0, -'.md'.length);
  const graph = ['bin/run.js', 'graph', name, '--out', `docs/playbooks/${name}.svg`];
  execFileSync(process.execPath, graph, { cwd: root, stdio: 'inherit' });
}
