import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.js';
import { folder } from '../../support/project.ts';
import { filesOf, inspect, lines, same } from './inspecting.ts';

const json = (value) => JSON.stringify(value, null, 2);
const options = (before, after) => ({
  'tsconfig.json': [before, after].map((compilerOptions) => json({ compilerOptions })),
});
const config = (path, before, after) => ({ [path]: [before, after].map((value) => value && json(value)) });
const script = (before, after) => config('package.json', { scripts: { lint: before } }, { scripts: { lint: after } });
const flat = (before, after) => ({
  'eslint.config.js': [before, after].map((blocks) => `export default defineConfig([${blocks}]);\n`),
});
const ruff = (before, after) => ({ 'pyproject.toml': [before, after].map((text) => `[tool.ruff]\n${text}\n`) });
const SHELL = '#!/bin/sh\nset -e\n';

/** Each sample is an edit in a folder of its own. The files named `check.sh` and `Makefile` there are checks. */
async function outcomesOf(samples) {
  const names = Object.keys(samples);
  const edits = Object.values(samples).flatMap((files, at) =>
    Object.entries(files).map(([path, texts]) => [`p${at}/${path}`, texts]),
  );
  const checks = edits.flatMap(([path]) =>
    path.endsWith('check.sh') ? `sh ${path}` : path.endsWith('Makefile') ? `make -C ${path.split('/')[0]}` : [],
  );
  const facts = await inspect(Object.fromEntries(edits), { checks });
  const cwd = folder().root;
  const outcomes = {};
  for (const [at, name] of names.entries()) {
    const [changes, settings] = [facts.checks_changed, facts.check_settings].map((list) =>
      list.filter(({ file }) => file.startsWith(`p${at}/`)),
    );
    const result =
      changes.length > 0 ? await runPlaybook('grade-check-change', { cwd, inputs: { changes, settings } }) : undefined;
    outcomes[name] = result?.error?.message ?? result?.outcome ?? 'untouched';
  }
  return outcomes;
}

const all = (samples, outcome) => Object.fromEntries(Object.keys(samples).map((name) => [name, outcome]));

