import { checkPlugin } from '../../../../plugins/check/index.js';
import { act } from '../../../support/act.js';
import { folder } from '../../../support/project.js';

export const DEFAULT_FIXES = [
  'type-only-import',
  'type-only-export',
  'add-override',
  'unused-import',
  'missing-import',
  'import-extension',
  'index-signature-access',
];

export function tsconfig(options = {}, rest = {}) {
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'preserve',
    // The smallest library keeps each compiler run short.
    lib: ['es5'],
    types: [],
    skipLibCheck: true,
    verbatimModuleSyntax: true,
    noImplicitOverride: true,
    noUnusedLocals: true,
    noPropertyAccessFromIndexSignature: true,
    ...options,
  };
  return JSON.stringify({ compilerOptions, ...rest });
}

/** TypeScript 7 measures fastest, and leaves the fixing to our own compiler. */
export function typescriptProject(files, compiler = 'typescript7') {
  const project = folder({ 'tsconfig.json': tsconfig(), ...files });
  project.install('typescript', compiler);
  return project;
}

export async function measure({ root }, ...sources) {
  return (await act(checkPlugin, 'run', { sources }, { root })).diagnostics;
}

export function fix({ root }, diagnostics, input = {}, context = {}) {
  return act(checkPlugin, 'fix', { diagnostics, typescript_fixes: DEFAULT_FIXES, ...input }, { root, ...context });
}

export async function fixAll(project, source, input = {}) {
  return fix(project, await measure(project, source), input);
}

export async function remaining(project, ...sources) {
  return (await measure(project, ...sources)).map(({ file, code }) => `${file} ${code}`);
}

/** From `{ path: [before, after] }`, the files on one side. A plain string is the same on both. */
export function side(cases, index) {
  return Object.fromEntries(
    Object.entries(cases).map(([path, texts]) => [path, typeof texts === 'string' ? texts : texts[index]]),
  );
}

export function texts(project, cases) {
  return Object.fromEntries(Object.keys(cases).map((path) => [path, project.read(path)]));
}
