import { expect, onTestFinished, test, vi } from 'vitest';
import { goBuild } from '../../../plugins/tools/go/build.ts';
import { gofmt } from '../../../plugins/tools/go/gofmt.ts';
import { goTest } from '../../../plugins/tools/go/test/index.ts';
import { goVet } from '../../../plugins/tools/go/vet.ts';
import { readOutput } from '../../../sdk/parsing/read-output.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { briefly, measure, withCall } from './sample.ts';

const withGo = needs('go');
const TOOLS = [goBuild, goVet, goTest, gofmt];
const PARSERS = TOOLS.map(({ parser }) => parser);
const module = (files) => folder({ 'go.mod': 'module x\n\ngo 1.21\n', ...files });
const source = (...lines) => `package p\n${lines.join('\n')}\n`;
const tests = (...lines) => source('import "testing"', ...lines);

test.each([
  ['build', 'go-build builds'],
  ['-C sub build -tags a ./...', 'go-build checks'],
  ['build -o bin ./...', 'go-build builds'],
  ['vet -fix ./...', 'go-vet rewrites'],
  ['test -run vet ./...', 'go-test checks'],
  ['test -coverprofile c.out', 'go-test builds'],
  ['fmt ./...', 'gofmt rewrites'],
  ['-l fmt', 'gofmt checks'],
  ['-s -w .', 'gofmt rewrites'],
  ...['build -n', 'test -c', 'test -fuzz=F', 'mod tidy', 'version', '-l', 'a.go'].map((args) => [args, '']),
])('`%s` is understood as "%s"', (args, expected) => {
  const uses = TOOLS.map((tool) => [tool.name, tool.understand(args.split(' '), '/')]).filter(([, use]) => use);
  expect(uses.flat().join(' ')).toBe(expected);
});

withGo('a broken package hides only those that need it, and each tool words its errors alike', async () => {
  const project = module({
    'a/a.go': source(...Array.from({ length: 12 }, (_, index) => `var A${index} int = ""`)),
    'a/a_test.go': tests('func TestA(t *testing.T) {}'),
    'b/b.go': source('import _ "x/a"', 'var B int = ""'),
    'b/b_test.go': tests('func TestB(t *testing.T) {}'),
    'c/c.go': source('import _ "x/absent"'),
    'd/d.go': source('func D(i int) { i = i }'),
    'd/d_test.go': tests('func TestD(t *testing.T) { t.Fail() }'),
    'e/e_test.go': 'package p_test\nvar E int = ""\nvar F int = ""\n',
  });
  const built = await measure(goBuild, project);
  expect(built.findings).toHaveLength(13);
  expect(built.unchecked).toEqual(['x/a', 'x/b', 'x/c']);
  const isShared = ({ file }) => /\/[ac]\.go$/.test(file);
  for (const [tool, own] of [
    [goVet, 'finding d/d.go:2 assign'],
    [goTest, 'test d/d_test.go:3'],
  ]) {
    const { findings, unchecked } = await measure(tool, project);
    expect(findings.filter(isShared).map((one) => ({ ...one, tool: 'go-build' }))).toEqual(built.findings);
    const others = findings.filter((one) => !isShared(one));
    expect(briefly(project, others)).toEqual([own, 'finding e/e_test.go:2', 'finding e/e_test.go:3'].sort());
    expect(unchecked).toEqual(['x/a', 'x/b', 'x/c', 'x/e']);
  }
});

withGo.for([
  [{ 'go.mod': 'module x\nnonsense\n' }, ['config go.mod:2']],
  [{ 'a/a.go': source('import _ "x/b"'), 'b/b.go': source('import _ "x/a"') }, ['collection a/a.go:0']],
  [{ 'main.go': 'package main\n' }, ['finding :0']],
])('an error outside the compiler is a finding: %j', async ([files, expected]) => {
  const project = module(files);
  expect(briefly(project, (await measure(goBuild, project)).findings)).toEqual(expected);
});

withGo('a binary is written when it is needed', async () => {
  const project = module({ 'main.go': 'package main\nfunc main() {}\n' });
  await withCall(goBuild, project, ['go', 'build', '-o', 'app'], (call) => goBuild.measure({ ...call, build: true }));
  expect(project.exists('app')).toBe(true);
});

withGo('saved flags still choose the tests, but do not stop them early', async () => {
  const project = module({
    env: 'GOFLAGS=-tags=slow -failfast\n',
    'a_test.go': `//go:build slow\n\n${tests('func TestA(t *testing.T) { t.Fail() }', 'func TestB(t *testing.T) { t.Fail() }')}`,
  });
  vi.stubEnv('GOENV', project.path('env'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await measure(goTest, project)).findings).toMatchObject([{ message: 'TestA' }, { message: 'TestB' }]);
});

withGo('a test binary that ends early is not finished', async () => {
  const project = module({
    'exits/a_test.go': tests('import "syscall"', 'func TestA(t *testing.T) { syscall.Exit(0) }'),
    'fatal/a_test.go': tests('import "log"', 'func TestA(t *testing.T) { log.Fatal("no") }'),
    'init/a_test.go': tests('func init() { panic("no") }', 'func TestA(t *testing.T) {}'),
    'panics/a_test.go': tests('func TestA(t *testing.T) {', 'panic("no")', '}', 'func TestB(t *testing.T) {}'),
    'skips/a_test.go': tests('func TestMain(m *testing.M) {', 'return', '}', 'func TestA(t *testing.T) {}'),
  });
  const report = await measure(goTest, project);
  expect(briefly(project, report.findings)).toEqual([
    'collection init/a_test.go:0',
    'test fatal/a_test.go:4',
    'test panics/a_test.go:4',
    'unreadable exits/a_test.go:4',
  ]);
  expect(report.unchecked).toEqual(['x/exits', 'x/fatal', 'x/init', 'x/panics']);
  expect(report.tests.map(({ status, name }) => `${status} ${name}`)).toEqual([
    'failed x/fatal TestA',
    'failed x/panics TestA',
    'skipped x/skips TestA',
  ]);
});

withGo("a failure in a log has its subtests' logs, with -v or without", async () => {
  const project = module({
    'b_test.go': tests(
      'func TestDiv(t *testing.T) { t.Run("zero", func(t *testing.T) { t.Error("got 1") }) }',
      'func TestAdds(t *testing.T) { t.Log("fine") }',
    ),
  });
  for (const argv of [
    ['go', 'test'],
    ['go', 'test', '-v'],
  ]) {
    const { stdout } = await withCall(goTest, project, argv, ({ args, run }) => run(args));
    expect(readOutput(stdout, PARSERS).findings).toMatchObject([{ message: 'TestDiv\nb_test.go:3: got 1' }]);
  }
  expect((await measure(goTest, project)).findings).toMatchObject([{ message: 'TestDiv\nb_test.go:3: got 1' }]);
});

test('a heading in a log claims only the Go errors under it', () => {
  const log = '# Results\nsrc/a.c:1:2: no\n# x/a\n# [x/a]\nvet: a/a.go:3:1: undefined: b\nDone\nb.go:1:1: other\n';
  expect(readOutput(log, PARSERS).findings).toMatchObject([{ tool: 'go-vet', file: 'a/a.go', line: 3 }]);
});
