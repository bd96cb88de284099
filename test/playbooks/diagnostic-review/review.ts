import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { runPlaybook } from '../../../runtime/index.ts';
import { checkout, repository } from '../../support/project.ts';

export const SETTINGS = '.claude/python-toolkit.local.md';
export const RUFF = { 'ruff.toml': 'lint.select = ["E", "F", "W", "N", "ERA"]\n' };

export const review = (project, inputs = {}, options = {}) =>
  runPlaybook('diagnostic-review', { cwd: project.root, inputs, ...options });

export const places = ({ outputs }) => outputs.findings.map(({ file, line, code }) => `${file}:${line} ${code}`);

export function example() {
  const project = repository();
  cpSync(join(checkout, 'examples/diagnostic-review'), project.root, { recursive: true });
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Add the example');
  return project;
}
