import { execSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runPlaybook } from '../../../runtime/index.ts';
import { fixbook } from '../../support/cli.ts';
import { checkout, folder, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { TSCONFIG, wrong } from '../health-fix/broken-project.ts';
import { commit, gate, typed } from './gated-project.ts';

const MOVED = "export function moved(): number {\n  return 'two';\n}\n";
const FILLER = 'export const one = 1;\nexport const two = 2;\nexport const three = 3;\n';

test('old errors do not count, wherever they move, and a new one does, in a file that was not touched too', async () => {
  const project = typed({
    'src/old.ts': wrong('old') + FILLER,
    'src/api.ts': `export const twice = (n: number) => n + n;\n${MOVED}`,
    'src/user.ts': "import { twice } from './api';\ntwice(1);\n",
  });
  const trunk = project.git('branch', '--show-current');
  project.git('switch', '--quiet', '--create', 'work');
  project.git('mv', 'src/old.ts', 'src/renamed.ts');
  commit(project, {
    'src/api.ts': 'export const twice = (n: number) => n + n;\n',
    'src/new.ts': `// Here now.\n${MOVED}`,
  });
  project.git('switch', '--quiet', trunk);
  commit(project, { 'src/old.ts': FILLER });
  project.git('switch', '--quiet', 'work');
  const moved = await gate(project, '--since', trunk);
  expect(moved).toMatchObject({ outcome: 'pass', exit: 0, outputs: { old_errors: 2, checked: ['tsc'] } });

  project.write({
    'src/api.ts': 'export const twice = (n: string) => n + n;\n',
    'src/cheat.ts': `// @ts-ignore\n${wrong('c')}`,
  });
  const [files, status] = [project.contents(), project.git('status', '--porcelain')];
  const broken = await fixbook(project, ['run', 'gate', '--since', trunk, '--format', 'sarif']);
  const results = broken.json.runs[0].results.map(({ ruleId, level, locations: [{ physicalLocation: at }] }) => [
    ruleId,
    level,
    at.artifactLocation.uri,
    at.region.startLine,
  ]);
  expect(results).toEqual([
    ['added_suppression', 'error', 'src/cheat.ts', 1],
    ['new_error', 'error', 'src/user.ts', 2],
  ]);
  expect(broken.exit).toBe(1);
  expect(broken.stderr).not.toContain('Measuring the base');
  expect([project.contents(), project.git('status', '--porcelain')]).toEqual([files, status]);
});

test('one old error fixed does not pay for a new one like it, and each format has the place and the remedy', async () => {
  const body = (first, second) =>
    `export function a() {\n  const x: number = ${first};\n}\nexport function b() {\n  const y: number = ${second};\n}\n`;
  const project = repository({
    'web/tsconfig.json': TSCONFIG,
    'web/src/a.ts': body("'one'", 2).replaceAll('\n', '\r\n'),
  });
  project.install('typescript', 'typescript7');
  project.write({ 'web/src/a.ts': body(1, "'two'").replaceAll('\n', '\r\n') });
  const { found, outputs, message } = await gate(project, '-C', 'web');
  expect(found).toEqual(['fail new_error src/a.ts:5']);
  expect(outputs.fixed_errors).toBe(1);
  expect(outputs.annotations).toMatch(/^::error file=web\/src\/a.ts,line=5,.*TS2322.*%0AFix it at its cause/);
  for (const text of [message, outputs.markdown]) expect(text).toMatch(/src\/a.ts:5.*TS2322.*Fix it at its cause/s);
});

test('a test that breaks or no longer runs fails a change, and one that failed before does not', async () => {
  const tests = (name, check) =>
    `import assert from 'node:assert';\nimport test from 'node:test';\nimport { n } from '../n.js';\ntest('${name}', () => assert.equal(${check}));\n`;
  const project = repository({
    '.fixbook/config.yaml': 'checks: { test: node --test }',
    'package.json': '{ "type": "module" }',
    'n.js': 'export const n = 1;\n',
    'test/one.test.js': tests('is one', 'n, 1'),
    'test/old.test.js': tests('never passed', 'n, 9'),
    'test/each.test.js':
      "import test from 'node:test';\nimport { n } from '../n.js';\nif (n < 2) test('small', () => {});\ntest('any', () => {});\n",
  });
  project.write({ 'n.js': 'export const n = 2;\n' });
  const { found, outputs } = await gate(project);
  expect(found).toEqual(['fail lost_test test/each.test.js:0', 'fail failing_test test/one.test.js:4']);
  expect(outputs.old_errors).toBe(1);
});

test('a test that may be skipped or deleted does not cover for others that its file loses', async () => {
  const suite = (first, group, last) => `import assert from 'node:assert';
import { describe, test } from 'node:test';
import { n } from '../n.js';
${first}('adds', () => assert.ok(n));
if (n < 2) test('also adds', () => assert.ok(n));
for (const k of [1, 2].slice(n - 1)) test(\`counts \${k}\`, () => assert.ok(k));
${group}('slow', () => {
  test('waits', () => assert.ok(n));
});
${last}`;
  const project = repository({
    '.fixbook/config.yaml': 'checks: { test: node --test }\npolicy: { inspected-edit: { allow_test_edits: true } }',
    'package.json': '{ "type": "module" }',
    'n.js': 'export const n = 1;\n',
    'test/a.test.js': suite('test', 'describe', "test('goes', () => assert.ok(n > 0));\n"),
  });
  project.write({ 'n.js': 'export const n = 2;\n', 'test/a.test.js': suite('test.skip', 'describe.skip', '') });
  const { outputs } = await gate(project);
  expect(outputs.findings.map(({ rule, message }) => `${rule}${message.replace(/.*:/, '')}`)).toEqual([
    'lost_test also adds',
    'lost_test counts 1',
  ]);
});

test('the errors of an upgrade are new, since the base is measured with its own packages', async () => {
  const project = repository({
    'app/tsconfig.json': TSCONFIG,
    'app/src/a.ts': `import { size } from 'lib';\nexport const n: number = size;\n${wrong('old')}`,
  });
  project.install('typescript', 'typescript7');
  const upgrade = (version, type) => {
    const lib = folder({
      'package.json': JSON.stringify({ name: 'lib', version }),
      'index.d.ts': `export declare const size: ${type};\n`,
    });
    execSync(`npm pack --silent --pack-destination '${project.root}'`, { cwd: lib.root });
    project.write({ 'app/package.json': JSON.stringify({ dependencies: { lib: `file:../lib-${version}.tgz` } }) });
    execSync('npm install --offline --no-audit --silent', { cwd: join(project.root, 'app') });
  };
  upgrade('1.0.0', 'number');
  commit(project, {});
  upgrade('2.0.0', 'string');
  const declaring = ['app/package.json', 'app/package-lock.json'];
  const upgraded = Object.fromEntries(declaring.map((path) => [path, project.read(path)]));

  // With the install ahead of the manifest, what is remembered of this change is no base for the upgrade.
  project.git('checkout', '--', ...declaring);
  expect((await gate(project, '-C', 'app')).outcome).toBe('pass');
  commit(project, {});
  project.write(upgraded);
  expect((await gate(project, '-C', 'app')).found).toEqual(['fail new_error src/a.ts:2']);
  expect(project.read('app/node_modules/lib/index.d.ts')).toContain('string');

  // And with the install behind it, the checks have not seen the upgrade.
  project.write({ 'app/package-lock.json': upgraded['app/package-lock.json'].replace('"2.0.0"', '"3.0.0"') });
  expect((await gate(project, '-C', 'app')).found).toContain('review unchecked package.json:0');
});

test("a build of the change does not make the change's errors old", async () => {
  const project = typed({
    '.gitignore': 'node_modules\ndist\n',
    '.fixbook/config.yaml': '',
    'lib/main.ts': 'export declare const size: number;\n',
    'src/a.ts': "import { size } from 'lib';\nexport const n: number = size;\n",
  });
  const build = 'mkdir -p lib/dist && cp lib/main.ts lib/dist/index.d.ts';
  commit(project, { 'lib/package.json': '{ "name": "lib", "types": "dist/index.d.ts" }' });
  symlinkSync('../lib', join(project.root, 'node_modules/lib'));
  project.write({ 'lib/main.ts': 'export declare const size: string;\n' });
  execSync(build, { cwd: project.root });
  expect((await gate(project)).found).toEqual(['review maybe_old_error src/a.ts:2']);
  expect((await gate(project, '--set', `measure-base.prepare=${build}`)).found).toEqual(['fail new_error src/a.ts:2']);
});

needs('pytest')('with the project installed outside it, the base is still tested on its own code', async () => {
  const project = repository({
    '.gitignore': '__pycache__\n',
    '.fixbook/config.yaml': 'checks: { test: pytest }',
    'pyproject.toml': '[project]\nname = "shop"\n',
    'src/shop.py': 'PRICE = 1\n',
    'tests/test_shop.py': 'import shop\n\n\ndef test_price():\n    assert shop.PRICE == 1\n',
  });
  project.write({ 'src/shop.py': 'PRICE = 22\n' });
  const { json } = await fixbook(project, ['run', 'gate', '--json'], {
    env: { PYTHONPATH: join(project.root, 'src') },
  });
  expect(json.outputs.findings).toMatchObject([{ rule: 'failing_test', file: 'tests/test_shop.py' }]);
});

test('line ends that git converts are no change, and a base that cannot be found is said with its remedy', async () => {
  const project = repository({ '.gitattributes': '*.txt text eol=crlf\n', 'a.txt': 'one\r\n', 'b.txt': 'two\r\n' });
  commit(project, { 'b.txt': 'three\r\n' });
  project.write({ 'b.txt': 'two\r\n' });
  expect(await gate(project, '--since', 'HEAD~')).toMatchObject({ outcome: 'pass', outputs: { files: [] } });
  expect(await gate(project, '--since', 'mian')).toMatchObject({ exit: 2, error: { code: 'unknown-ref' } });

  project.git('branch', 'earlier', 'HEAD~');
  const clone = folder();
  clone.git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${project.root}`, '.');
  expect((await gate(clone, '--since', 'earlier')).error.hint).toContain('git fetch --deepen');
  rmSync(join(clone.root, '.git'), { recursive: true });
  expect((await gate(clone)).error.code).toBe('not-a-repository');
});

test('a run that is not listed leaves only what it remembers', async () => {
  const project = repository({ '.fixbook/config.yaml': "checks: { words: '! grep -n bad a.txt' }", 'a.txt': 'good\n' });
  project.write({ 'a.txt': 'bad\n' });
  expect(await runPlaybook('gate', { cwd: project.root, unlisted: true })).toMatchObject({
    outcome: 'fail',
    run: null,
  });
  const left = execSync('find .git/fixbook -type f ! -name .gitignore', { cwd: project.root, encoding: 'utf8' });
  expect(
    left
      .trim()
      .split('\n')
      .filter((file) => !/\/(check-cache|lock)\//.test(file)),
  ).toEqual([]);
});

test('a command that fails unreadably on both sides is no evidence, and new words from it are for review', async () => {
  const project = repository({ 'said.txt': 'Boom\n', 'a.txt': '1\n' });
  const broken = ['--error-source', 'cat said.txt; exit 1'];
  project.write({ 'a.txt': '2\n' });
  expect((await gate(project, ...broken)).found).toEqual(['review unchecked :0']);
  const beside = [...broken, '--error-source', 'test -f a.txt'];
  expect(await gate(project, ...beside)).toMatchObject({ outcome: 'pass', outputs: { not_checked: { length: 1 } } });
  project.write({ 'said.txt': 'Boom\nAnd worse\n' });
  expect((await gate(project, ...beside)).found).toEqual(['review unchecked :0']);
});

test("a change is watched for all that an agent's edit is", () => {
  const termsIn = (file) =>
    Object.keys(parse(readFileSync(join(checkout, 'playbooks', file), 'utf8')).states.watch.with).sort();
  expect(termsIn('gate/parts/inspect-change.yaml')).toEqual(termsIn('shared/inspection/phases/watch.yaml'));
});
