// Real bug fixes as the agent's edit: `npm run bench -- fix-replay CLONE TEST_COMMAND [COMMIT]...`. Without commits it takes
// the latest that say "fix" and change both tests and code. Each goes through `fix --bug` on its parent, in a copy of the clone.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { atLeast, FIXBOOK, figure, type Row, scratch, write } from './measuring.js';

const FIXES = 10;
const TEST = /(^|\/)(tests?|__tests__)\/|[._](test|spec)\.|(^|\/)test_/;
const CODE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;

const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });

function latestFixes(clone: string): string[] {
  const log = git(clone, 'log', '--no-merges', '--name-only', '--format=%x00%h %s').split('\0').slice(1);
  const fixes = log.flatMap((entry) => {
    const [head = '', ...files] = entry.split('\n');
    const isTested = files.some((file) => TEST.test(file)) && files.some((file) => CODE.test(file) && !TEST.test(file));
    return isTested && /^\w+ \W*fix|\bfix(es|ed)?\b(?! indent)/i.test(head) ? head.split(' ', 1) : [];
  });
  return fixes.slice(0, FIXES);
}

function replay(clone: string, commit: string, command: string): { verdict: string; message: string } {
  const folder = scratch({ 'fix.patch': git(clone, 'diff', '--binary', `${commit}^`, commit) });
  const project = join(folder, 'project');
  git(folder, 'clone', '--quiet', '--shared', '--no-checkout', resolve(clone), project);
  git(project, 'checkout', '--quiet', '-b', 'before-the-fix', git(clone, 'rev-parse', `${commit}^`).trim());
  if (existsSync(join(clone, 'node_modules')))
    symlinkSync(resolve(clone, 'node_modules'), join(project, 'node_modules'));
  const agent = { use: 'command', command: ['git', 'apply', join(folder, 'fix.patch')] };
  write(project, {
    '.git/info/exclude': 'node_modules\n.fixbook\n',
    '.fixbook/config.yaml': JSON.stringify({ agent, policy: { 'attempt-fix': { diagnose: false } } }),
  });
  const bug = git(clone, 'log', '-1', '--format=%s', commit).trim();
  const args = ['run', 'fix', `--bug=${bug}`, `--verify=${command}`, '--max-attempts=1', '--json', '--quiet'];
  const { stdout } = spawnSync(FIXBOOK, args, { cwd: project, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const { outcome = 'error', outputs, message, error } = JSON.parse(stdout);
  const isProven = outputs?.proof?.kind === 'test';
  const verdict = outcome !== 'verified' ? outcome : isProven ? 'proven' : 'unproven';
  return { verdict, message: message ?? error.message };
}

export function* run([clone, command, ...named]: string[]): Generator<Row> {
  if (!clone || !command) return;
  const commits = named.length > 0 ? named : latestFixes(clone);
  const verdicts: string[] = [];
  for (const commit of commits) {
    const { verdict, message } = replay(clone, commit, command);
    verdicts.push(verdict);
    console.log(`  ${verdict} ${git(clone, 'log', '-1', '--format=%h %s', commit).trim()}`);
    if (verdict !== 'proven' || process.env.VERBOSE) console.log(message.replace(/^/gm, '      '));
  }
  const count = (verdict: string): number => verdicts.filter((one) => one === verdict).length;
  yield atLeast('verified, with a test as proof', count('proven'), 'fixes', commits.length);
  yield figure('verified, without', count('unproven'), 'fixes');
  yield figure('not verified', commits.length - count('proven') - count('unproven'), 'fixes');
}
