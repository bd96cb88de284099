import { expect, test } from 'vitest';
import { folder } from '../../../support/project.js';
import { fix, fixAll, measure, remaining, tsconfig, typescriptProject } from './fixing.js';

function eslintProject(rules, files, plugins = '{}') {
  const config = `console.warn('loading');\nexport default [{ plugins: ${plugins}, rules: ${JSON.stringify(rules)} }];\n`;
  const project = folder({ 'eslint.config.mjs': config, ...files });
  project.install('eslint');
  return project;
}

test('fixes run to a fixed point, and keep the BOM and CRLF', async () => {
  const rules = { 'no-var': 2, 'prefer-const': 2, 'eol-last': 2 };
  const project = eslintProject(rules, { 'a.js': '\uFEFFvar a = 1;\r\nuse(a);' });
  await fixAll(project, 'eslint');
  expect(project.read('a.js')).toBe('\uFEFFconst a = 1;\r\nuse(a);\r\n');
});

test('findings that were not given stay, even of the same rule', async () => {
  const project = eslintProject({ 'no-var': 2, 'prefer-const': 2, semi: 1 }, { 'a.js': 'var a = 1\nvar b = 2\n' });
  const [first] = await measure(project, 'eslint');
  await fix(project, [first]);
  expect(project.read('a.js')).toBe('const a = 1\nvar b = 2\n');
});

test("a rule's fix that does not parse is dropped alone", async () => {
  const rule = `{ meta: { fixable: 'code' }, create: (context) => ({
    DebuggerStatement: (node) => context.report({ node, message: 'No.', fix: (f) => f.replaceText(node, '(((') }) }) }`;
  const files = { 'a.js': 'use(1)\ndebugger;\nuse(2)\n' };
  const project = eslintProject({ semi: 2, 'own/bad': 2 }, files, `{ own: { rules: { bad: ${rule} } } }`);
  const { skipped } = await fixAll(project, 'eslint');
  expect(project.read('a.js')).toBe('use(1);\ndebugger;\nuse(2);\n');
  expect(skipped).toEqual([{ tool: 'eslint', reason: expect.stringContaining('a.js:2: own/bad was dropped') }]);
});

test('ESLint finds its findings again after TypeScript has moved them', async () => {
  const project = typescriptProject({
    'tsconfig.json': tsconfig({ checkJs: true, noEmit: true }, { include: ['*.js'] }),
    'eslint.config.mjs': "export default [{ rules: { 'prefer-const': 2 } }];\n",
    'm.js': 'export const a = 1;\n',
    'a.js': "import { a } from './m.js';\nlet b = 1;\nexport const c = b;\n",
  });
  project.install('eslint');
  await fix(project, await measure(project, 'tsc', 'eslint'));
  expect(project.read('a.js')).toBe('const b = 1;\nexport const c = b;\n');
  expect(await remaining(project, 'tsc', 'eslint')).toEqual([]);
});
