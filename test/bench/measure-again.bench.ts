// What it costs to measure after one file is edited, through `check.run` as measure-errors.yaml calls it.
import { deepStrictEqual, ok } from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { checkPlugin } from '../../plugins/check/index.js';
import type { Measurement } from '../../plugins/check/measure/results.js';
import type { Plan } from '../../plugins/check/plan/job.js';
import { RULES } from '../plugins/check/readers/plan-rules.js';
import { act } from '../support/act.js';
import { atMost, checkout, committed, figure, median, type Row } from './measuring.js';
import { COMPILER_OPTIONS, fetchPackage } from './real-packages.js';
import { MEMBERS, workspaceFiles } from './twenty-packages.js';

const MOST_OF_COLD_TSC = 0.6;
const MOST_OF_FULL_RUN = 0.25;
const RXJS_EDITS = 9;
/** It adds an error, so a stale result would show. It adds an export too, so the files that import it are checked again. */
const EDIT = "\nexport const planted: number = 'text';\n";

interface Timed {
  readonly result: Measurement;
  readonly ms: number;
}

function link(root: string, name: string, target: string): void {
  const path = join(root, 'node_modules', name);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.symlinkSync(target, path);
}

function typescriptRepository(files: Record<string, string>): string {
  const root = committed({ ...files, '.gitignore': 'node_modules\n' });
  link(root, 'typescript', join(checkout, 'node_modules/typescript5'));
  link(root, '@types/node', join(checkout, 'node_modules/@types/node'));
  link(root, '.bin/tsc', '../typescript/bin/tsc');
  return root;
}

/** A run's measurements, each from the one before it. One with no `previous` is cold, and complete. */
async function measurer(root: string) {
  const plan: Plan = await act(checkPlugin, 'plan', RULES, { root });
  return async (previous?: Measurement, changed: string[] = []): Promise<Timed> => {
    const since = previous && {
      baseline: previous.diagnostics,
      earlier: { jobs: previous.jobs, diagnostics: previous.diagnostics, changed, defer_tests: true },
    };
    const start = performance.now();
    const result = await act(checkPlugin, 'run', { sources: plan.sources, plan, ...since }, { root });
    return { result, ms: performance.now() - start };
  };
}

/** All but the fingerprints, which a baseline hands on, and the times. */
const verdictOf = ({ clean, diagnostics, jobs }: Measurement) => ({
  clean,
  diagnostics: diagnostics.map(({ fingerprint: _, ...diagnostic }) => diagnostic),
  jobs: jobs.map(({ id, evidence, passed, count }) => ({ id, evidence, passed, count })),
});

/** Edits each file in turn and measures again. The cold run that follows checks the result, and is the next one's start. */
async function afterEdits(root: string, files: readonly string[], against: (cold: Timed) => number) {
  const measure = await measurer(root);
  let cold = await measure();
  const trials: { ratio: number; full: number }[] = [];
  for (const [index, file] of files.entries()) {
    fs.appendFileSync(join(root, file), EDIT.replace('planted', `planted${index}`));
    const again = await measure(cold.result, [file]);
    cold = await measure();
    const full = against(cold);
    ok(again.result.introduced.length > 0, `The error in ${file} was not seen.`);
    deepStrictEqual(verdictOf(again.result), verdictOf(cold.result));
    trials.push({ ratio: again.ms / full, full });
  }
  return trials;
}

async function rxjs(): Promise<Row[]> {
  const source = fetchPackage('rxjs@7.8.2');
  const sources = glob.sync('src/**/*.ts', { cwd: source }).sort();
  const root = typescriptRepository({
    ...Object.fromEntries(sources.map((file) => [file, fs.readFileSync(join(source, file), 'utf8')])),
    'package.json': '{}',
    // Under nodenext its imports would not resolve, and no file would depend on another.
    'tsconfig.json': JSON.stringify({
      compilerOptions: { ...COMPILER_OPTIONS, module: 'esnext', moduleResolution: 'bundler' },
      include: ['src'],
    }),
  });
  const coldTsc = (): number => {
    const start = performance.now();
    spawnSync(join(root, 'node_modules/.bin/tsc'), ['--noEmit', '--pretty', 'false'], { cwd: root, stdio: 'ignore' });
    return performance.now() - start;
  };
  const evenlySpaced = Array.from(
    { length: RXJS_EDITS },
    (_, index) => sources[Math.floor(((index + 0.5) * sources.length) / RXJS_EDITS)],
  );
  const trials = await afterEdits(root, [...evenlySpaced, 'src/internal/Observable.ts'], coldTsc);
  const ratios = trials.map(({ ratio }) => ratio);
  return [
    figure('rxjs: a cold tsc', median(trials.map(({ full }) => full)) / 1000, 's'),
    atMost(`rxjs: again, median of ${RXJS_EDITS} files`, median(ratios.slice(0, -1)), 'times', MOST_OF_COLD_TSC),
    figure('rxjs: again, after Observable.ts', ratios[RXJS_EDITS], 'times'),
  ];
}

async function workspace(): Promise<Row[]> {
  const root = typescriptRepository(workspaceFiles());
  const names = Object.keys(MEMBERS);
  for (const name of names) link(root, `@x/${name}`, `../../packages/${name}`);
  // Every third, so that each layer has its share, and then the one that all depend on.
  const edited = [...names.filter((_, index) => index % 3 === 1), names[0]];
  const trials = await afterEdits(
    root,
    edited.map((name) => `packages/${name}/src/part0.ts`),
    ({ ms }) => ms,
  );
  const ratios = trials.map(({ ratio }) => ratio);
  const some = edited.length - 1;
  return [
    figure(`${names.length} packages: the full run`, median(trials.map(({ full }) => full)) / 1000, 's'),
    atMost(
      `${names.length} packages: again, median of ${some}`,
      median(ratios.slice(0, some)),
      'times',
      MOST_OF_FULL_RUN,
    ),
    figure(`${names.length} packages: again, after the one that all depend on`, ratios[some], 'times'),
  ];
}

export async function run(): Promise<Row[]> {
  return [...(await rxjs()), ...(await workspace())];
}
