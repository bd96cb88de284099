import { expect, test } from 'vitest';
import { manifest, planOf, programs, workspace } from './planned.ts';

const workflow = (steps, on = 'pull_request') => JSON.stringify({ on, jobs: { quality: { steps } } });

test.each([
  [
    'a config alone',
    { 'tsconfig.json': '{}', 'biome.json': '{}', 'mypy.ini': '' },
    ['tsc --noEmit', 'biome lint', 'mypy'],
  ],
  [
    "a script's flags before the config's default",
    { 'tsconfig.json': '{}', 'package.json': manifest({ whatever: 'tsc --noEmit -p app' }) },
    ['tsc --noEmit -p app'],
  ],
  [
    'vue-tsc in place of tsc',
    { 'tsconfig.json': '{}', 'package.json': manifest({}, { devDependencies: { 'vue-tsc': '3' } }) },
    ['vue-tsc --noEmit'],
  ],
  [
    'the compiler in a build',
    { 'package.json': manifest({ bundle: 'rimraf out && tsc -p app && vite build' }) },
    ['tsc -p app'],
  ],
  [
    "the packages' scripts",
    workspace({}, { 'check-types': 'tsc --noEmit' }, { 'tsconfig.json': '{}' }),
    ['packages/app: tsc --noEmit', 'packages/core: tsc --noEmit'],
  ],
  [
    "the packages' configs",
    workspace({}, {}, { 'packages/app/tsconfig.json': '{}', ...programs('tsc') }),
    ['packages/app: tsc --noEmit'],
  ],
  [
    'a folder in another language',
    { 'ruff.toml': '', 'web/package.json': manifest({ lint: 'oxlint' }) },
    ['web: oxlint', 'ruff check'],
  ],
  [
    'a uv workspace',
    {
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n[tool.ruff]\n',
      'libs/a/pyproject.toml': '[tool.ruff]\n[tool.mypy]\n',
      ...programs('mypy'),
    },
    ['ruff check', 'libs/a: mypy'],
  ],
  [
    "a Go workspace's modules",
    {
      'go.work': 'use (\n\t./a\n\t./b // old\n)\n',
      'a/go.mod': 'module a\n',
      'b/go.mod': 'module b\n',
      ...programs('go'),
    },
    ['a: go build ./...', 'b: go build ./...', 'a: go vet ./...', 'b: go vet ./...'],
  ],
  [
    'a Cargo workspace, once',
    { 'Cargo.toml': '[workspace]\nmembers = ["a"]\n', 'a/Cargo.toml': '[package]\nname = "a"\n' },
    ['cargo check --workspace --all-targets'],
  ],
  [
    'a GitHub workflow',
    {
      '.github/workflows/ci.yml': workflow([{ run: 'pip install -e .\nmypy --strict .', 'working-directory': 'api' }]),
      'api/a.py': '',
      ...programs('mypy'),
    },
    ['api: mypy --strict .'],
  ],
  ['GitLab CI', { '.gitlab-ci.yml': 'lint:\n  script: [flake8 src]\n', ...programs('flake8') }, ['flake8 src']],
  [
    "pre-commit's hooks",
    {
      '.pre-commit-config.yaml': 'repos:\n- repo: x\n  hooks: [{ id: ruff, args: [--select, E] }, { id: codespell }]\n',
      ...programs('ruff'),
    },
    ['ruff check --force-exclude --select E'],
  ],
])('it finds %s', async (_, files, expected) => {
  expect(await planOf(files)).toMatchObject({ jobs: expected, isUnchanged: true });
});

test('a build that CI runs first comes first', async () => {
  const files = {
    'package.json': manifest({ build: 'vite build', types: 'tsc --noEmit' }),
    '.github/workflows/ci.yml': workflow([{ run: 'npm ci' }, { run: 'npm run build' }, { run: 'npm run types' }]),
  };
  expect((await planOf(files)).jobs).toEqual(['npm run build', 'tsc --noEmit <- npm run build']);
});

test('nothing is planned that is no check, and each thing that is left out has its reason', async () => {
  const { jobs, leftOut } = await planOf({
    'package.json': manifest({
      check: 'tsc --noEmit && npm run deploy && wrangler publish',
      deploy: './up.sh',
      lint: './lint.sh',
      'lint:css': 'stylelint --fix src',
      'generate:types': 'dts-buddy',
      format: 'prettier --write .',
      mystery: './b.sh && oxlint',
      test: 'vitest',
    }),
    'lint.sh': '#!/bin/sh\nif [ -n "$CI" ]; then git push; fi\n',
    Makefile: 'verify: upload\n\truff check\nupload:\n\t./a.sh\n',
    '.github/workflows/ci.yml': workflow([
      { run: 'twine check dist/*' },
      { run: 'mypy ${{ matrix.flags }}' },
      { run: 'golangci-lint run' },
    ]),
    '.github/workflows/nightly.yml': workflow([{ run: './lint-servers.sh' }], 'schedule'),
  });
  expect(jobs).toEqual(['tsc --noEmit', 'oxlint', 'ruff check']);
  const unsafe = expect.stringContaining('may deploy');
  expect(leftOut).toMatchObject({
    'npm run deploy': unsafe,
    'wrangler publish': unsafe,
    'npm run lint': unsafe,
    'npm run lint:css': unsafe,
    'make upload': unsafe,
    'npm run generate:types': expect.stringContaining('It builds'),
    'npm run format': 'It rewrites files.',
    './b.sh': 'Nothing says that it is a check.',
    'npm test': expect.stringContaining('only when they are named'),
    'twine check dist/*': expect.stringContaining('nothing shows that it only checks'),
    'mypy ${{ matrix.flags }}': expect.stringContaining('only the CI service'),
    'golangci-lint run': expect.stringContaining('not installed'),
  });
});

