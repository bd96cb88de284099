// The gate with a remembered base, against the checks that it runs, on a real package's source with its old errors.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { atMost, checkout, FIXBOOK, figure, inTurns, type Row, scratch, timed } from './measuring.js';
import { COMPILER_OPTIONS, fetchPackage } from './real-packages.js';

const ROUNDS = 7;
const TARGET = 1.3;

export function run(): Row[] {
  const root = scratch({
    '.gitignore': 'node_modules\n',
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ['src'] }),
  });
  fs.cpSync(join(fetchPackage('rxjs@7.8.2'), 'src'), join(root, 'src'), { recursive: true });
  for (const name of fs.readdirSync(join(root, 'src')))
    if (name.startsWith('tsconfig')) fs.rmSync(join(root, 'src', name));
  for (const folder of ['.bin', '@types']) fs.mkdirSync(join(root, 'node_modules', folder), { recursive: true });
  fs.symlinkSync(join(checkout, 'node_modules/typescript5'), join(root, 'node_modules/typescript'));
  fs.symlinkSync(join(checkout, 'node_modules/@types/node'), join(root, 'node_modules/@types/node'));
  fs.symlinkSync('../typescript/bin/tsc', join(root, 'node_modules/.bin/tsc'));
  execFileSync('sh', ['-c', 'git init --quiet && git add --all && git commit --quiet --message=Start'], { cwd: root });

  let [edits, oldErrors] = [0, 0];
  const gate = ({ isCold }): number => {
    // Most of the package imports this file, and each round is another change.
    fs.appendFileSync(join(root, 'src/internal/Observable.ts'), `export const added${++edits} = ${edits};\n`);
    const cache = join(root, '.git/fixbook/check-cache');
    for (const name of isCold ? fs.readdirSync(cache) : [])
      if (name !== 'measurements') fs.rmSync(join(cache, name), { recursive: true });
    const { ms, stdout } = timed(root, [FIXBOOK, 'run', 'gate', '--json', '--quiet']);
    oldErrors = JSON.parse(stdout).outputs.old_errors;
    return ms;
  };
  const checks = (): number => {
    const start = performance.now();
    spawnSync('node_modules/.bin/tsc', ['--noEmit', '--pretty', 'false'], { cwd: root, stdio: 'ignore' });
    return performance.now() - start;
  };
  const first = gate({ isCold: false });
  const times = inTurns(ROUNDS, { checks, cold: () => gate({ isCold: true }), warm: () => gate({ isCold: false }) });
  return [
    figure(`tsc on rxjs, with ${oldErrors} old errors`, times.median('checks') / 1000, 's'),
    figure('the gate, measuring the base too', first / times.median('checks'), 'x the checks'),
    atMost('with the base remembered', times.ratio('warm', 'checks'), 'x the checks', TARGET),
    figure("the same, with tsc's build info removed", times.ratio('cold', 'checks'), 'x the checks'),
    figure('which adds', (times.median('cold') - times.median('checks')) / 1000, 's'),
  ];
}