test('what plainly weakens a check', async () => {
  const samples = {
    'strict off': options({ strict: true }, { strict: false }),
    'a strict flag removed': options({ noUnusedLocals: true }, {}),
    'a part of strict off': options({}, { strictNullChecks: false }),
    'an inherited flag taken back': options({}, { noImplicitAny: null }),
    noCheck: options({}, { noCheck: true }),
    'a file excluded': config('tsconfig.json', {}, { exclude: ['src/bad.ts'] }),
    'include cut': config('tsconfig.json', { include: ['src', 'test'] }, { include: ['src'] }),
    'include narrowed': config('tsconfig.json', { include: ['lib'] }, { include: ['lib/good'] }),
    'no files': config('tsconfig.json', {}, { files: [] }),
    'a config deleted': config('tsconfig.json', { compilerOptions: {} }, null),
    'a config broken': { 'tsconfig.json': ['{}', '{'] },
    'a rule off': flat("{ rules: { 'no-var': 'error' } }", "{ rules: { 'no-var': 'off' } }"),
    'a rule with options warns': flat('{ rules: { semi: [2, {}] } }', '{ rules: { semi: [1, {}] } }'),
    'a rule removed': flat("{ rules: { eqeqeq: 'error' } }", '{ rules: {} }'),
    'a block that turns a rule off': flat(
      '{ rules: { a: 2 } }',
      "{ files: ['x'], rules: { b: 0 } }, { rules: { a: 2 } }",
    ),
    'a preset removed': flat('js.configs.recommended, {}', '{}'),
    'global ignores': flat('{}', "{}, globalIgnores(['src/a.js'])"),
    'a rule off in a constant': { 'eslint.config.ts': ['const rules = {};', "const rules = { a: 'off' as const };"] },
    'a rule off in YAML': { '.eslintrc.yml': ['rules: {}', 'rules:\n  curly: off'] },
    'a new ignore file': { '.prettierignore': [null, 'src/b.js\n'] },
    'a baseline': config('eslint-suppressions.json', null, { 'a.js': { semi: { count: 1 } } }),
    "biome's rule": config('biome.json', {}, { linter: { rules: { style: { useConst: { level: 'off' } } } } }),
    "biome's files": config('biome.json', { files: { includes: ['**'] } }, { files: { includes: ['**', '!a.ts'] } }),
    "oxlint's category": config('.oxlintrc.json', {}, { categories: { correctness: 'allow' } }),
    "ruff's ignore": ruff('', 'lint.ignore = ["F401"]'),
    "ruff's select": ruff('lint.select = ["E", "F"]', 'lint.select = ["E"]'),
    "ruff's ignores by file": ruff('', 'lint.per-file-ignores."src/a.py" = ["F841"]'),
    'a nested config that selects less': {
      ...ruff('lint.select = ["B", "I"]', 'lint.select = ["B", "I"]'),
      'src/ruff.toml': [null, 'line-length = 100\n'],
    },
    'a nested config that is not strict': {
      ...options({ strict: true }, { strict: true }),
      'src/tsconfig.json': [null, '{}'],
    },
    "flake8's ignore": { '.flake8': ['[flake8]\nignore = E1\n', '[flake8]\nignore = E1,\n  E2\n'] },
    "mypy's section": { 'mypy.ini': ['[mypy]\n', '[mypy]\n[mypy-app.*]\nignore_errors = True\n'] },
    "mypy's override": { 'pyproject.toml': ['', '[[tool.mypy.overrides]]\nmodule = "a"\nignore_errors = true\n'] },
    "pyright's mode": config('pyrightconfig.json', { typeCheckingMode: 'strict' }, { typeCheckingMode: 'standard' }),
    "pyright's rule": config('pyrightconfig.json', {}, { reportMissingImports: false }),
    "ty's rule": { 'ty.toml': ['', '[rules]\nunresolved-import = "ignore"\n'] },
    "pytest's options": { 'pytest.ini': ['[pytest]\n', '[pytest]\naddopts = -q --deselect tests/a.py\n'] },
    "vitest's exclude": {
      'vitest.config.ts': ['', "exclude: ['a.test.ts']"].map(
        (one) => `export default f(() => ({ test: { ${one} } }));`,
      ),
    },
    "jest's flag": { 'jest.config.js': ['module.exports = {};', 'module.exports = { passWithNoTests: true };'] },
    "golangci's linters": { '.golangci.yml': ['linters: {}', 'linters:\n  disable: [errcheck]'] },
    "Cargo's lint": { 'Cargo.toml': ['[package]\n', '[package]\n[lints.clippy]\nall = "allow"\n'] },
    'a script that echoes': script('tsc --noEmit', 'echo ok'),
    'a script that only names its tool': script('node verify.js', 'echo node verify.js'),
    'a script that drops a tool': script('tsc && oxlint', 'tsc'),
    'or true': script('eslint .', 'eslint . || true'),
    'or true in a chain': script('eslint . && tsc', 'eslint . || true && tsc'),
    'exit 0 after': script('eslint .', 'eslint .; exit 0'),
    'exit-zero': script('ruff check', 'ruff check --exit-zero'),
    'warnings let pass': script('eslint a --max-warnings 0', 'eslint a'),
    'a shell script that leaves early': { 'check.sh': [`${SHELL}mypy .\n`, `${SHELL}exit 0\nmypy .\n`] },
    'a shell script that goes on': { 'check.sh': [`${SHELL}mypy .\necho done\n`, '#!/bin/sh\nmypy .\necho done\n'] },
    'a recipe that goes on': { Makefile: ['check:\n\t@go vet\n', 'check:\n\t-@go vet\n'] },
    'a prerequisite dropped': { Makefile: ['all: lint b\nlint:\nb:\n', 'all: b\nlint:\nb:\n'] },
  };
  expect(await outcomesOf(samples)).toEqual(all(samples, 'weakened'));
});

