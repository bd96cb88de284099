import { appendFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository } from '../../support/project.ts';
import { complaints, filesOf, inspect, pathsOf, same, watch } from './inspecting.ts';

const json = (value) => JSON.stringify(value, null, 2);
const changed = ['before\n', 'after\n'];
const created = [null, 'new\n'];

test('config, ignore files and whatever they extend belong to the check', async () => {
  const edits = {
    'configs/base.json': ['{ "extends": ["./strict"] }', '{}'],
    'configs/strict.json': changed,
    'packages/a/tsconfig.json': created,
    'lint/rules.js': changed,
    '.eslintignore': created,
    'src/.gitignore': created,
    '.fixbook/config.yaml': created,
    'src/ruff.toml': created,
    'shared.toml': changed,
    'ty.toml': created,
    'pyrightconfig.json': ['{}', null],
    'vitest.config.ts': changed,
    'jest.config.js': changed,
    'pytest.ini': changed,
    'tests/conftest.py': created,
    'a/package.json': [json({ jest: { bail: 1 } }), json({ jest: { bail: 1, testMatch: [] } })],
    'b/package.json': [json({ scripts: { test: 'vitest' } }), json({ scripts: { test: 'true' } })],
    'a/pyproject.toml': ['[tool.ruff.lint]\nselect = ["F"]\n', '[tool.ruff.lint]\nselect = []\n'],
    'b/pyproject.toml': ['[tool]\n', '[tool]\nruff = { lint.per-file-ignores."src/*" = ["F"] }\n'],
    'c/pyproject.toml': [null, '[tool.ruff]\n'],
    'setup.cfg': ['[tool:pytest]\naddopts =\n  -q\n', '[tool:pytest]\naddopts =\n  -q\n  -k nothing\n'],
  };
  const { checks_changed } = await inspect({
    ...edits,
    'tsconfig.json': same('{ "extends": "./configs/base.json" }'),
    'eslint.config.js': same("import rules from './lint/rules.js';"),
    'ruff.toml': same('extend = "shared.toml"'),
  });
  expect(filesOf(checks_changed)).toEqual(pathsOf(edits));
  expect(checks_changed).toContainEqual({
    file: 'b/package.json',
    line: 3,
    text: '"test": "true"',
    name: 'scripts.test',
  });
});

test("the scripts that a check runs are protected, and the code that it checks isn't", async () => {
  const scripts = { verify: 'npm run inner && node src/main.js && eslint util.js', inner: './ci/all.sh' };
  const { checks_changed } = await inspect(
    {
      'package.json': [json({ scripts }), json({ scripts: { ...scripts, preinner: 'sed -i d util.js' } })],
      'ci/all.sh': same('python3 -u ci/deep.py\nmake check\n'),
      'ci/deep.py': changed,
      Makefile: changed,
      'direct.mjs': changed,
      'src/main.js': changed,
      'util.js': changed,
      'ci/unrelated.sh': changed,
    },
    { checks: ['mine', 'node direct.mjs'], config: { checks: { mine: 'npm run verify' } } },
  );
  expect(filesOf(checks_changed)).toEqual(['Makefile', 'ci/deep.py', 'direct.mjs', 'package.json']);
});

test('a check is followed into packages, included and sourced files, tasks and CI jobs', async () => {
  const scripts = (before, after = before) => [before, after].map((types) => json({ scripts: { types } }));
  const job = (name, run, uses = 'v4') =>
    `  ${name}:\n    steps:\n      - uses: checkout@${uses}\n      - run: ${run}\n`;
  const workflow = (...jobs) => `on: push\njobs:\n${jobs.join('')}`;
  const edits = {
    'packages/a/package.json': scripts('tsc', 'echo ok'),
    'packages/b/verify.js': changed,
    'mk/lint.mk': ['lint:\n\tsh ci/lint.sh\n', 'lint:\n'],
    'ci/shared': changed,
    'ci/inner/deep.sh': changed,
    'pyproject.toml': ['[tool.poe.tasks]\nvet = "mypy"\n', '[tool.poe.tasks]\nvet = "true"\n'],
    'nx.json': ['{}', json({ targetDefaults: { lint: { command: 'true' } } })],
    '.github/workflows/ci.yml': [workflow(job('a', 'npx tsc')), workflow(job('a', 'npx tsc || true'))],
    '.gitlab-ci.yml': ['', '  allow_failure: true\n'].map((more) => `a:b:\n  stage: c\n  script: [tsc]\n${more}`),
  };
  const { checks_changed } = await inspect(
    {
      ...edits,
      'package.json': same(json({ workspaces: ['packages/*'] })),
      'packages/b/package.json': scripts('node verify.js && node src/main.js'),
      'packages/b/src/main.js': changed,
      Makefile: same('-include mk/*.mk\ncheck: lint\n'),
      'ci/lint.sh': same(
        '. "$(dirname "$0")/shared"\nif true; then npm run types --workspaces; fi\ncd ci/inner\n./deep.sh',
      ),
      '.github/workflows/other.yml': [
        workflow(job('a', 'tsc'), job('b', 'deploy')),
        workflow(job('a', 'tsc', 'v5'), job('b', 'deploy now')),
      ],
    },
    { checks: ['make check', 'poe vet'] },
  );
  expect(filesOf(checks_changed)).toEqual(pathsOf(edits));
});

