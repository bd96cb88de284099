import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import { TSCONFIG } from '../health-fix/broken-project.ts';

/** A repository under real tsc. */
export function typed(files) {
  const project = repository({ 'tsconfig.json': TSCONFIG, ...files });
  project.install('typescript', 'typescript7');
  return project;
}

export function commit(project, files, message = 'Change') {
  project.write(files);
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', message);
}

/** The result, with each finding in a few words as `found`. */
export async function gate(project, ...flags) {
  const { json } = await fixbook(project, ['run', 'gate', '--json', ...flags]);
  const found = json.outputs.findings?.map(({ level, rule, file, line }) => `${level} ${rule} ${file}:${line}`);
  return { ...json, found };
}
