import { relative, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { biome } from '../../../plugins/tools/biome/index.ts';
import { oxlint } from '../../../plugins/tools/oxlint/index.ts';
import { prettier } from '../../../plugins/tools/prettier/index.ts';
import { svelteCheck } from '../../../plugins/tools/typescript/svelte-check/index.ts';
import { readOutput } from '../../../sdk/parsing/read-output.ts';
import { folder } from '../../support/project.ts';
import { briefly, measure, projectOf, withCall } from './sample.ts';
import biomeSample from './samples/biome.ts';
import oxlintSample from './samples/oxlint.ts';
import prettierSample from './samples/prettier.ts';
import svelteSample from './samples/svelte-check.ts';

const parsers = [biome, oxlint, prettier, svelteCheck].map(({ parser }) => parser);
const argv = (command) => command.split(' ');

async function found(tool, project, command) {
  return briefly(project, (await measure(tool, project, argv(command))).findings);
}

async function logged(tool, project, command) {
  const { stdout, stderr } = await withCall(tool, project, argv(command), ({ args, run }) => run(args));
  return readOutput(`${stdout}\n${stderr}`, parsers).findings;
}

async function fix(tool, project, command, isWanted = (_) => true) {
  const diagnostics = (await measure(tool, project, argv(command))).findings
    .filter(isWanted)
    .map((finding) => ({ ...finding, file: relative(project.root, resolve(project.root, finding.file)) }));
  const files = [...new Set(diagnostics.map(({ file }) => file))];
  await withCall(tool, project, argv(command), (request) => tool.fix({ ...request, files, diagnostics }));
}

test.for([
  [biome, 'format .', 'checks'],
  [biome, 'check --apply .', 'rewrites'],
  [biome, 'lint --suppress', null],
  [biome, 'migrate --write', null],
  [oxlint, '--fix-suggestions', 'rewrites'],
  [oxlint, '--debug files', null],
  [prettier, '-l .', 'checks'],
  [prettier, '-lw .', 'rewrites'],
  [prettier, 'a.js', null],
  [svelteCheck, '--watch', null],
])('understands $1 as $2', ([tool, args, use]) => {
  expect(tool.understand(argv(args), '.')).toBe(use);
});

test("the parsers leave other tools' lines alone", () => {
  const log = [
    '[warn] build.sbt',
    '[error] Main.scala: TypeError: no',
    "  x Expected ';'",
    '   ,-[a.js:1:1]',
    '',
    'Collecting wheel ━━━━━━━━━━━━',
    '/app/a.js:1:1',
    'Error: boom',
    '{"diagnostics":[{"message":"m"}]}',
  ];
  expect(readOutput(log.join('\n'), parsers).findings).toEqual([]);
});

describe('biome', () => {
  const unsorted = 'import { z } from "z";\nimport { a } from "a";\n\nlet q = z + a;\nexport const  w = q;\n';

  test('has no cap, one finding for an unformatted file, and one for a file that it cannot read', async () => {
    const project = projectOf(biomeSample, {
      'src/a.js': 'debugger;\n'.repeat(25),
      'src/b.js': 'b( );\n\n\n\nc( );\n',
      'src/c.js': Buffer.from([0xff]),
      'src/d.js': 'export const a = ;\n',
    });
    const findings = await found(biome, project, 'biome ci src');
    expect(findings.filter((line) => line.includes('a.js'))).toHaveLength(25);
    const others = ['finding src/b.js:0 format', 'syntax src/d.js:1 parse', 'unreadable src/c.js:0 fs/io'];
    expect(findings.slice(25)).toEqual(others);
    expect(await found(biome, project, 'biome format src')).toEqual(others);
    const concise = await logged(biome, project, 'biome check --reporter=concise --max-diagnostics=none src');
    expect(briefly(project, concise)).toEqual(findings);
  });

  test.for([
    ['{ "linter": { "nope": 1 } }', 'config biome.json:1 deserialize'],
    ['{ "extends": ["./base.json"] }', 'config base.json:0 configuration'],
  ])('says that %s is a bad config', async ([config, expected]) => {
    expect(await found(biome, projectOf(biomeSample, { 'biome.json': config }), 'biome lint')).toEqual([expected]);
  });

  test('reads the spans of bytes that 1.9 and 2.1 give, and each syntax error once', () => {
    const entry = {
      category: 'parse',
      severity: 'error',
      description: '',
      message: [{ content: 'Expected ' }, { content: 'more.' }],
      location: { path: { file: 'a.js' }, span: [16, 17], sourceCode: 'é;\n/* é😀 */);\n' },
    };
    const report = JSON.stringify({ summary: { unchanged: 1 }, diagnostics: [entry, entry] });
    expect(readOutput(report, parsers).findings).toMatchObject([
      { kind: 'syntax', file: 'a.js', line: 2, column: 9, end_column: 10, message: 'Expected more.' },
    ]);
  });

  test('fixes only the reported rules, and turns none on where the project has it off', async () => {
    const overrides = [{ includes: ['src/b.js'], linter: { rules: { style: { useConst: 'off' } } } }];
    const files = { 'biome.json': JSON.stringify({ overrides }), 'src/a.js': unsorted, 'src/b.js': unsorted };
    const project = projectOf(biomeSample, files);
    await fix(
      biome,
      project,
      'biome ci --threads 1 src',
      ({ file, code }) => file.endsWith('b.js') || /^lint/.test(code),
    );
    expect(project.read('src/a.js')).toBe(unsorted.replace('let', 'const').replace('  ', ' '));
    expect(project.read('src/b.js')).toMatch(/^import \{ a \}.*let q.*const w/s);
  });

  test("formats with the style flags of the project's check", async () => {
    const project = projectOf(biomeSample, { 'src/a.js': 'a( );\n' });
    await fix(biome, project, 'biome check --linter-enabled=true --semicolons as-needed src');
    expect(project.read('src/a.js')).toBe('a()\n');
  });

  test.for([
    ['{}', true, false],
    ['{ /* ours */ "formatter": {}, "linter": { "enabled": false } }', false, true],
    ['{ "formatter": { "enabled": false } }', true, false],
  ])('with %s, is configured to lint: %s, and to format: %s', ([config, lints, formats]) => {
    const { root } = folder({ 'biome.jsonc': config });
    expect([biome.isConfigured(root), biome.formatter.isConfigured(root)]).toEqual([lints, formats]);
  });
});

describe('oxlint', () => {
  test('tells a bad config, and a file that it cannot read, from findings', async () => {
    const project = projectOf(oxlintSample, { 'a.js': Buffer.from([0xff]), 'b.js': 'debugger;\n' });
    const expected = ['finding b.js:1 eslint(no-debugger)', 'unreadable a.js:0'];
    expect(await found(oxlint, project, 'oxlint')).toEqual(expected);
    expect(briefly(project, await logged(oxlint, project, 'oxlint -f agent b.js'))).toEqual(expected.slice(0, 1));
    await expect(found(oxlint, project, 'oxlint --type-aware')).rejects.toMatchObject({ code: 'missing-tool' });
    project.write({ '.oxlintrc.json': '{ "rules": ' });
    expect(await found(oxlint, project, 'oxlint')).toEqual(['config :0']);
  });

  test('passes with suppressions that are no longer needed, and does not prune them', async () => {
    const suppressions = '{ "a.js": { "no-eval": { "count": 1 } } }';
    const files = { 'a.js': 'var a = 1;\nexport const b = a;\n', 'oxlint-suppressions.json': suppressions };
    const project = projectOf(oxlintSample, files);
    await fix(oxlint, project, 'oxlint -D no-eval');
    expect(project.read('oxlint-suppressions.json')).toBe(suppressions);
    expect(await measure(oxlint, project, argv('oxlint -D no-eval'))).toMatchObject({ exitCode: 0, findings: [] });
  });
});

describe('prettier', () => {
  test('keeps the other findings beside a syntax error, an unknown file and an unmatched pattern', async () => {
    const project = projectOf(prettierSample, { 'a.js': 'a( )\n', 'b.css': 'a {\n', 'c.unknown': '' });
    expect(await found(prettier, project, 'prettier -c a.js b.css c.unknown *.ts')).toEqual([
      'config :0',
      'finding a.js:0 format',
      'syntax b.css:1',
      'unreadable c.unknown:0',
    ]);
    await expect(found(prettier, project, 'prettier -c *.ts')).rejects.toMatchObject({ code: 'nothing-checked' });
  });

  test('tells a bad config from a missing plugin', async () => {
    const project = projectOf(prettierSample, { 'a.js': 'a();\n' });
    await expect(found(prettier, project, 'prettier -c --plugin gone .')).rejects.toMatchObject({
      code: 'missing-tool',
    });
    project.write({ '.prettierrc': '{ "semi": ' });
    expect(await found(prettier, project, 'prettier -c .')).toEqual(['config :0']);
  });

  test("formats with the project's config, plugins and exclusions, and leaves its cache", async () => {
    const plugin = `export const languages = [{ name: 'script', parsers: ['babel'], extensions: ['.script'] }];\n`;
    const sources = { 'a.script': 'a( );\n', 'b.js': 'a( );\n', 'c.js': 'a( );\n', 'd.js': '(' };
    const cache = 'node_modules/.cache/prettier/.prettier-cache';
    const settings = { 'style.json': '{ "semi": false }', skip: 'b.js', 'plugin.mjs': plugin, 'package.json': '{}' };
    const project = projectOf(prettierSample, { ...sources, ...settings, [cache]: '[]' });
    const call = argv('prettier -c --config style.json --ignore-path skip --plugin ./plugin.mjs . !c.js');
    const files = Object.keys(sources);
    await withCall(prettier, project, call, (request) => prettier.formatter.format({ ...request, files }));
    expect(files.map(project.read)).toEqual(['a()\n', 'a( );\n', 'a( );\n', '(']);
    expect(project.exists(cache)).toBe(true);
  });
});

describe('svelte-check', () => {
  const { files, expected } = svelteSample.findings;

  test('checks the projects that a tsconfig with no files refers to', async () => {
    const project = projectOf(svelteSample, {
      ...files,
      'tsconfig.app.json': svelteSample.files['tsconfig.json'],
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    });
    expect(await found(svelteCheck, project, 'svelte-check')).toEqual(expected);
  });

  test('reports a bad config once, and is not clean with no files', async () => {
    const project = projectOf(svelteSample, {});
    const command = 'svelte-check --no-tsconfig --diagnostic-sources svelte';
    await expect(found(svelteCheck, project, command)).rejects.toMatchObject({ code: 'nothing-checked' });
    project.write({ 'svelte.config.mjs': 'export default {', 'A.svelte': '<p></p>', 'B.svelte': '<p></p>' });
    expect(await found(svelteCheck, project, command)).toEqual(['config svelte.config.mjs:0']);
  });

  test.for(['human-verbose', 'machine'])(
    'is read from a log in the format %s, which has no TS codes',
    async (format) => {
      const project = projectOf(svelteSample, { ...files, 'src/a.ts': 'export const a: string = 1;\n' });
      const findings = await logged(svelteCheck, project, `svelte-check --output ${format}`);
      expect(
        findings.map(({ file, line, message }) => `${relative(project.root, file)}:${line} ${message}`).sort(),
      ).toEqual([
        "src/App.svelte:2 Type 'string' is not assignable to type 'number'.",
        'src/App.svelte:4 `<img>` element should have an alt attribute',
        "src/a.ts:1 Type 'number' is not assignable to type 'string'.",
      ]);
    },
  );
});
