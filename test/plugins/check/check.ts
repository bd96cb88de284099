import { spawnSync } from 'node:child_process';
import { checkPlugin } from '../../../plugins/check/index.js';
import { act } from '../../support/act.js';
import { folder } from '../../support/project.js';
import { tsconfig } from '../../support/tsconfig.js';

export const check = (project, action, input = {}, config = {}) =>
  act(checkPlugin, action, input, { root: project.root, config });

export const run = (project, source, more = {}) => check(project, 'run', { sources: [source], ...more });

/** One line for each diagnostic, to compare at a glance. */
export const brief = ({ diagnostics }) =>
  diagnostics.map(({ kind, file, line, code }) => `${kind} ${file}:${line} ${code}`.trim()).sort();

export { tsconfig };

export function typescriptProject(files, version = 'typescript7') {
  const project = folder({ 'tsconfig.json': tsconfig(), ...files });
  project.install('typescript', version);
  return project;
}

/** What a caller would have captured from a real tool. */
export function outputOf(project, command, env = {}) {
  const PATH = `${project.path('node_modules/.bin')}:${process.env.PATH}`;
  return spawnSync('sh', ['-c', `${command} 2>&1`], {
    cwd: project.root,
    env: { ...process.env, PATH, ...env },
  }).stdout.toString();
}
