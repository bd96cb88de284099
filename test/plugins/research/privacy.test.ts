import { expect, onTestFinished, test, vi } from 'vitest';
import { researching } from './scripted-sources.js';

const dependencies = {
  react: '1',
  'react-dom': '1',
  'socket.io': '1',
  '@types/node': '1',
  'eslint-plugin-import': '1',
};
const files = {
  'package.json': `\uFEFF${JSON.stringify({ name: '@acme/web-shop', dependencies: { ...dependencies, ledgerlib: 'file:../l' } })}`,
  'packages/a/package.json': '{ "name": "moonbase", broken',
  'api/pyproject.toml': '[project]\r\nversion = "1"\r\nname = "tax-engine"\r\n',
  'payroll/__init__.py': '',
  'go.mod': 'module example.invalid/team/gopherhole/v2\n',
  '.npmrc': '@inhouse:registry=https://example.invalid/',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@components/*": ["src/*"] } } }',
};

test.each([
  ["src/pay/card.ts(3,7): error TS2345: Type 'string' isn't 'number'.", "error TS2345 Type string isn't number"],
  ['ROOT/src/a.ts:3:7 and C:\\work\\b.ts and card.tsx:4 and ./x and app/(shop)/[id]/page', 'and and and and'],
  ["Cannot find module '../my plans/q3' or '@/lib/x' or '@components/cart'", 'Cannot find module or or'],
  ['components fail', 'components fail'],
  [
    "'react-dom/client' @types/node socket.io node:fs/promises",
    'react-dom/client @types/node socket.io node fs/promises',
  ],
  ['import/no-cycle @typescript-eslint/no-explicit-any F401 tsconfig.json 5.9.3', 'same'],
  [
    'in ROOT/node_modules/.pnpm/z@1/node_modules/@tanstack/query/a.d.ts, node_modules/@acme/ui/a.js',
    'in @tanstack/query',
  ],
  ['@acme/ui AcmeClient ledgerlib moonbase tax_engine.models payroll.run gopherhole @inhouse/log failed', 'failed'],
  ['by loginname, Firstname Lastname, fl@example.invalid, of umbrella or skunkworks', 'by of or'],
  ['Project  Blue Heron failed', 'Project failed'],
  ['https://wiki.example.invalid/a db.corp.internal 192.0.2.7:5432 cache:6379 ENOTFOUND buildbox', 'ENOTFOUND'],
  [
    `sesame-open-up ghp_${'a1'.repeat(18)} password="a b" Bearer abcdefgh12 9f8e7d6c5b4a39281706f5e4 left`,
    'password left',
  ],
  ['repo:a NOT "b" -c --noImplicitAny', 'repo a not b c noImplicitAny'],
])('%s is sent as: %s', async (raw, expected) => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('USER', 'loginname');
  vi.stubEnv('LOGNAME', 'node');
  vi.stubEnv('DEPLOY_TOKEN', 'sesame-open-up');
  const settings = { stack_exchange: true, private_words: ['blue heron'] };
  const { search, project, requests } = await researching(settings, undefined, files);
  project.git('config', 'user.name', 'Firstname Lastname');
  project.git('remote', 'add', 'origin', 'git@example.invalid:umbrella/skunkworks.git');
  const { queries } = await search([raw.replaceAll('ROOT', project.root)]);
  expect(queries).toEqual([expected === 'same' ? raw : expected]);
  expect(requests.map(({ query }) => query.q)).toEqual(queries);
});

test('a query with nothing public in it is not sent', async () => {
  const { search, requests } = await researching({ github: true });
  expect(await search(['src/a.ts', ''])).toMatchObject({ status: 'ok', queries: [] });
  expect(requests).toEqual([]);
});