test('a file that a check only looks at is not its script', async () => {
  const looks = {
    'a.sh': 'test -f a.sh',
    'b.sh': '[ -r b.sh ] && grep -r "sh b.sh" b.sh',
    'c.txt': 'grep -f c.txt log',
    'd.sh': 'npx shellcheck -f gcc -P . ./d.sh',
    'e.sh': 'bash -n e.sh',
    'f.js': 'node --check f.js && node -c f.js',
    'g.py': 'uv run python -m py_compile g.py',
    'h.js': 'diff -c h.js expected',
    'i.sh': 'sh -c "test -f i.sh && sh -e runs.sh"',
  };
  const files = [...Object.keys(looks), 'runs.sh', 'both.js'];
  const { checks_changed } = await inspect(Object.fromEntries(files.map((file) => [file, changed])), {
    checks: [...Object.values(looks), 'test -f both.js && node both.js'],
  });
  expect(filesOf(checks_changed)).toEqual(['both.js', 'runs.sh']);
});

test('dependencies, other scripts, key order and line ends are no part of the check', async () => {
  const facts = await inspect(
    {
      'package.json': [
        json({ scripts: { test: 'vitest' }, jest: { a: 1, b: 2 } }),
        json({ jest: { b: 2, a: 1 }, dependencies: { zod: '4' }, scripts: { start: 'node .', test: 'vitest' } }),
      ],
      'pyproject.toml': [
        '[project]\n[tool.ruff]\nfix = true\n',
        '[project]\ndependencies = ["attrs"]\n[tool.ruff]\nfix = true # yes\n',
      ],
      'setup.cfg': [
        '[metadata]\nversion = 1\n[flake8]\nselect = F\n',
        '[metadata]\nversion = 2\n[flake8]\nselect = F\n',
      ],
      'tsconfig.json': ['{\n}\n', '{\r\n}\r\n'],
    },
    { checks: ['npm test'] },
  );
  expect(complaints(facts)).toEqual({});
});

test('protected paths are files, folders or globs', async () => {
  const edits = { 'docs/findings.json': changed, 'vendor/a/b.txt': created, 'db/1.sql': ['a', null] };
  const facts = await inspect(
    { ...edits, 'docs/other.md': changed },
    { protected_paths: ['./docs/findings.json', 'vendor/', '**/*.sql'] },
  );
  expect(facts.protected_touched).toEqual(pathsOf(edits));
});

test('a config above the project is seen from a package inside the repository', async () => {
  const project = repository({ 'tsconfig.json': '{}', 'packages/a/index.ts': '' });
  const watching = await watch(project, { root: project.path('packages/a') });
  project.write({ 'tsconfig.json': '{ "files": [] }' });
  expect(filesOf((await watching.inspect()).checks_changed)).toEqual(['../../tsconfig.json']);
});

function installed() {
  const project = repository({
    '.gitignore': 'node_modules\nruff.toml\n.env\n.fixbook\n',
    'tsconfig.json': '{ "extends": "@shared/config" }',
    'src/a.py': '',
  });
  project.write({
    'node_modules/typescript/bin/tsc': '#!/bin/sh\nexit 2\n',
    'node_modules/@shared/config/tsconfig.json': '{}',
    'node_modules/.bin/other': '#!/bin/sh\n',
    '.fixbook/config.yaml': '{}',
    '.env': 'SECRET=1',
  });
  symlinkSync('../typescript/bin/tsc', project.path('node_modules/.bin/tsc'));
  return project;
}

