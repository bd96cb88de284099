import { expect, test } from 'vitest';
import { folder } from '../../../support/project.js';
import { fixAll, side, texts, typescriptProject } from './fixing.js';

const uses = (name) => `export const x = ${name};\n`;
const importing = (name, from) => [uses(name), `import { ${name} } from "${from}";\n\n${uses(name)}`];

test('the source imports nothing from the tests, which do not make a name ambiguous either', async () => {
  const cases = {
    'package.json': '{ "devDependencies": { "vitest": "1" } }',
    'node_modules/vitest/package.json': '{ "name": "vitest", "types": "index.d.ts" }',
    'node_modules/vitest/index.d.ts': 'export declare const assert: 1;\n',
    'a.check.ts': "import 'vitest';\nexport const config = 1, port = 1, passedOn = 1;\n",
    '__mocks__/m.ts': 'export const mocked = 1;\n',
    'barrel.ts': "export { passedOn } from './a.check';\n",
    'real.ts': 'export const port = 2;\n',
    'from-test.ts': uses('config'),
    'from-mock.ts': uses('mocked'),
    'from-framework.ts': uses('assert'),
    'through-barrel.ts': uses('passedOn'),
    'unambiguous.ts': importing('port', './real'),
    'b.check.ts': importing('config', './a.check'),
  };
  const project = typescriptProject(side(cases, 0));
  const input = { test_files: ['**/*.check.ts'], typescript_fixes: ['missing-import'] };
  const { skipped } = await fixAll(project, 'tsc', input);
  expect(texts(project, cases)).toEqual(side(cases, 1));
  expect(skipped.map(({ reason }) => reason)).toEqual([
    'from-framework.ts: assert was not imported from "vitest", which is for tests.',
    'from-mock.ts: mocked was not imported from "./__mocks__/m", which is for tests.',
    'from-test.ts: config was not imported from "./a.check", which is for tests.',
    expect.stringMatching(/^through-barrel.ts: passedOn was not imported/),
  ]);
});

test("TypeScript's own fix for an import is held to the same", async () => {
  const project = typescriptProject({ 'a.test.ts': 'export const config = 1;\n', 'a.ts': uses('config') });
  expect((await fixAll(project, 'tsc', { typescript_fixes: ['import'] })).applied).toEqual([]);
  expect(project.read('a.ts')).toBe(uses('config'));
});

test("a lint rule's fix that imports a test package stands only in a test", async () => {
  const rule = `{ meta: { fixable: 'code' }, create: (context) => ({ DebuggerStatement: (node) =>
    context.report({ node, message: 'No.', fix: (f) => f.replaceText(node, "import 'vitest';") }) }) }`;
  const cases = { 'a.js': 'debugger;\n', 'a.test.js': ['debugger;\n', "import 'vitest';\n"] };
  const project = folder({
    'eslint.config.mjs': `export default [{ plugins: { own: { rules: { add: ${rule} } } }, rules: { 'own/add': 2 } }];`,
    ...side(cases, 0),
  });
  project.install('eslint');
  expect(await fixAll(project, 'eslint')).toEqual({
    applied: [{ tool: 'eslint', fix: 'own/add', count: 1 }],
    skipped: [{ tool: 'eslint', reason: 'a.js: its fixes were dropped, as they import "vitest", which is for tests.' }],
  });
  expect(texts(project, cases)).toEqual(side(cases, 1));
});
