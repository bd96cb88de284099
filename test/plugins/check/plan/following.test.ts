import { expect, test } from 'vitest';
import { manifest, planOf, workspace } from './planned.ts';

const TYPES = { types: 'tsc --noEmit' };
const BOTH = ['packages/core: tsc --noEmit', 'packages/app: tsc --noEmit'];
/** With this, only what the root's script reaches is planned. */
const ROOT_ONLY = { '.fixbook/config.yaml': 'policy: { choose-checks: { skip_folders: ["packages/*"] } }' };

test.each([
  ['tsc --noEmit && eslint src --max-warnings 0', ['tsc --noEmit', 'eslint src --max-warnings 0']],
  ['tsc --noEmit 2>&1 | tee log || true', ['tsc --noEmit']],
  ['echo Types; cd web && NODE_ENV=ci npx tsc --noEmit', ['web: tsc --noEmit']],
  ['(cd web && tsc --noEmit) && cross-env A=1 eslint .', ['web: tsc --noEmit', 'eslint .']],
  ['npm run inner -- --strict', ['tsc --noEmit --strict']],
  ['node --run inner && sh -c "oxlint src"', ['tsc --noEmit', 'oxlint src']],
  ['run-p inner "style:*"', ['tsc --noEmit', 'biome ci']],
  ['concurrently -n a,b "npm:style:*" "oxlint"', ['biome ci', 'oxlint']],
  ['python -m mypy src && uvx ruff@0.9 check', ['uvx ruff@0.9 check', 'python -m mypy src']],
  ['test -z "$(gofmt -l .)"', ['gofmt -l .']],
  ['node scripts/codegen.js && tsc --noEmit', ['node scripts/codegen.js', 'tsc --noEmit <- node scripts/codegen.js']],
  ['for p in a b; do tsc -p $p; done', ['for p in a b; do tsc -p $p; done']],
  ['tsc --noEmit > log; ! grep error log', ['tsc --noEmit > log; ! grep error log']],
  ['npm run check', ['npm run check']],
])('`%s` is followed to %j', async (check, expected) => {
  const { jobs } = await planOf({
    'package.json': manifest({ check }),
    ...(/inner|style/.test(check) && {
      'package.json': manifest({ check, inner: 'tsc --noEmit', 'style:js': 'biome ci' }),
    }),
    'web/a.ts': '',
  });
  expect(jobs).toEqual(expect.arrayContaining(expected));
  if (!/inner|style/.test(check)) expect(jobs).toHaveLength(expected.length);
});

test.each([
  ['npm run types --workspaces --if-present', BOTH],
  ['npm run types -w packages/app', [BOTH[1]]],
  ['pnpm -r --parallel run types', BOTH],
  ['pnpm --filter "./packages/*" --filter "!@x/core" types', [BOTH[1]]],
  ['pnpm --filter app... exec tsc --noEmit', BOTH],
  ['yarn workspaces foreach -Apt run types', BOTH],
  ['yarn workspace @x/core types', [BOTH[0]]],
  ["bun run --filter '*' types", BOTH],
  ['lerna run types --scope @x/app', [BOTH[1]]],
  ['turbo run types --continue --filter=@x/core', [BOTH[0]]],
  ['nx run-many -t types -p @x/core', [BOTH[0]]],
  ['turbo run types --filter=...[main]', ['npm run check']],
])('`%s` reaches %j', async (check, expected) => {
  const runners = { 'turbo.json': '{ /* shared */ "tasks": { "types": {} } }', 'nx.json': '{}' };
  expect((await planOf(workspace({ check }, TYPES, { ...runners, ...ROOT_ONLY }))).jobs).toEqual(expected);
});

test.each([
  ['turbo run types', { 'turbo.json': JSON.stringify({ tasks: { types: { dependsOn: ['^bundle'] }, bundle: {} } }) }],
  ['nx affected -t types', { 'nx.json': JSON.stringify({ targetDefaults: { types: { dependsOn: ['^bundle'] } } }) }],
])('under `%s`, what a package needs is built before it, and nothing else is', async (check, files) => {
  const { jobs } = await planOf(workspace({ check }, { ...TYPES, bundle: 'tsup' }, files));
  expect(jobs.toSorted()).toEqual([
    'packages/app: tsc --noEmit <- npm run bundle (in packages/core)',
    'packages/core: npm run bundle',
    'packages/core: tsc --noEmit',
  ]);
});

test("nx's own commands are followed, and its executors are left to it", async () => {
  const targets = { types: { command: 'tsc --noEmit -p {projectRoot}' }, lint: { executor: '@nx/eslint:lint' } };
  const files = { 'nx.json': '{}', 'libs/a/project.json': JSON.stringify({ name: 'a', targets }) };
  const { jobs } = await planOf({ ...files, 'package.json': manifest({ check: 'nx run-many --targets=types,lint' }) });
  expect(jobs).toEqual(['tsc --noEmit -p libs/a', 'nx run a:lint']);
});

test("a Makefile's variables and prerequisites are followed, and what only make can tell is left to it", async () => {
  const Makefile = `SRC := src \\\r
  tests\r
PY ?= python\r
ifdef FAST\r
FLAGS = -x\r
endif\r
.PHONY: lint types\r
lint: types ## Lints\r
\t@ruff check $(SRC)\r
types:\r
\t$(PY) -m mypy \${SRC}\r
vet:\r
\tgo vet $(FLAGS) ./...\r
`;
  expect((await planOf({ Makefile })).jobs).toEqual(['ruff check src tests', 'python -m mypy src tests', 'make vet']);
});

test("Poe's tasks are followed", async () => {
  const tasks = '[tool.poe.tasks]\nall = ["types", { cmd = "ruff check ${PWD}" }]\ntypes = "mypy src"\n';
  expect((await planOf({ 'pyproject.toml': tasks })).jobs).toEqual(['ruff check .', 'mypy src']);
});
