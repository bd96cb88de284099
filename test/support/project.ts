import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryProject } from '../../runtime/testing/temporary-project.js';

export const checkout = join(import.meta.dirname, '../..');

/** A temporary folder made from a map of paths to contents, and removed after the test. */
export function folder(files = {}, within = undefined) {
  const project = temporaryProject(files, within);
  const { root } = project;
  onTestFinished(project.remove);
  return {
    ...project,
    git: (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trimEnd(),
    /** Links one of our own dependencies into node_modules, as if the project had installed it under `name`. */
    install(name, ours = name) {
      const source = join(checkout, 'node_modules', ours);
      fs.mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
      fs.mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
      fs.symlinkSync(source, join(root, 'node_modules', name));
      const { bin = {} } = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8'));
      for (const [command, script] of Object.entries(typeof bin === 'string' ? { [name]: bin } : bin)) {
        fs.symlinkSync(join('..', name, script), join(root, 'node_modules/.bin', command));
      }
    },
    /** Every file outside .git and node_modules, with its mode and bytes. */
    contents: () => Object.fromEntries(filesUnder(root, '')),
  };
}

/** A git repository with these files in its first commit. */
export function repository(files = {}) {
  const project = folder({ '.gitignore': 'node_modules\n', ...files });
  project.git('init', '--quiet');
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Start');
  return project;
}

function* filesUnder(root, directory) {
  for (const entry of fs.readdirSync(join(root, directory), { withFileTypes: true })) {
    const path = join(directory, entry.name);
    const full = join(root, path);
    if (entry.name === '.git' || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) yield* filesUnder(root, path);
    else if (entry.isSymbolicLink()) yield [path, `-> ${fs.readlinkSync(full)}`];
    else yield [path, `${(fs.statSync(full).mode & 0o777).toString(8)} ${fs.readFileSync(full, 'latin1')}`];
  }
}
