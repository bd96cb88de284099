import { expect, test } from 'vitest';
import { folder, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { brief, check, run, typescriptProject } from './check.ts';
import { measurer, monorepo, WRONG } from './workspace.ts';

const TWO_BROKEN = { 'packages/core/src/a.ts': WRONG, 'packages/docs/src/a.ts': WRONG };
const TWO_ERRORS = ['finding packages/core/src/a.ts:1 TS2322', 'finding packages/docs/src/a.ts:1 TS2322'];
const evidenceOf = ({ jobs }) => jobs.map(({ command, evidence }) => `${evidence} ${command}`);
const scripts = (map) => ({ 'package.json': JSON.stringify({ scripts: map }) });

test('a package that fails hides no other, and paths are from the root', async () => {
  const result = await run(monorepo({ check: 'npm run typecheck --workspaces' }, TWO_BROKEN), 'npm run check');
  expect(brief(result)).toEqual(TWO_ERRORS);
  expect(result.checks).toMatchObject([{ source: 'npm run check', status: 'findings', evidence: 'complete' }]);
});

test('a build that fails holds back only what needs it', async () => {
  const turbo = { 'turbo.json': JSON.stringify({ tasks: { typecheck: { dependsOn: ['^build'] }, build: {} } }) };
  const project = monorepo(
    { check: 'turbo typecheck' },
    { ...turbo, ...TWO_BROKEN },
    { typecheck: 'tsc --noEmit', build: 'exit 1' },
  );
  const result = await (await measurer(project))();
  expect(brief(result)).toEqual([...TWO_ERRORS, 'unreadable :0']);
  expect(result.jobs.filter(({ evidence }) => evidence === 'not_run')).toMatchObject([
    {
      command: 'tsc --noEmit (in packages/app)',
      reason: 'It needs `npm run build (in packages/core)`, which did not pass.',
    },
  ]);
});

test('a compiler whose output a later package imports writes it', async () => {
  const files = {
    'packages/core/package.json': JSON.stringify({
      name: '@x/core',
      types: 'dist/a.d.ts',
      scripts: { typecheck: 'tsc -d --rootDir src --outDir dist' },
    }),
    'packages/app/src/a.ts': 'import { a } from "@x/core";\nexport const b: string = a;\n',
  };
  const measure = await measurer(monorepo({ check: 'npm run typecheck -ws' }, files));
  expect(brief(await measure())).toEqual(['finding packages/app/src/a.ts:2 TS2322']);
});

test('a command that is not known keeps its guard, and a check after it does not', async () => {
  const project = typescriptProject({ 'a.ts': WRONG, 'b.ts': 'export {};\n' });
  const result = await run(project, 'tsc --noEmit && touch shipped && tsc --noEmit --strict false');
  expect(evidenceOf(result)).toEqual([
    'complete tsc --noEmit',
    'not_run touch shipped',
    'complete tsc --noEmit --strict false',
  ]);
  expect([brief(result), project.exists('shipped')]).toEqual([['finding a.ts:1 TS2322'], false]);
});

test('globs and variables reach a tool as the shell would give them', async () => {
  const project = folder({
    'eslint.config.js': 'module.exports = [{ rules: { "no-var": 2 } }];',
    'src/a b.js': 'var a;',
    'lib/c.js': 'var c;',
  });
  project.install('eslint');
  expect(brief(await run(project, 'export IN=src; eslint $IN/*.js'))).toEqual(['finding src/a b.js:1 no-var']);
});

test.each([
  ['in the command', 'for p in 1; do sh -c "exit 3" | sed s/a/b/; done'],
  ['in a script that it runs', 'for p in 1; do npm run -s inner; done'],
])(
  'a command that runs whole loses no exit code in a pipe %s, and says how to declare its format',
  async (_, command) => {
    const result = await run(folder(scripts({ inner: 'sh -c "exit 3" | sed s/a/b/' })), command);
    expect(result.diagnostics).toMatchObject([
      { kind: 'unreadable', suggestion: expect.stringContaining('`pattern`') },
    ]);
    expect(result.checks).toMatchObject([{ evidence: 'cut_short', exit_code: 3 }]);
  },
);

needs('pnpm')('pnpm that runs whole goes on after a failure, and its paths are traced', async () => {
  const project = monorepo({}, { ...TWO_BROKEN, 'pnpm-workspace.yaml': 'packages: [packages/*]' });
  const result = await run(project, 'if true; then pnpm -r --workspace-concurrency=1 --stream typecheck; fi');
  expect(brief(result)).toEqual(TWO_ERRORS);
});

needs('turbo')('turbo that runs whole replays nothing, and is not clean when it runs no task', async () => {
  const project = monorepo({}, {}, { typecheck: 'test ! -e ../../ran' });
  project.write({
    'package.json': JSON.stringify({ name: 'root', packageManager: 'npm@10.8.2', workspaces: ['packages/*'] }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: {} }),
    'turbo.json': JSON.stringify({ tasks: { typecheck: {}, absent: {} } }),
  });
  const turbo = (task) => `if true; then TURBO_TELEMETRY_DISABLED=1 turbo ${task} --no-update-notifier; fi`;
  expect((await run(project, turbo('typecheck'))).clean).toBe(true);
  project.write({ ran: '' });
  expect((await run(project, turbo('typecheck'))).clean).toBe(false);
  await expect(run(project, turbo('absent'))).rejects.toMatchObject({ code: 'nothing-checked' });
});

