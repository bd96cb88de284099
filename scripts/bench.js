// Runs test/bench/*.bench.ts, or only those named: `npm run bench -- snapshots`. Each exports `run`, which gives rows.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { build } from 'esbuild';
import glob from 'fast-glob';

const root = join(import.meta.dirname, '..');
const wanted = process.argv.slice(2);
const files = (await glob('test/bench/*.bench.ts', { cwd: root, absolute: true })).sort();

const scratch = mkdtempSync(join(tmpdir(), 'fixbook-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, {
  PATH: `${join(root, '.tools/bin')}${delimiter}${process.env.PATH}`,
  TMPDIR: scratch,
  XDG_DATA_HOME: scratch,
  GIT_AUTHOR_NAME: 'Bench',
  GIT_AUTHOR_EMAIL: 'bench@example.invalid',
  GIT_COMMITTER_NAME: 'Bench',
  GIT_COMMITTER_EMAIL: 'bench@example.invalid',
});

// Loading certificates can triple the start of bare Node, which would flatter every ratio.
if (process.env.NODE_EXTRA_CA_CERTS) process.env.CERTIFICATES_FOR_NPM = process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_EXTRA_CA_CERTS;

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
