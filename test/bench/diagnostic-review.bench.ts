import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import glob from 'fast-glob';
import { atLeast, atMost, FIXBOOK, median, REPORT_PEAK, type Row, rounded } from './measuring.js';
import { brief, ownFindings, type Reviewed, scopesUnlikeAst } from './python-oracle.js';

/** Packages of the standard library that every Python 3 has. xml is not among them, since ty 0.0.28 panics on it. */
const PACKAGES =
  'asyncio collections concurrent email html http importlib json logging multiprocessing unittest urllib wsgiref';
const RUFF_CONFIG = '[lint]\nselect = ["E", "F", "W", "I", "N", "B", "UP", "ERA", "FBT", "ISC"]\n';
const ROUNDS = 41;

function project(copies: number): string {
  const library = execFileSync('python3', ['-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))'])
    .toString()
    .trim();
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'fixbook-bench-')));
  const files = glob.sync(`{${PACKAGES.replaceAll(' ', ',')}}/**/*.py`, { cwd: library, ignore: ['**/test/**'] });
  for (let copy = 0; copy < copies; copy++)
    for (const file of files) cpSync(join(library, file), join(root, `copy${copy}`, file));
  writeFileSync(join(root, 'ruff.toml'), RUFF_CONFIG);
  execFileSync('git', ['init', '--quiet'], { cwd: root });
  return root;
}

/** Runs a program that ends with findings. */
function timed(root: string, program: string, ...args: string[]): { seconds: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 });
  // Node exits with 1 when it crashes too, but then prints no findings.
  if (status !== 1 || stdout === '') throw new Error(`${program} exited with ${status}: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

function review(root: string, ...flags: string[]): ReturnType<typeof timed> {
  return timed(root, FIXBOOK, 'run', 'diagnostic-review', 'all', ...flags);
}

function differences(ours: string[], theirs: string[]): string[] {
  const surplus = new Map<string, number>();
  for (const one of ours) surplus.set(one, (surplus.get(one) ?? 0) + 1);
  for (const one of theirs) surplus.set(one, (surplus.get(one) ?? 0) - 1);
  return [...surplus].flatMap(([one, count]) => (count === 0 ? [] : [`${count}: ${one}`]));
}

/** A review of real Python against ruff, ty and Python's `ast`, for truth and for speed, then of ten copies of it. */
export async function run(): Promise<Row[]> {
  const [small, large] = [project(1), project(10)];
  try {
    const files = glob.sync('**/*.py', { cwd: small, absolute: true });
    const lines = files.reduce((total, file) => total + readFileSync(file, 'latin1').split('\n').length - 1, 0);
    const findings: Reviewed[] = JSON.parse(review(small, '--json').stdout).outputs.findings;
    const unequal = differences(findings.map(brief), ownFindings(small));
    const unlike = scopesUnlikeAst(small, findings);
    for (const line of [...unequal, ...unlike].slice(0, 20)) console.log(`  ${line}`);

    const rounds = Array.from({ length: ROUNDS }, () => ({
      theirs: timed(small, 'ruff', 'check', '--no-cache').seconds + timed(small, 'ty', 'check').seconds,
      ours: review(small).seconds,
    }));
    const ours = median(rounds.map((round) => round.ours));
    const tenfold = timed(
      large,
      'env',
      `NODE_OPTIONS=--import=${REPORT_PEAK}`,
      FIXBOOK,
      'run',
      'diagnostic-review',
      'all',
      '--json',
    );
    return [
      atLeast('real Python', lines, 'lines', 70_000),
      atLeast('findings', findings.length, 'findings', 2000),
      atMost("findings unlike ruff's and ty's own", unequal.length, 'findings', 0),
      atMost('scopes unlike those of ast', unlike.length, 'scopes', 0),
      { measure: 'ruff, then ty', value: rounded(median(rounds.map(({ theirs }) => theirs))), unit: 's' },
      { measure: 'all', value: rounded(ours), unit: 's' },
      atMost('all', median(rounds.map((round) => round.ours / round.theirs)), 'x ruff, then ty', 1.8),
      atLeast(
        'findings in ten times the code',
        JSON.parse(tenfold.stdout).outputs.findings.length,
        'findings',
        9 * findings.length,
      ),
      atMost('all --json on ten times the code', tenfold.seconds / ours, 'x the time', 12),
      atMost("fixbook's peak memory there", Number(/peak (\d+)/.exec(tenfold.stderr)?.[1]) / 1024, 'MiB', 950),
    ];
  } finally {
    for (const root of [small, large]) rmSync(root, { recursive: true, force: true });
  }
}