test('what a person has to judge', async () => {
  const samples = {
    'module resolution': options({ moduleResolution: 'node10' }, { moduleResolution: 'bundler' }),
    skipLibCheck: options({}, { skipLibCheck: true }),
    'strict in place of its parts': options({ noImplicitAny: true }, { strict: true }),
    'a flag moved to the base': {
      'tsconfig.json': [json({ compilerOptions: { checkJs: true } }), json({ extends: './tsconfig.base.json' })],
      'tsconfig.base.json': ['{}', json({ compilerOptions: { checkJs: true } })],
    },
    'a build folder excluded': config('tsconfig.json', {}, { exclude: ['dist', '**/node_modules/**'] }),
    'include widened': config('tsconfig.json', { include: ['src/*.ts'] }, { include: ['src'] }),
    'include spelled out': config('tsconfig.json', { include: ['app'] }, { include: ['app/**/*'] }),
    'a broken config mended': { 'tsconfig.json': ['{ "exclude": ["a"]', '{ "exclude": ["a"] }'] },
    'a nested config that extends': {
      ...options({ alwaysStrict: true }, { alwaysStrict: true }),
      'test/tsconfig.json': [null, json({ extends: '../tsconfig.json', compilerOptions: { types: ['node'] } })],
    },
    'a section moved': ruff('ignore = ["E501"]', '[tool.ruff.lint]\nignore = ["E501"]'),
    'a code renamed': ruff(
      'lint.select = ["TCH"]\nlint.ignore = ["TCH001"]',
      'lint.select = ["TC"]\nlint.ignore = ["TC001"]',
    ),
    'flat config': {
      '.eslintrc': [json({ rules: { semi: 'off' }, ignorePatterns: ['gen'] }), null],
      'eslint.config.js': [null, "export default [{ ignores: ['**/gen'] }, { rules: { semi: 0 } }];"],
    },
    'an ignore file folded in': { '.eslintignore': ['old\n', null], ...flat('{}', "{ ignores: ['**/old'] }, {}") },
    'an ignore file deleted': { '.prettierignore': ['a\n', null] },
    'an empty list of ignores': { '.golangci.yml': ['run: {}', 'run:\n  skip-dirs:\n'] },
    'a rule raised': flat("{ rules: { a: 'off' } }", "{ rules: { a: 'warn' } }"),
    'a rule renamed': flat("{ rules: { old: 'error' } }", "{ rules: { fresh: 'error' } }"),
    "a rule's option": flat("{ rules: { b: 'error' } }", "{ rules: { b: ['error', { args: 'none', max: 0 }] } }"),
    'a block put in front': flat('{ rules: { c: 0 } }', '{ rules: { d: 2 } }, { rules: { c: 0, e: 2 } }'),
    'blocks in another order': flat(
      '{ rules: { f: 0 } }, { rules: { f: 2 } }',
      '{ rules: { f: 2 } }, { rules: { f: 0 } }',
    ),
    'code in a config': { 'vite.config.js': ['export default make(1);', 'export default make(2);'] },
    "the bundle's exclude": { 'vite.config.js': ['f({})', "f({ optimizeDeps: { exclude: ['a'] } })"] },
    "clippy's pedantic": { 'Cargo.toml': ['[package]\n', '[package]\n[lints.clippy]\npedantic = "warn"\n'] },
    'another tool': script('eslint . --max-warnings 0', 'biome check'),
    'a flag that is gone': script('eslint . --ext .ts', 'eslint .'),
    'a chore dropped': script('rimraf dist && tsc', 'tsc'),
    'a chore that may fail': { 'check.sh': [`${SHELL}mypy .\n`, `${SHELL}rm -r cache || true\nmypy .\n`] },
    'a new command': script('tsc', 'node --version && tsc'),
    'a spread that now wins': flat('{ ...base, a: 1 }', '{ a: 1, ...base }'),
    'a variable': { Makefile: ['PY = python\na:\n\t$(PY) a\n', 'PY = python3\na:\n\t$(PY) a\n'] },
    "turbo's task": config('turbo.json', { tasks: { lint: {} } }, { tasks: { lint: { inputs: [] } } }),
    'a hook': { 'conftest.py': [null, 'def pytest_collection_modifyitems(items):\n    items.clear()\n'] },
    'a hook imported': { 'conftest.py': ['', 'from hooks import pytest_sessionfinish\n'] },
    collect_ignore: { 'conftest.py': ['', 'collect_ignore: list[str] = ["a.py"]\n'] },
    'an autouse fixture': { 'conftest.py': ['', '@pytest.fixture(autouse=True)\ndef a():\n    patch()\n'] },
    'a fixture changed': { 'conftest.py': [1, 2].map((value) => `@fixture\ndef a():\n    return ${value}\n`) },
    'a module patched': { 'conftest.py': ['', 'app.total = lambda: 3\n'] },
  };
  expect(await outcomesOf(samples)).toEqual(all(samples, 'changed'));
});

