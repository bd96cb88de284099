import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export interface Row {
  measure: string;
  value: number;
  unit: string;
  target?: string;
  met?: boolean;
}

export const checkout = join(import.meta.dirname, '../..');
/** Started by its own first line, as an installed `fixbook` is. */
export const FIXBOOK = join(checkout, 'bin/run.js');
export const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
export const rounded = (value: number): number => Number(value.toFixed(2));
export const figure = (measure: string, value: number, unit: string): Row => ({ measure, value: rounded(value), unit });

export function atMost(measure: string, value: number, unit: string, most: number): Row {
  return { ...figure(measure, value, unit), target: `at most ${most}`, met: value <= most };
}

export function atLeast(measure: string, value: number, unit: string, least: number): Row {
  return { ...figure(measure, value, unit), target: `at least ${least}`, met: value >= least };
}

export function write(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** A temporary folder. The script that runs the benchmarks removes them all. */
export function scratch(files: Record<string, string> = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bench-')));
  write(root, files);
  return root;
}

export function committed(files: Record<string, string>): string {
  const root = scratch(files);
  execFileSync('sh', ['-c', 'git init --quiet && git add --all && git commit --quiet --message=Start'], { cwd: root });
  return root;
}

/** Runs a program that must succeed. */
export function timed(cwd: string, [program = '', ...args]: string[]): { ms: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}: ${stderr}${stdout}`);
  return { ms: performance.now() - start, stdout };
}

/** Each measurement once a round, so that other work on the machine slows all alike. */
export function inTurns<Name extends string>(rounds: number, measurements: Record<Name, () => number>) {
  const entries = Object.entries<() => number>(measurements);
  const results = Array.from({ length: rounds }, () =>
    Object.fromEntries(entries.map(([name, take]) => [name, take()])),
  );
  return {
    median: (name: Name): number => median(results.map((round) => round[name])),
    ratio: (name: Name, to: Name): number => median(results.map((round) => round[name] / round[to])),
  };
}
