// Repairs a temporary copy of examples/broken-typescript, with no key and no model.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const checkout = join(import.meta.dirname, '..');
const project = mkdtempSync(join(tmpdir(), 'fixbook-demo-'));
const programs = { fixbook: join(checkout, 'bin/run.js'), tsc: join(checkout, 'node_modules/typescript/bin/tsc') };

function git(...args) {
  const { status, error } = spawnSync('git', args, { cwd: project, stdio: ['ignore', 'ignore', 'inherit'] });
  if (status === 0) return;
  console.error(error ? 'The demo needs git. Install it, and run `npm start` again.' : `git ${args[0]} failed.`);
  process.exit(2);
}

function show(program, ...args) {
  console.log(`\n$ ${[program, ...args].join(' ')}`);
  return spawnSync(process.execPath, [programs[program], ...args], { cwd: project, stdio: 'inherit' }).status;
}

cpSync(join(checkout, 'examples/broken-typescript'), project, { recursive: true });
mkdirSync(join(project, 'node_modules/.bin'), { recursive: true });
symlinkSync(join(checkout, 'node_modules/typescript'), join(project, 'node_modules/typescript'));
symlinkSync(programs.tsc, join(project, 'node_modules/.bin/tsc'));
git('init', '--quiet', '--initial-branch=main');
const settings = {
  'user.name': 'fixbook demo',
  'user.email': 'demo@example.invalid',
  'commit.gpgsign': 'false',
  'core.hooksPath': '.git/hooks',
};
for (const setting of Object.entries(settings)) git('config', ...setting);
git('add', '--all');
git('commit', '--quiet', '--message', 'A project with type errors');

console.log(`A copy of examples/broken-typescript is in ${project}.`);
show('tsc', '--pretty', 'false');
const outcome = show('fixbook', 'run', 'health-fix');
show('fixbook', 'explain', 'last');
show('fixbook', 'diff', 'last');
const verdict = show('tsc');
if (verdict === 0) console.log('(no errors)');
console.log(`\nTo see why each step was taken: node bin/run.js explain last --steps -C ${project}`);
process.exitCode = outcome || verdict;
