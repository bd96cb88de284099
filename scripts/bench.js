// Runs test/bench/*.bench.ts, or only those named: `npm run bench -- snapshots`. Each exports `run`, which gives rows.
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import glob from 'fast-glob';

const root = join(import.meta.dirname, '..');
const wanted = process.argv.slice(2);
const files = (await glob('test/bench/*.bench.ts', { cwd: root, absolute: true })).sort();

for (const file of files) {
  const name = basename(file, '.bench.ts');
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  // Two folders deep, like the source, so that paths from `import.meta` still hold.
  const outfile = join(root, '.tools/bench', `${name}.js`);
  await build({ entryPoints: [file], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  console.log(`\n${name}`);
  for (const { measure, value, unit, target, met } of await (await import(outfile)).run()) {
    console.log(`  ${measure}: ${value} ${unit}${target ? ` (target ${target}: ${met ? 'met' : 'MISSED'})` : ''}`);
    if (met === false) process.exitCode = 1;
  }
}
