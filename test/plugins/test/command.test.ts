import { expect, test } from 'vitest';
import { testPlugin } from '../../../plugins/check/test/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const scripts = (test, more = {}) => ({ 'package.json': JSON.stringify({ scripts: { test, ...more } }) });
const commandIn = (files, input, config) => act(testPlugin, 'command', input, { root: folder(files).root, config });

test.each([
  ['vitest', scripts('vitest run'), ['a b.test.ts'], "npm test -- --testNamePattern=adds 'a b.test.ts'"],
  [
    'jest',
    { ...scripts('tsc && jest'), 'yarn.lock': '' },
    ['a.js'],
    'yarn test --testNamePattern=adds --runTestsByPath a.js',
  ],
  ['mocha', { ...scripts('c8 mocha'), 'pnpm-lock.yaml': '' }, ['-a.js'], 'pnpm run test --grep=adds ./-a.js'],
  ['node:test', scripts('node --test'), ['a.js'], 'npm test -- --test-name-pattern=adds a.js'],
  ['node:test', scripts('node --test test/'), [], 'node --test --test-name-pattern=adds test/'],
  ['pytest', { 'pytest.ini': '' }, ['test_a.py'], 'pytest -k adds test_a.py'],
  ['go', { 'go.mod': '' }, ['a/a_test.go', 'a/b_test.go', 'c_test.go'], 'go test -run=adds ./a .'],
  ['cargo', { 'Cargo.toml': '' }, ['tests/api.rs'], 'cargo test --test=api -- adds'],
  ['cargo', { 'Cargo.toml': '' }, ['tests/api.rs', 'src/a/tests.rs'], 'cargo test -- adds'],
  ['jest', scripts('OPTIONS="$OPTIONS --a" time jest "#1"'), [], 'npm test -- --testNamePattern=adds'],
  ['pytest', scripts('pytest -m "jest"'), [], 'npm test -- -k adds'],
  [
    'node:test',
    scripts("echo ' --test '; node --test 'a b'"),
    [],
    "echo ' --test '; node --test --test-name-pattern=adds 'a b'",
  ],
  ['command', scripts('node run.js'), ['a.js'], 'npm test -- adds a.js'],
])('%s is given files and a pattern in its own way', async (runner, project, files, command) => {
  expect(await commandIn(project, { files, pattern: 'adds' })).toEqual({ command, runner, narrowed: true });
});

test.each([
  ['make test', { Makefile: 'all:\n\tcc a.c\n\ntest: all\n\t./a.out\n' }],
  ['make check', { Makefile: 'check:\n\t./run\n', 'configure.ac': '' }],
  [null, { Makefile: 'check:\n\tshellcheck *.sh\n' }],
  ['mvn --batch-mode test', { 'pom.xml': '<project/>', Makefile: 'image:\n\tdocker build .\n' }],
  ['./mvnw --batch-mode test', { 'pom.xml': '<project/>', mvnw: '' }],
  ['go test ./...', { 'go.mod': '', Makefile: 'test:\n\tgo test ./...\n' }],
])('a build tool gives the command %s', async (command, files) => {
  expect((await commandIn(files, {})).command).toBe(command);
});

test.each([
  ['a task runner', {}, 'make test'],
  ['a pipe', {}, 'pytest | tee log'],
  ['a fallback', {}, 'node run.js || true'],
  ['a block', {}, 'if true; then pytest; fi'],
  ['a here-document', {}, 'node <<END\nrun()\nEND'],
  ['a comment', {}, 'pytest # all of them'],
  ['a runner that is not last', scripts('jest && eslint .'), 'npm test'],
  ['a script that calls npm again', scripts('npm run unit', { unit: 'jest' }), 'npm test'],
])('%s cannot take arguments, so the command stays whole', async (_, project, command) => {
  const result = await commandIn(project, { command, files: ['a.test.js'], pattern: 'adds' });
  expect(result).toMatchObject({ command, narrowed: false });
});

test('the given command comes before the config, and the config before the project', async () => {
  const config = { checks: { test: ['node', 'my tests.js'] } };
  expect((await commandIn(scripts('jest'), { command: 'pytest' }, config)).command).toBe('pytest');
  expect((await commandIn(scripts('jest'), {}, config)).command).toBe("node 'my tests.js'");
  expect((await commandIn(scripts('jest'), {})).command).toBe('npm test');
  expect(await commandIn({}, {})).toEqual({ command: null, runner: null, narrowed: false });
});

test('a file outside the project is refused', async () => {
  await expect(commandIn(scripts('jest'), { files: ['../a.js'] })).rejects.toMatchObject({ code: 'outside-project' });
});