test.each([
  [
    'a deploy behind a script file',
    {
      'package.json': manifest({ check: './all.sh', site: './deploy.sh' }),
      'all.sh': '#!/bin/sh\nif true; then npm run site; fi\n',
    },
  ],
  ['a formatter that is no known tool', { 'package.json': manifest({ lint: 'black .' }) }],
  [
    'a tool that rewrites files in a loop',
    { 'package.json': manifest({ lint: 'for p in a b; do prettier -w $p; done' }) },
  ],
  [
    'a check that the tree is committed',
    { 'package.json': manifest({ check: 'node gen.js && git diff --exit-code' }) },
  ],
  ['a target that only sounds like a check', { Makefile: 'check-in:\n\tgit stash\n' }],
  [
    "an unknown check in CI's release job",
    { '.github/workflows/release.yml': workflow([{ run: './verify.sh' }]), 'verify.sh': '' },
  ],
])('it does not run %s, and says that it is not checked', async (_, files) => {
  const { jobs, leftOut } = await planOf(files);
  expect([jobs, Object.keys(leftOut).length > 0]).toEqual([[], true]);
});

test.each([
  [
    'a tool in a workflow that also releases',
    { '.github/workflows/test-and-release.yml': workflow([{ run: 'mypy .' }]), ...programs('mypy') },
    'mypy .',
  ],
  [
    'a check of the production config',
    { 'package.json': manifest({ 'typecheck:prod': 'tsc --noEmit -p prod' }) },
    'tsc --noEmit -p prod',
  ],
  [
    'a loop over a known tool',
    { Makefile: 'types:\n\tfor p in a b; do mypy $$p; done\n' },
    'for p in a b; do mypy $p; done',
  ],
  [
    'a generator that is told to check',
    { 'package.json': manifest({ docs: 'node generate.js --check' }) },
    'npm run docs',
  ],
  [
    'a pipe in a script file, with its exit code',
    { 'package.json': manifest({ lint: './a.sh' }), 'a.sh': '#!/bin/sh\nnode a.js | tee log\n' },
    'bash -o pipefail ./a.sh',
  ],
  [
    'a job that extends another',
    { '.gitlab-ci.yml': '.base: { script: mypy . }\ntypes: { extends: .base }\n', ...programs('mypy') },
    'mypy .',
  ],
  [
    'the build, where there is no config to go by',
    { 'package.json': manifest({ build: 'vite build' }) },
    'npm run build',
  ],
])('it does run %s', async (_, files, job) => {
  expect((await planOf(files)).jobs).toEqual([job]);
});

test('no check is named after a script that would also deploy', async () => {
  const { names } = await planOf({ 'package.json': manifest({ lint: 'oxlint && stylelint src && ./deploy.sh' }) });
  expect(names).toEqual(['oxlint', 'stylelint src']);
});

test('tests are planned once the config names them, and its check takes the place of a tool', async () => {
  const plan = await planOf({
    'package.json': manifest({ test: 'eslint . && vitest run', types: 'tsc --noEmit' }),
    '.fixbook/config.yaml': 'checks: { test: npm test, tsc: ./types.sh }',
  });
  expect(plan).toMatchObject({ names: ['eslint', 'test', 'tsc'], jobs: ['eslint .', 'vitest run', './types.sh'] });
  expect(Object.keys(plan.leftOut)).toEqual(['npm run types']);
});

test('the policy can skip a check, which its config does not bring back', async () => {
  const { jobs, leftOut } = await planOf({
    'package.json': manifest({ lint: 'eslint src' }),
    'eslint.config.js': '',
    '.fixbook/config.yaml': 'policy: { choose-checks: { skip: [lint] } }',
  });
  expect([jobs, leftOut]).toEqual([[], { 'npm run lint': 'The policy skips it.' }]);
});

test.each([
  [{ '.prettierrc': '{}' }, [], ['prettier']],
  [{ 'package.json': manifest({ 'check:style': 'prettier --check .' }) }, ['prettier --check .'], ['prettier']],
  [{ 'biome.json': '{}', 'package.json': manifest({ lint: 'biome lint' }) }, ['biome lint'], []],
])('with %j, the checks are %j and the formatters %j', async (files, jobs, formatters) => {
  expect(await planOf(files)).toMatchObject({ jobs, formatters });
});

test('manifests with a BOM and CRLF give the same plan, and broken ones no other', async () => {
  const files = workspace(
    { lint: 'pnpm -r lint' },
    { lint: 'oxlint' },
    { 'pnpm-workspace.yaml': 'packages:\n  - packages/*\n' },
  );
  const saved = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\ufeff${text}\n`.replaceAll('\n', '\r\n')]),
  );
  const broken = {
    'turbo.json': '{',
    '.github/workflows/ci.yml': 'a: [',
    'pyproject.toml': '[',
    '.pre-commit-config.yaml': '- 1',
  };
  const { jobs } = await planOf(files);
  expect(jobs).toEqual(['packages/core: oxlint', 'packages/app: oxlint']);
  expect((await planOf({ ...saved, ...broken })).jobs).toEqual(jobs);
});
