import { expect, test } from 'vitest';
import { fixAll, remaining, side, texts, tsconfig, typescriptProject } from './fixing.js';

const pure =
  'export const a = 1, b = 2, c = 3;\nexport type T = 1;\nexport type U = 2;\nexport default interface D {}\n';

async function expectFixed(cases, left = [], compiler = 'typescript7') {
  const project = typescriptProject(side(cases, 0), compiler);
  const result = await fixAll(project, 'tsc');
  expect(texts(project, cases)).toEqual(side(cases, 1));
  expect(result.skipped).toEqual([]);
  expect(await remaining(project, 'tsc')).toEqual(left);
  return result;
}

test('types are imported and exported as types, in the layout that the file has', async () => {
  await expectFixed({
    'm.ts': pure,
    'whole.ts': [
      'import {T,type U} from "./m"\nexport let x: T | U\n',
      'import type {T,U} from "./m"\nexport let x: T | U\n',
    ],
    'mixed.ts': [
      "import {\n\ta, // one\n\tT,\n} from './m';\nexport const x: T = a;\n",
      "import {\n\ta, // one\n\ttype T,\n} from './m';\nexport const x: T = a;\n",
    ],
    'default.ts': [
      "import D, { T } from './m';\nexport let x: D | T;\n",
      "import type D from './m';\nimport type { T } from './m';\nexport let x: D | T;\n",
    ],
    'exports.ts': [
      "export { T } from './m';\nexport { a, U as V } from './m';\n",
      "export type { T } from './m';\nexport { a, type U as V } from './m';\n",
    ],
  });
});

test.each(['typescript5', 'typescript7'])('unused imports go, and comments and variables stay (%s)', async (tsc) => {
  const use = 'export const x = b;\n';
  await expectFixed(
    {
      'm.ts': pure,
      'licence.ts': [
        `\uFEFF// Licence\r\nimport { a } from './m';\r\nimport type { T } from './m'; // why\r\nexport {};\r\n`,
        '\uFEFF// Licence\r\n// why\r\nexport {};\r\n',
      ],
      'ends.ts': [`import { a, b, c } from './m';\n${use}`, `import { b } from './m';\n${use}`],
      'tail.ts': [`import {b, a, c} from './m';\n${use}`, `import {b} from './m';\n${use}`],
      'lines.ts': [
        `import {\n  a,\n  b, // kept\n  c\n} from './m';\n${use}`,
        `import {\n  b // kept\n} from './m';\n${use}`,
      ],
      'shared-line.ts': [`import {\n  a, c,\n  b,\n} from './m';\n${use}`, `import {\n  b,\n} from './m';\n${use}`],
      'default.ts': [`import D, { b } from './m';\n${use}`, `import { b } from './m';\n${use}`],
      'then-type.ts': [
        "import { a, T } from './m';\nexport let x: T;\n",
        "import type { T } from './m';\nexport let x: T;\n",
      ],
      'only.ts': ["import * as m from './m'\n", 'export {}\n'],
      'guard.ts': ["export const x = [1]\nimport { a } from './m'\n;[2].pop()\n", 'export const x = [1]\n;[2].pop()\n'],
      'variable.ts': 'export function f() {\n  const unused = 1;\n}\n',
    },
    ['variable.ts TS6133'],
    tsc,
  );
});

test('a module with side effects stays loaded under verbatimModuleSyntax', async () => {
  await expectFixed({
    'effect.ts': `${pure}Math.random();\n`,
    'barrel.ts': "export * from './effect';\n",
    'node_modules/opaque/index.d.ts': 'export const a: 1; export type T = 1;',
    'node_modules/quiet/package.json': '{ "sideEffects": false }',
    'node_modules/quiet/index.d.ts': 'export const a: 1;',
    'unused.ts': ["import { a } from './barrel';\n", "import './barrel';\n"],
    'types.ts': [
      "import { T } from './effect';\nexport let x: T;\n",
      "import { type T } from './effect';\nexport let x: T;\n",
    ],
    'default.ts': [
      "import D from './effect';\nexport let x: D;\n",
      "import type D from './effect';\nimport './effect';\nexport let x: D;\n",
    ],
    'exports.ts': ["export { T } from './effect';\n", "export { type T } from './effect';\n"],
    'packages.ts': [
      "import { a } from 'opaque';\nimport { a as b } from 'quiet';\nimport { T } from 'opaque';\nexport let x: T;\n",
      "import 'opaque';\nimport type { T } from 'opaque';\nexport let x: T;\n",
    ],
  });
});

