import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createExec, newMark } from '../../host/exec.js';
import { countChanges, restoreSnapshot, takeSnapshot } from '../../workspace/git/snapshots.js';
import { atMost, median, type Row } from './measuring.js';

const FILES = 50_000;
const FILES_PER_FOLDER = 20;
const CHANGED = 5;
const ROUNDS = 9;
const TARGET = 4;

const folderOf = (n: number): string => `p${Math.floor(n / 1000)}/d${Math.floor(n / FILES_PER_FOLDER)}`;

/** One attempt's snapshot, diff and restore in a large repository, against one `git status` there. */
export async function run(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), 'fixbook-bench-'));
  const git = (...args: string[]) => execFileSync('git', ['-c', 'gc.auto=0', ...args], { cwd: root });
  const write = (n: number, text: string) =>
    writeFileSync(join(root, folderOf(n), `f${n}.ts`), `export const v${n} = ${text};\n`);
  const storeDirectory = join(root, '.git', 'fixbook');
  const place = {
    root,
    storeDirectory,
    runDirectory: join(storeDirectory, 'run'),
    runId: 'bench',
    exec: createExec(root, newMark()),
  };
  const times: Record<string, number[]> = {};
  async function timed<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    times[name] = [...(times[name] ?? []), performance.now() - start];
    return result;
  }

  try {
    for (let n = 0; n < FILES; n++) {
      if (n % FILES_PER_FOLDER === 0) mkdirSync(join(root, folderOf(n)), { recursive: true });
      write(n, '0');
    }
    // Neither git nor a snapshot trusts the stat data of a file that has only just been written.
    await sleep(2100);
    git('init', '--quiet');
    git('-c', 'core.bigFileThreshold=1', 'add', '--all');
    git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', 'commit', '--quiet', '--message=Start');
    await timed('first snapshot', () => takeSnapshot(place));

    for (let round = 0; round < ROUNDS; round++) {
      const id = await timed('snapshot', () => takeSnapshot(place));
      for (let n = 0; n < CHANGED; n++) write((n * FILES) / CHANGED + round, '1');
      await timed('git status', () => git('--no-optional-locks', 'status', '--porcelain'));
      const changes = await timed('diff', () => countChanges(place, { since: id }));
      const restored = await timed('restore', () => restoreSnapshot(place, id));
      if (changes.length !== CHANGED || restored.files.length !== CHANGED) throw new Error('A change was missed.');
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }

  const typical = (name: string): number => median(times[name] ?? []);
  const ratio = (typical('snapshot') + typical('diff') + typical('restore')) / typical('git status');
  return [
    ...Object.keys(times).map((name) => ({
      measure: `${name}, 50,000 files`,
      value: Math.round(typical(name)),
      unit: 'ms',
    })),
    atMost('snapshot, diff and restore of 5 files among 50,000', ratio, 'x git status', TARGET),
  ];
}
