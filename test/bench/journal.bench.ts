import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, committed, FIXBOOK, figure, REPORT_PEAK, type Row, scratch } from './measuring.js';

const FILES = 500;
const ERRORS_IN_A_FILE = 100;
const ROUNDS = 33;

const CHECK = `! grep -rn BUG src | sed -E "s/^([^:]*):([0-9]+):export const (\\w+).*/\\1(\\2,14): error TS2322: Type 'string' is not assignable to type 'number' in '\\3'./" | grep .`;

/** Each fix adds a line at the top of its file, so no diagnostic is the same in two rounds. Exit 75 pauses the run. */
const AGENT = `cat > /dev/null
grep -q '"mode": *"ask"' "$FIXBOOK_REQUEST" && { echo '{}'; exit; }
echo >> "$0.edits"
edit=$(wc -l < "$0.edits")
if [ $edit -le ${ROUNDS} ]; then sed -i '0,/"BUG"/s//\\n  1/' src/*.ts
elif [ $edit -eq ${ROUNDS + 1} ]; then exit 75
fi`;

function project(): string {
  const scripts = scratch({ 'check.sh': CHECK, 'agent.sh': AGENT });
  const sourceOf = (file: number): string =>
    Array.from({ length: ERRORS_IN_A_FILE }, (_, line) => `export const v${file}_${line}: number = "BUG";\n`).join('');
  return committed({
    ...Object.fromEntries(Array.from({ length: FILES }, (_, file) => [`src/module-${file}.ts`, sourceOf(file)])),
    '.fixbook/config.yaml': JSON.stringify({
      checks: { types: `sh ${scripts}/check.sh` },
      // A recipe would end the run in its first round.
      policy: { 'health-fix': { recipes: [] } },
      agent: { use: 'command', command: ['sh', `${scripts}/agent.sh`] },
    }),
  });
}

function measured(
  cwd: string,
  exit: number,
  ...args: string[]
): { seconds: number; megabytes: number; stdout: string } {
  const start = performance.now();
  const env = { ...process.env, NODE_OPTIONS: `--import=${REPORT_PEAK}` };
  const { status, stdout, stderr } = spawnSync(FIXBOOK, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== exit) throw new Error(`${args.join(' ')} exited with ${status}: ${stderr}${stdout.slice(0, 2000)}`);
  const peaks = [...stderr.matchAll(/peak (\d+)/g)].map(([, kibibytes]) => (Number(kibibytes) * 1024) / 1e6);
  if (peaks.length === 0) throw new Error(`${args.join(' ')} reported no peak of memory.`);
  return { seconds: (performance.now() - start) / 1000, megabytes: Math.max(...peaks), stdout };
}

export function* run(): Generator<Row> {
  const cwd = project();
  const first = measured(cwd, 3, 'run', 'health-fix', '--quiet', '--json');
  const journal = join(cwd, '.git/fixbook/runs', JSON.parse(first.stdout).run, 'journal.jsonl');
  yield figure('the run, up to its pause', first.seconds, 's');
  yield figure('its peak memory', first.megabytes, 'MB');

  const resumed = measured(cwd, 1, 'resume', '--finish', '--quiet', '--json');
  const { initial, remaining } = JSON.parse(resumed.stdout).outputs;
  if (initial !== FILES * ERRORS_IN_A_FILE || remaining !== initial - FILES * ROUNDS)
    throw new Error(`The run went from ${initial} errors to ${remaining}.`);
  yield atMost(`the journal of ${initial} diagnostics over ${ROUNDS} rounds`, statSync(journal).size / 1e6, 'MB', 150);
  yield figure('resume', resumed.seconds, 's');
  yield atMost('its peak memory', resumed.megabytes, 'MB', 1000);

  for (const command of ['explain', 'report', 'undo']) {
    const { seconds, megabytes } = measured(cwd, 0, command, 'last');
    yield figure(command, seconds, 's');
    yield atMost('its peak memory', megabytes, 'MB', 1000);
  }
  const changed = execFileSync('git', ['status', '--porcelain', 'src'], { cwd, encoding: 'utf8' });
  if (changed) throw new Error(`The undo left changes:\n${changed}`);
}
