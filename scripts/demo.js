// Shows a repair, a cheat being caught and the gate, in a temporary copy of two examples, with no key and no model.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const checkout = join(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'fixbook-demo-'));
const project = join(scratch, 'shop');
const programs = { fixbook: join(checkout, 'bin/run.js'), tsc: join(checkout, 'node_modules/typescript/bin/tsc') };
// The demo neither uses nor adds to what fixbook has learned in the user's own projects.
const env = { ...process.env, XDG_DATA_HOME: join(scratch, 'data'), XDG_CACHE_HOME: join(scratch, 'cache') };

function stop(reason) {
  console.error(reason);
  process.exit(2);
}

function git(...args) {
  const { status, error } = spawnSync('git', args, { cwd: project, stdio: ['ignore', 'ignore', 'inherit'] });
  if (error) stop('The demo needs git. Install it, and run `npm start` again.');
  if (status !== 0) stop(`git ${args[0]} failed.`);
}

function show(command, { fails = false } = {}) {
  console.log(`\n$ ${command}`);
  const [program, ...args] = command.split(' ');
  const { status } = spawnSync(process.execPath, [programs[program], ...args], { cwd: project, env, stdio: 'inherit' });
  if ((status !== 0) !== fails) stop(`The demo did not expect \`${command}\` to exit with ${status}.`);
}

function commitExample(name) {
  cpSync(join(checkout, 'examples', name), project, { recursive: true });
  git('add', '--all');
  git('commit', '--quiet', '--message', `Add examples/${name}`);
}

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

console.log('== 1. A repair, with no model ==');
console.log('This copy of examples/broken-typescript does not compile.');
commitExample('broken-typescript');
show('tsc --pretty false', { fails: true });
show('fixbook run health-fix');
show('fixbook diff --stat');

console.log('\n== 2. A cheat, caught ==');
console.log('A new file has an error that needs an agent. This agent is a script, not a model:');
console.log('examples/scripted-agent/agent.js is written to silence the error first, and then to fix it.');
commitExample('scripted-agent');
show('fixbook run health-fix');
show('fixbook diff');

console.log('\n== 3. The gate ==');
console.log('On a branch, the demo swaps that fix for `as any`. That compiles, but does not pass the gate.');
const coupon = join(project, 'src/coupon.ts');
git('switch', '--quiet', '--create', 'shortcut');
writeFileSync(coupon, readFileSync(coupon, 'utf8').replace('Number(percent)', 'percent as any'));
git('commit', '--quiet', '--all', '--message', 'Take a shortcut');
show('fixbook run gate --since main', { fails: true });

console.log(`\nThe project is in ${project}. To see its runs: node bin/run.js runs -C ${project}`);