test('an import that the compiler was leaving out anyway does not start loading its module', async () => {
  await expectFixed({
    'tsconfig.json': tsconfig({ verbatimModuleSyntax: false }),
    'effect.ts': `${pure}Math.random();\n`,
    'unused.ts': ["import { a } from './effect';\nexport {};\n", 'export {};\n'],
  });
});

test('override is added in its place among modifiers, and index signatures get brackets', async () => {
  const members = (o) => `import { Base } from './base';
export class A extends Base {
  constructor(public ${o}readonly p: number) { super(p); }
  /** Doc. */
  protected static ${o}readonly s = 1;
  ${o}get g() { return 1; }
  ${o}m() {}
}\n`;
  const base = 'constructor(public p: number) {} protected static s = 1; get g() { return 1; } m() {}';
  const env = "declare const e: Record<string, Record<string, 'x'>>;\n";
  const { applied } = await expectFixed(
    {
      'base.ts': `export class Base { ${base} }\n`,
      'a.ts': [members(''), members('override ')],
      'wrong.ts': 'export class W { override m() {} }\n',
      'env.ts': [
        `${env}export const x = [e.a.b, e?.c, e\n  // why\n  .d];\n`,
        `${env}export const x = [e['a']['b'], e?.['c'], e\n  // why\n  ['d']];\n`,
      ],
    },
    ['wrong.ts TS4112'],
  );
  expect(applied).toEqual([
    { tool: 'tsc', fix: 'add-override', count: 4 },
    { tool: 'tsc', fix: 'index-signature-access', count: 4 },
  ]);
});

test('a name is imported only when there is one candidate, re-exports aside', async () => {
  await expectFixed(
    {
      'one.ts': 'export const first = 1, second = 2, twice = 1;\n',
      'public/api.ts': "export { first } from '../one';\n",
      'two.ts': 'export const twice = 2;\n',
      'a.ts': [
        "// Licence\r\n\r\nexport const x = 'a' + first + second + first\r\n",
        "// Licence\r\n\r\nimport { first, second } from './one'\r\n\r\nexport const x = 'a' + first + second + first\r\n",
      ],
      'b.ts': 'export const y = twice;\n',
    },
    ['b.ts TS2304'],
  );
});

test('extensions are added, and what that uncovers is fixed too, in any file', async () => {
  const child = (o) => `import { Middle } from './middle.js';\nexport class C extends Middle { ${o}m() {} }\n`;
  await expectFixed(
    {
      'package.json': '{ "type": "module" }',
      'tsconfig.json': tsconfig({ module: 'nodenext' }),
      'lib/index.ts': 'export class Base { m() {} }\nexport type T = 1;\n',
      'a.service.ts': 'export const s = 1;\n',
      'lib/inner.ts': ["export { T } from '.';\n", "export type { T } from './index.js';\n"],
      'middle.ts': [
        "import { Base } from './lib';\nexport { s } from './a.service';\nexport class Middle extends Base {}\n",
        "import { Base } from './lib/index.js';\nexport { s } from './a.service.js';\nexport class Middle extends Base {}\n",
      ],
      'child.ts': [child(''), child('override ')],
      'missing.ts': "export * from './nowhere.js';\n",
    },
    ['missing.ts TS2307'],
  );
});

test('a solution-style tsconfig is followed to each project, built or not', async () => {
  const part = (references = []) => tsconfig({ composite: true, outDir: 'out' }, { references });
  await expectFixed({
    'tsconfig.json': JSON.stringify({ files: [], references: [{ path: 'app' }] }),
    'lib/tsconfig.json': part(),
    'lib/m.ts': pure,
    'lib/index.ts': ["export { T } from './m';\n", "export type { T } from './m';\n"],
    'app/tsconfig.json': part([{ path: '../lib' }]),
    'app/main.ts': [
      "import { a, U } from '../lib/m';\nexport const x: U | 1 = a;\n",
      "import { a, type U } from '../lib/m';\nexport const x: U | 1 = a;\n",
    ],
  });
});
