import { mkdirSync, symlinkSync } from 'node:fs';
import { chooseChecks } from '../../../runtime/list-checks.ts';
import { repository } from '../../support/project.ts';
import { check, tsconfig } from './check.ts';

export const [WRONG, RIGHT] = ['export const a: number = "a";\n', 'export const a: number = 1;\n'];

/** A repository of three packages under real tsc. app depends on core, and docs on neither. */
export function monorepo(rootScripts, files = {}, scripts = { typecheck: 'tsc --noEmit' }) {
  const packageOf = (name, dependencies = {}) => ({
    [`packages/${name}/package.json`]: JSON.stringify({ name: `@x/${name}`, version: '1.0.0', scripts, dependencies }),
    [`packages/${name}/tsconfig.json`]: tsconfig({ module: 'preserve' }, { include: ['src'] }),
    [`packages/${name}/src/a.ts`]: RIGHT,
  });
  const project = repository({
    '.gitignore': 'node_modules\n.turbo\ndist\nran\n',
    'package.json': JSON.stringify({ name: 'root', private: true, workspaces: ['packages/*'], scripts: rootScripts }),
    ...packageOf('app', { '@x/core': '*' }),
    ...packageOf('core'),
    ...packageOf('docs'),
    ...files,
  });
  project.install('typescript', 'typescript7');
  mkdirSync(project.path('node_modules/@x'));
  symlinkSync('../../packages/core', project.path('node_modules/@x/core'));
  return project;
}

/** Gives the function that measures the checks which health-fix would choose now. */
export async function measurer(project) {
  const { sources, plan, project: opened } = await chooseChecks({ cwd: project.root });
  return (more) => check(project, 'run', { sources, plan, ...more }, opened.config);
}