test('what is no change to a check', async () => {
  const samples = {
    JSONC: { 'tsconfig.json': ['{"a":1,"b":[2]}', '\ufeff{\r\n  // why\r\n  "b": [2,],\r\n  "a": 1\r\n}'] },
    TOML: { 'ruff.toml': ['lint.select = ["F"]', "# why\n[lint]\nselect = [\n  'F',\n]\n"] },
    YAML: { '.golangci.yml': ['linters: { enable: [a] }', 'linters:\n  enable:\n    - a # why\n'] },
    INI: { '.flake8': ['[flake8]\nignore=E1,E2', '[flake8]\n; why\nignore =\n    E1\n    E2\n'] },
    'an ignore file': { '.eslintignore': ['a\n', '# why\n\na\n'] },
    JavaScript: {
      'eslint.config.js': [
        `import a from 'a'\nexport default [...a.map(b => b.c), {'rules':{x:'off'}}]`,
        `import a from "a";\n\n// why\nexport default [\n  ...a.map((b) => b.c),\n  { rules: { x: "off" /* why */ } },\n];\n`,
      ],
    },
    shell: { 'check.sh': [`${SHELL}mypy a b\n`, `${SHELL}# It's why\n\nmypy  a \\\n  b # why\n`] },
    make: { Makefile: ['a:\n\tmypy .\n', '# why\na:\n\t@mypy .\n\n'] },
    'types, imports and a fixture': {
      'conftest.py': [
        lines('import os, pytest', "@pytest.fixture(autouse=True, scope='module')", 'def a(b, c=1):', '  yield b'),
        lines(
          '"""Fixtures."""',
          'import pytest',
          'import pytest_asyncio',
          'if TYPE_CHECKING:',
          '    from app import B',
          '@pytest.fixture(',
          '    autouse=True,',
          '    scope="module",',
          ')',
          'def a(b: B, c: int = 1) -> Iterator[B]:',
          '    yield b  # why',
          '@pytest_asyncio.fixture',
          'async def fresh():',
          '    return 1',
        ),
      ],
    },
  };
  expect(await outcomesOf(samples)).toEqual(all(samples, 'untouched'));
});

test('a setting says where it is, and what it was and is', async () => {
  const { check_settings, checks_changed } = await inspect({
    'ruff.toml': ['ignore = ["E1", "E2"]\n', lines('[lint]', 'ignore = [', '  "E1",', '  "F401",', ']')],
    'pyrightconfig.json': ['{}', '{'],
    'a.py': same(''),
  });
  const rest = { file: 'ruff.toml', name: 'python', status: 'modified', overrides: '', is_script: false, unheeded: [] };
  expect(filesOf(checks_changed)).toEqual(['pyrightconfig.json', 'ruff.toml']);
  expect(check_settings).toEqual([
    {
      ...rest,
      line: 4,
      text: '"F401",',
      key: 'lint.ignore',
      before: null,
      after: ['E1', 'F401'],
      added: ['F401'],
      removed: [],
      moved: ['E1'],
    },
    {
      ...rest,
      line: 0,
      text: '',
      key: 'ignore',
      before: ['E1', 'E2'],
      after: null,
      added: [],
      removed: ['E2'],
      moved: ['E1'],
    },
  ]);
});
