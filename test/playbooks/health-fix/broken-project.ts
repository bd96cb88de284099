import { fixbook } from '../../support/cli.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';

export const TSCONFIG = JSON.stringify({
  compilerOptions: { strict: true, noEmit: true, types: [], lib: ['es5'], skipLibCheck: true, module: 'preserve' },
  include: ['src'],
});

export const wrong = (name) => `export const ${name}: number = 'one';\n`;
export const right = (name) => `export const ${name}: number = 1;\n`;
/** An agent's step that mends these files. */
export const mend = (...names) => ({ write: Object.fromEntries(names.map((name) => [`src/${name}.ts`, right(name)])) });

/** A repository under real tsc, with a type error in src/a.ts and in src/b.ts that only an agent can fix. */
export function brokenProject(edits, { files, config, typescript = 'typescript7' } = {}) {
  const all = {
    'tsconfig.json': TSCONFIG,
    'src/a.ts': wrong('a'),
    'src/b.ts': wrong('b'),
    'notes.md': 'Notes\n',
    ...files,
  };
  const project = repositoryWithAgent(all, edits, config);
  project.install('typescript', typescript);
  return project;
}

/** The same errors, found by a shell script that the config names: for tests in which the checker plays no part. */
export function cheaplyChecked(edits, { files, config } = {}) {
  const check = `#!/bin/sh
! grep -l "'one'" src/*.ts | sed "s/$/(1,14): error TS2322: Type 'string' is not assignable to type 'number'./" | grep .
`;
  const all = { 'check.sh': check, 'src/a.ts': wrong('a'), 'src/b.ts': wrong('b'), 'notes.md': 'Notes\n', ...files };
  return repositoryWithAgent(all, edits, { checks: { types: './check.sh' }, ...config });
}

/** The built-in fixer has tests of its own, and loading the compiler for it would double the time of these. */
export const HEALTH_FIX = ['run', 'health-fix', '--json', '--set', 'typescript_fixes=[]'];

export function healthFix(project, flags = [], options = {}) {
  return fixbook(project, [...HEALTH_FIX, ...flags], options);
}

/** The project's files, without the issues that a run files. */
export function ownFiles(project) {
  return Object.fromEntries(
    Object.entries(project.contents()).filter(([path]) => !path.startsWith('.fixbook/issues/')),
  );
}

export const lastCommit = (project) => project.git('show', '--format=', '--name-only', 'HEAD').split('\n');
export const commitCount = (project) => Number(project.git('rev-list', '--count', 'HEAD'));
