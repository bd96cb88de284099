// Installs the dependencies if they are missing or out of date, and builds. It may use nothing but Node itself.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { cwd: root, stdio: 'inherit' });

try {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
    run('npm ci --ignore-scripts --include=dev');
  run('npm run --silent build');
} catch (error) {
  process.exit(error.status ?? 1);
}