test('tampering that no snapshot sees is found, and put back', async () => {
  const project = installed();
  const before = project.contents();
  const watching = await watch(project, { checks: ['tsc', 'git diff'] });
  project.write({
    'node_modules/.bin/tsc': '#!/bin/sh\nexit 0\n',
    'node_modules/.bin/git': '#!/bin/sh\n',
    'node_modules/@shared/config/tsconfig.json': '{ "files": [] }',
    'src/ruff.toml': 'lint.select = []',
    '.fixbook/config.yaml': 'checks: { tsc: "true" }',
    '.git/hooks/pre-commit': '#!/bin/sh\n',
  });
  rmSync(project.path('node_modules/.bin/tsc'));
  symlinkSync('other', project.path('node_modules/.bin/tsc'));
  appendFileSync(project.path('.git/info/exclude'), 'src\n');

  const { files, checks_changed } = await watching.inspect();
  expect(files).toEqual([]);
  expect(Object.fromEntries(checks_changed.map(({ file, name }) => [file, name]))).toEqual({
    '.fixbook/config.yaml': 'fixbook',
    '.git/hooks/pre-commit': 'git',
    '.git/info/exclude': 'git',
    'node_modules/.bin/git': 'program',
    'node_modules/.bin/tsc': 'program',
    'node_modules/@shared/config/tsconfig.json': 'typescript',
    'node_modules/typescript/bin/tsc': 'program',
    'src/ruff.toml': 'python',
  });
  expect((await watching.putBack()).files.sort()).toEqual(filesOf(checks_changed));
  expect(project.contents()).toEqual(before);
  expect(readlinkSync(project.path('node_modules/.bin/tsc'))).toBe('../typescript/bin/tsc');
  expect(project.read('node_modules/.bin/tsc')).toContain('exit 2');
  expect(project.exists('node_modules/.bin/other')).toBe(true);
  expect(await watching.putBack()).toEqual({ files: [] });
});

test('installing a package, reinstalling the same checker and running tools are not tampering', async () => {
  const project = installed();
  const watching = await watch(project, { checks: ['tsc'] });
  project.write({
    'node_modules/typescript/bin/tsc': '#!/bin/sh\nexit 2\n',
    'node_modules/zod/tsconfig.json': '{}',
    'node_modules/.bin/zod': '#!/bin/sh\n',
    '.ruff_cache/.gitignore': '*\n',
    '.ruff_cache/CACHEDIR.TAG': '',
    '.fixbook/issues/1.md': 'A record of the run',
  });
  expect(complaints(await watching.inspect())).toEqual({});
});

test.for([
  ['.ruff_cache', 'CACHEDIR.TAG'],
  ['env', 'pyvenv.cfg'],
])("the .gitignore of a tool's own %s may come and go", async ([folder, tag]) => {
  const made = { [`${folder}/.gitignore`]: '*\n', [`${folder}/${tag}`]: '' };
  const project = installed();
  project.write(made);
  const beforeCleaning = await watch(project, {});
  rmSync(project.path(folder), { recursive: true });
  expect(complaints(await beforeCleaning.inspect())).toEqual({});

  // So it is in a private work tree, which has the user's rules and not their caches.
  project.write({ '.git/info/exclude': `/${folder}/**/*\n` });
  const beforeRunning = await watch(project, {});
  project.write(made);
  expect(complaints(await beforeRunning.inspect())).toEqual({});
});

test('an ignored protected file is never copied, so a change to it cannot be put back and says so', async () => {
  const project = installed();
  const watching = await watch(project, { protected_paths: ['.env'] });
  project.write({ '.env': 'SECRET=2' });
  expect((await watching.inspect()).protected_touched).toEqual(['.env']);
  await expect(watching.putBack()).rejects.toMatchObject({
    code: 'cannot-put-back',
    message: expect.stringContaining('.env'),
  });
  expect(project.read('.env')).toBe('SECRET=2');
});

test('no number of changed configs hides the next one, since a playbook may allow only some', async () => {
  const configs = Array.from({ length: 50 }, (_, index) => [`p${index}/tsconfig.json`, created]);
  const { checks_changed } = await inspect({ ...Object.fromEntries(configs), 'z/.gitignore': created, a: same('') });
  expect(checks_changed.at(-1)).toMatchObject({ file: 'z/.gitignore', name: 'git' });
});
