// What it costs to apply a recipe, in runs of the checker and in fixbook's own time.
import { deepStrictEqual } from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, checkout, committed, FIXBOOK, figure, median, type Row, scratch, write } from './measuring.js';

const MOST_CHECKER_RUNS = 3;
const MOST_FOR_TENFOLD = 12;
const ROUNDS = 3;
/** In the second kind of project, so many of the sites are ones at which the recipe causes an error. */
const ONE_BAD_IN = 100;

const RECIPE = `recipe: size-to-count
language: typescript
for: { tool: tsc, code: TS2339 }
rules: [{ rule: { pattern: $BAG.size() }, fix: $BAG.count() }]
examples: [{ message: m, at: size, before: a.size(), after: a.count() }]
`;

interface Shape {
  readonly files: number;
  readonly each: number;
  readonly hasBadSites?: boolean;
}

function projectOf({ files, each, hasBadSites }: Shape, log: string): string {
  const site = (at: number): string =>
    `export const use${at} = (bag: Bag): ${hasBadSites && at % ONE_BAD_IN === 0 ? 'string' : 'number'} => bag.size();\n`;
  const sources = Array.from({ length: files }, (_, file) => [
    `src/use${file}.ts`,
    `import type { Bag } from './bag';\n${Array.from({ length: each }, (_, at) => site(file * each + at)).join('')}`,
  ]);
  const root = committed({
    ...Object.fromEntries(sources),
    'src/bag.ts': 'export interface Bag {\n  count(): number;\n}\n',
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [], lib: ['es5'] } }),
    '.gitignore': 'node_modules\n',
    '.fixbook/recipes/size-to-count.yaml': RECIPE,
  });
  const tsc = join(checkout, 'node_modules/typescript5/bin/tsc');
  write(root, {
    'node_modules/.bin/tsc': `#!/bin/sh\nstart=$(date +%s%3N)\n'${tsc}' "$@"\nexit=$?\necho "$(($(date +%s%3N) - start)) $*" >> '${log}'\nexit $exit\n`,
  });
  return root;
}

/** The run's first measurement finds the errors, and is no cost of the recipe. */
function applied(shape: Shape): { checkerRuns: number; ownMs: number } {
  const log = join(scratch(), 'tsc.log');
  const cwd = projectOf(shape, log);
  const start = performance.now();
  const { stdout } = spawnSync(FIXBOOK, ['run', 'health-fix', '--json'], { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const ms = performance.now() - start;
  const sites = shape.files * shape.each;
  const bad = shape.hasBadSites ? sites / ONE_BAD_IN : 0;
  const { remaining, fixed_by } = JSON.parse(stdout).outputs;
  deepStrictEqual([fixed_by.recipes, remaining], [sites - bad, bad]);
  const runs = readFileSync(log, 'utf8').trim().split('\n');
  return { checkerRuns: runs.length - 1, ownMs: ms - runs.reduce((sum, line) => sum + Number.parseInt(line, 10), 0) };
}

function tenfold(measure: string, small: Shape, large: Shape): Row[] {
  const rounds = Array.from({ length: ROUNDS }, () => [applied(small).ownMs, applied(large).ownMs]);
  return [
    figure(`${measure}: our own time for 1,000 sites`, median(rounds.map(([one]) => one)) / 1000, 's'),
    atMost(`${measure}: for 10,000`, median(rounds.map(([one, ten]) => ten / one)), 'times', MOST_FOR_TENFOLD),
  ];
}

export function* run(): Generator<Row> {
  const usual = { files: 200, each: 5 };
  yield atMost('1,000 sites in 200 files', applied(usual).checkerRuns, 'runs of tsc', MOST_CHECKER_RUNS);
  yield atMost(
    'the same, where ten cause an error',
    applied({ ...usual, hasBadSites: true }).checkerRuns,
    'runs of tsc',
    MOST_CHECKER_RUNS,
  );
  yield* tenfold('ten times the files', usual, { files: 2000, each: 5 });
  yield* tenfold('ten times the sites in each of 20 files', { files: 20, each: 50 }, { files: 20, each: 500 });
}
