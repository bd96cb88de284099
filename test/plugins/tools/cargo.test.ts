import { expect, test } from 'vitest';
import { cargoCheck } from '../../../plugins/tools/cargo/check.ts';
import { cargoClippy } from '../../../plugins/tools/cargo/clippy.ts';
import { cargoFmt } from '../../../plugins/tools/cargo/fmt.ts';
import { cargoTest } from '../../../plugins/tools/cargo/test/index.ts';
import { readOutput } from '../../../sdk/parsing/read-output.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { briefly, measure, withCall } from './sample.ts';

const withCargo = needs('cargo');
const TOOLS = [cargoCheck, cargoClippy, cargoTest, cargoFmt];
const manifest = (name, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const crate = (files) => folder({ 'Cargo.toml': manifest('a'), 'src/lib.rs': '', ...files });
/** Of its three crates, b needs a. */
const workspace = (files) =>
  folder({
    'Cargo.toml': '[workspace]\nmembers = ["a", "b", "c"]\nresolver = "2"\n',
    'a/Cargo.toml': manifest('a'),
    'b/Cargo.toml': manifest('b', '[dependencies]\na = { path = "../a" }\n'),
    'c/Cargo.toml': manifest('c'),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/src/lib.rs`, ''])),
    ...files,
  });

test.each([
  ['+nightly --config a=1 --locked c', 'cargo-check checks'],
  ['build --release', 'cargo-check builds'],
  ['clippy --fix', 'cargo-clippy rewrites'],
  ['test check', 'cargo-test checks'],
  ['fmt -- --check', 'cargo-fmt checks'],
  ['fmt', 'cargo-fmt rewrites'],
  ...['--version', 'clippy -V', 'test --no-run', 'test -- --list', 'run -- test'].map((args) => [args, '']),
])('`cargo %s` is understood as "%s"', (args, expected) => {
  const uses = TOOLS.map((tool) => [tool.name, tool.understand(args.split(' '), '/')]).filter(([, use]) => use);
  expect(uses.flat().join(' ')).toBe(expected);
});

withCargo('a broken crate hides only what needs it, and each tool words its errors alike', async () => {
  const project = workspace({
    'a/src/lib.rs': 'pub const A: u8 = "";\n',
    'a/src/main.rs': 'fn main() {}\n',
    'b/src/lib.rs': 'pub const B: u8 = "";\n',
    'c/src/lib.rs': '#[test]\nfn bad() { panic!() }\n',
  });
  const checked = await measure(cargoCheck, project);
  expect(briefly(project, checked.findings)).toEqual(['finding a/src/lib.rs:1 E0308']);
  const [linted, tested] = [await measure(cargoClippy, project), await measure(cargoTest, project)];
  expect(linted.findings).toEqual([{ ...checked.findings[0], tool: 'cargo-clippy' }]);
  expect(tested.findings).toMatchObject([
    { ...checked.findings[0], tool: 'cargo-test' },
    { kind: 'test', line: 2 },
  ]);
  for (const { unchecked } of [checked, linted, tested]) expect(unchecked).toEqual(['a', 'a (bin "a")', 'b']);
});

withCargo("denied warnings are errors that hide no crate, with paths that hold in a member's folder", async () => {
  const project = workspace({ 'a/src/lib.rs': 'fn a() {}\n', 'b/src/lib.rs': 'fn b() {}\n' });
  const report = await measure(cargoClippy, { root: project.path('b') }, ['cargo', 'clippy', '--', '-D', 'warnings']);
  expect(report).toMatchObject({ exitCode: 101, unchecked: [] });
  expect(report.findings).toMatchObject(
    ['a', 'b'].map((name) => ({ severity: 'error', file: project.path(`${name}/src/lib.rs`) })),
  );
});

withCargo.for(
  [
    [cargoCheck, { 'Cargo.toml': '[package\n' }, 'config Cargo.toml:1'],
    [cargoTest, { 'Cargo.toml': manifest('a', '[dependencies]\nb = { path = "b" }\n') }, 'config b/Cargo.toml:0'],
    [cargoCheck, { 'build.rs': 'fn main() { panic!() }\n' }, 'collection build.rs:0'],
    [cargoCheck, { 'src/lib.rs': '\npub fn a() { assert_eq!(1u8, ()); }\n' }, 'finding src/lib.rs:2 E0308'],
    [cargoClippy, { 'clippy.toml': 'nonsense = 1\n' }, 'config clippy.toml:1'],
    [cargoFmt, { 'rustfmt.toml': 'max_width = "a"\n' }, 'config rustfmt.toml:0'],
    [cargoFmt, { 'src/lib.rs': 'mod absent;\n' }, 'collection :0'],
  ].map(([tool, files, expected]) => ({ tool, files, expected })),
)('$tool.name reports $expected', async ({ tool, files, expected }) => {
  const project = crate(files);
  expect(briefly(project, (await measure(tool, project)).findings)).toEqual([expected]);
});

withCargo('a target folder is used where there is one, and made only for a build that is needed', async () => {
  const project = crate({ 'target/.keep': '' });
  await measure(cargoCheck, project);
  expect([project.exists('target/debug'), project.exists('Cargo.lock')]).toEqual([true, false]);
  const binary = crate({ 'src/main.rs': 'fn main() {}\n' });
  await withCall(cargoCheck, binary, ['cargo', 'build'], (call) => cargoCheck.measure({ ...call, build: true }));
  expect(binary.exists('target/debug/a')).toBe(true);
});

withCargo('a test binary that ends early is not finished, and one with its own harness is a test', async () => {
  const project = crate({
    'Cargo.toml': manifest('a', '[[test]]\nname = "own"\nharness = false\n'),
    'tests/aborts.rs': '#[test]\nfn a() { std::process::abort() }\n',
    'tests/exits.rs': '#[test]\nfn b() {}\n#[test]\nfn c() { std::process::exit(0) }\n',
    'tests/noisy.rs': '#[test]\nfn d() { std::process::Command::new("echo").arg("hi").status().unwrap(); panic!() }\n',
    'tests/own.rs': 'fn main() {}\n',
  });
  const report = await measure(cargoTest, project, ['cargo', 'test', '--tests', '--', '--test-threads=1']);
  expect(briefly(project, report.findings)).toEqual([
    'collection tests/aborts.rs:0',
    'test tests/noisy.rs:2',
    'unreadable tests/exits.rs:0',
  ]);
  expect(report.unchecked).toEqual(['a (test "aborts")', 'a (test "exits")']);
  expect(report.tests.map(({ status, name }) => `${status} ${name}`)).toEqual([
    'passed b',
    'failed d',
    'passed a (test "own")',
  ]);
});

withCargo('formatting follows the config, and spares a skipped module', async () => {
  const project = crate({
    'rustfmt.toml': 'tab_spaces = 2\n',
    'src/lib.rs': '#[rustfmt::skip]\nmod b;\nfn a() { a(); }\n',
    'src/b.rs': 'fn  b() {}\n',
  });
  await withCall(cargoFmt, project, cargoFmt.usual([]), (call) =>
    cargoFmt.formatter.format({ ...call, files: ['src/lib.rs', 'src/b.rs'] }),
  );
  expect(project.read('src/lib.rs')).toBe('#[rustfmt::skip]\nmod b;\nfn a() {\n  a();\n}\n');
  expect(project.read('src/b.rs')).toBe('fn  b() {}\n');
});

withCargo('a component that is absent is a missing tool', async () => {
  const project = crate({
    'node_modules/.bin/cargo-clippy': `#!/bin/sh\necho "error: 'cargo-clippy' is not installed for the toolchain 'stable'." >&2\nexit 1\n`,
  });
  await expect(measure(cargoClippy, project)).rejects.toMatchObject({ code: 'missing-tool' });
});

test("a log gives a failed test and a short diagnostic, but not another tool's arrows", () => {
  const log = `src/a.rs:1:2: warning: unused import
error: Undefined name
 --> a.py:1:1

---- divides stdout ----

thread 'divides' panicked at src/lib.rs:1:22:
assertion \`left == right\` failed
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace
`;
  expect(
    readOutput(
      log,
      TOOLS.map(({ parser }) => parser),
    ).findings,
  ).toMatchObject([
    { file: 'src/a.rs', severity: 'warning', message: 'unused import' },
    { file: 'src/lib.rs', line: 1, message: 'divides\nassertion `left == right` failed' },
  ]);
});

withCargo("an error counts once, though the tests' build spells its type in full", async () => {
  const lib =
    'pub mod one { pub struct Bag; }\n#[cfg(test)]\npub mod two { pub struct Bag; }\npub fn f() { one::Bag.size(); let _ = [one::Bag].iter().sum::<u8>(); }\n';
  const project = crate({ 'src/lib.rs': lib });
  const { findings } = await measure(cargoCheck, project, ['cargo', 'check', '--all-targets']);
  expect(findings.map(({ code }) => code).sort()).toEqual(['E0277', 'E0599']);
});