test('a checker that crashes after its first error is cut short, and that error stands', async () => {
  const project = folder({ 'a.py': '', 'lint.js': 'console.log("a.py:1: error: Bad."); (function f() { f(); })();' });
  const result = await run(project, 'node lint.js');
  expect(brief(result)).toEqual(['finding a.py:1', 'unreadable :0']);
  expect(result.checks).toMatchObject([{ evidence: 'cut_short', reason: '`node lint.js` crashed before its end.' }]);
});

test('a check that was found and is not installed is neither clean nor in the way of the others', async () => {
  const project = typescriptProject({ 'a.ts': WRONG, ...scripts({ lint: 'no-such-linter | tee /dev/null' }) });
  const result = await (await measurer(project))();
  expect(brief(result)).toEqual(['finding a.ts:1 TS2322', 'unreadable :0 missing-tool']);
  expect(result.checks.map(({ evidence }) => evidence)).toEqual(['complete', 'not_run']);
});

test("a formatter's check passes over a file that git ignores", async () => {
  const project = repository({ 'logs/.gitignore': '*.json\n', 'logs/made.json': '{"a":\n1}', 'a.json': '{"a":\n1}' });
  project.install('prettier');
  expect(brief(await run(project, 'prettier --check .'))).toEqual(['finding a.json:0 format']);
});

test('every test is reported by its name', async () => {
  const suite =
    "const { test } = require('node:test');\ntest('adds', () => {});\ntest.skip('later');\ntest('divides', () => { throw 1; });\n";
  expect((await run(folder({ 'a.test.js': suite, ...scripts({ test: 'node --test' }) }), 'npm test')).tests).toEqual([
    { file: 'a.test.js', name: 'adds', status: 'passed' },
    { file: 'a.test.js', name: 'later', status: 'skipped' },
    { file: 'a.test.js', name: 'divides', status: 'failed' },
  ]);
});

test('the manifests say why an import does not resolve', async () => {
  const imports = ['zod/v4', 'lodahs', '@app/monye', './gone', 'typescript/nothing'];
  const project = typescriptProject({
    'package.json': JSON.stringify({ dependencies: { zod: '4', typescript: '7' } }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { module: 'preserve', types: [], paths: { '@app/*': ['./*'] } },
    }),
    'a.ts': imports.map((name) => `export * from '${name}';\n`).join(''),
  });
  expect((await run(project, 'tsc')).diagnostics.map(({ unresolved }) => unresolved.cause)).toEqual([
    'not_installed',
    'undeclared',
    'code',
    'code',
    'code',
  ]);
});

needs('mypy')('and so they do in Python, where a module need not have the name of its package', async () => {
  const project = folder({
    'pyproject.toml': '[project]\ndependencies = ["py-shopfront"]\n',
    'shop/__init__.py': 'import shopfront\nimport shop.monye\nimport jsno\n',
  });
  expect((await check(project, 'run', { sources: ['mypy'] })).diagnostics.map(({ unresolved }) => unresolved)).toEqual([
    { name: 'py-shopfront', cause: 'not_installed' },
    { name: 'shop.monye', cause: 'code' },
    { name: 'jsno', cause: 'undeclared' },
  ]);
});
