// Runs test/bench/*.bench.ts, or only those named: `npm run bench -- snapshots`. Each exports `run`, which gives rows.
// What follows the names is handed to `run`: `npm run bench -- inspection CLONE...`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { build } from 'esbuild';
import glob from 'fast-glob';

const root = join(import.meta.dirname, '..');
const names = (await glob('test/bench/*.bench.ts', { cwd: root })).map((file) => basename(file, '.bench.ts')).sort();
const given = process.argv.slice(2);
const firstOperand = given.findIndex((word) => !names.includes(word));
const operands = firstOperand === -1 ? [] : given.splice(firstOperand);

function refuseOperands() {
  console.error(`There is no benchmark "${operands[0]}". There are: ${names.join(', ')}.`);
  process.exit(2);
}
if (given.length === 0 && operands.length > 0) refuseOperands();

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

async function load(name) {
  const entryPoints = [join(root, 'test/bench', `${name}.bench.ts`)];
  // Two folders deep, like the source, so that paths from `import.meta` still hold.
  const outfile = join(root, '.tools/bench', `${name}.js`);
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  return { name, run: (await import(outfile)).run };
}

const benchmarks = await Promise.all((given.length > 0 ? given : names).map(load));
if (operands.length > 0 && benchmarks.every(({ run }) => run.length === 0)) refuseOperands();

for (const { name, run } of benchmarks) {
  console.log(`\n${name}`);
  for await (const { measure, value, unit, target, met } of await run(operands)) {
    console.log(`  ${measure}: ${value} ${unit}${target ? ` (target ${target}: ${met ? 'met' : 'MISSED'})` : ''}`);
    if (met === false) process.exitCode = 1;
  }
}
