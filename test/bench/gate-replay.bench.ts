// The gate on the latest merged changes of a real repository: `npm run bench -- gate-replay CLONE CHECKS [INSTALL]`.
// It checks each commit out in the clone. Whether a finding is one that a reviewer would give is for the reader to say.
import { execFileSync, spawnSync } from 'node:child_process';
import { FIXBOOK, type Row } from './measuring.js';

const CHANGES = 30;

export function* run([clone, checks, install = ':']: string[]): Generator<Row> {
  if (!clone || !checks) return;
  const git = (...args: string[]): string => execFileSync('git', args, { cwd: clone, encoding: 'utf8' }).trim();
  const tip = git('rev-parse', 'HEAD');
  const counts = { pass: 0, review: 0, fail: 0, error: 0 };
  try {
    for (const commit of git('rev-list', '--first-parent', `--max-count=${CHANGES}`, '--reverse', tip).split('\n')) {
      git('checkout', '--quiet', '--force', '--detach', commit);
      execFileSync('sh', ['-c', install], { cwd: clone, stdio: 'ignore' });
      const args = ['run', 'gate', '--base', `${commit}^`, '--error-source', checks, '--json', '--quiet'];
      const { stdout } = spawnSync(FIXBOOK, args, { cwd: clone, encoding: 'utf8', maxBuffer: 2 ** 30 });
      const { outcome, message } = JSON.parse(stdout);
      counts[outcome]++;
      console.log(`  ${outcome} ${git('log', '-1', '--format=%h %s')}`);
      if (outcome !== 'pass' || process.env.VERBOSE) console.log(message.replace(/^/gm, '      '));
    }
  } finally {
    git('checkout', '--quiet', '--force', '--detach', tip);
  }
  for (const [outcome, value] of Object.entries(counts)) yield { measure: outcome, value, unit: 'changes' };
}
