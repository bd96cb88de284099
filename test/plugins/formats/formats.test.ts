import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readByPattern } from '../../../plugins/check/parsers/pattern.ts';
import { BUILT_IN_FORMATS } from '../../../plugins/formats/index.ts';
import { checkout, folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { briefly } from '../tools/sample.ts';

const FORMATS = Object.fromEntries(BUILT_IN_FORMATS.flatMap(({ name, read }) => (read ? [[name, read]] : [])));
const stdoutOf = (project, [program, ...args]) =>
  spawnSync(program, args, { cwd: project.root, encoding: 'utf8' }).stdout;
const ruff = (format) => ['ruff', 'check', '--no-cache', '--isolated', '--select=F', `--output-format=${format}`];
const biome = (format) => [join(checkout, 'node_modules/.bin/biome'), 'lint', `--reporter=${format}`];

const python = { file: 'a b.py', clean: 'x = 1\n', broken: 'import os\ny\n' };
const javascript = { file: 'a b.js', clean: 'a();\n', broken: 'a();\ndebugger;\n' };
const fromRuff = ['finding a b.py:1 F401', 'finding a b.py:2 F821'];
const fromBiome = ['finding a b.js:2 lint/suspicious/noDebugger'];

describe.for([
  { format: 'sarif', argv: ruff('sarif'), ...python, expected: fromRuff },
  { format: 'rdjson', argv: ruff('rdjson'), ...python, expected: fromRuff },
  { format: 'junit', argv: ruff('junit'), ...python, expected: ['test a b.py:1', 'test a b.py:2'] },
  { format: 'checkstyle', argv: biome('checkstyle'), ...javascript, expected: fromBiome },
  { format: 'sarif', argv: biome('sarif'), ...javascript, expected: fromBiome },
])('$format about $file', ({ format, argv, file, clean, broken, expected }) => {
  const test = argv[0] === 'ruff' ? needs('ruff') : needs();
  const read = FORMATS[format];

  function reports() {
    const project = folder({ [file]: clean });
    const empty = stdoutOf(project, argv).trim();
    project.write({ [file]: broken });
    return { project, empty, full: stdoutOf(project, argv).trim() };
  }

  test('is read alone, among chatter, and after another report', () => {
    const { project, empty, full } = reports();
    expect(read(empty).findings).toEqual([]);
    const chatter = `> app@1.0.0 lint\n> lint <testsuite> [a]\n\n${full}\n{ took: 1 }\nDone.\n`;
    for (const output of [full, `\ufeff${full}`, chatter.replaceAll('\n', '\r\n'), empty + full, `${full}\n${empty}`]) {
      expect(briefly(project, read(output).findings)).toEqual(expected);
    }
    for (const other of Object.values(FORMATS).filter((other) => other !== read)) expect(other(full)).toBeNull();
  });

  test('is never clean when cut, and never throws when garbled', () => {
    const { empty, full } = reports();
    const position = fc.nat(full.length - 1);
    const noise = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.constantFrom('', '"', '\n{', '<!--', '&', '%'));
    const property = fc.property(position, fc.nat(40), noise, (at, length, text) => {
      expect(read(full.slice(0, at))).toBeNull();
      expect(read(`${full.slice(0, at)}\nKilled\n`)).toBeNull();
      for (const cut of [full.slice(at), `${empty}\n${full.slice(0, Math.max(at, 5))}`])
        expect(read(cut)).not.toMatchObject({ findings: [], isCut: false });
      const garbled = read(full.slice(0, at) + text + full.slice(at + length));
      for (const finding of garbled?.findings ?? []) {
        expect(finding).toMatchObject({ tool: 'command', message: expect.any(String) });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('junit', () => {
  needs('pytest')("gives each of pytest's tests, its failures, and a file that did not load", () => {
    const project = folder({
      'test_a.py': [
        'import pytest',
        'def test_bad(): assert "</testsuite>" == "\\x1b"',
        'class TestB:',
        '    def test_good(self): pass',
        '    @pytest.mark.skip',
        '    def test_later(self): pass',
      ].join('\n'),
      'test_b.py': 'import gone\n',
    });
    const chatter = stdoutOf(project, [
      'pytest',
      '--tb=no',
      '-rN',
      '--continue-on-collection-errors',
      '--junitxml=r.xml',
    ]);
    const { tests, findings } = FORMATS.junit(chatter + project.read('r.xml'));
    expect(tests.map(({ status, name }) => `${status} ${name}`)).toEqual([
      'failed pytest > test_b',
      'failed pytest > test_a > test_bad',
      'passed pytest > test_a.TestB > test_good',
      'skipped pytest > test_a.TestB > test_later',
    ]);
    expect(findings).toMatchObject([
      { kind: 'collection', message: expect.stringContaining("No module named 'gone'") },
      { kind: 'test', message: expect.stringMatching(/^pytest > test_a > test_bad\nAssertionError/) },
    ]);
  });

  test('reads nested suites, and a failure in colour that quotes a tag', () => {
    const failure = '<failure message="&#x1B;[31mno"><![CDATA[</testsuite>]]></failure>';
    const inner = `<testsuite name="b"><testcase name="c > d">${failure}</testcase></testsuite>`;
    expect(FORMATS.junit(`<testsuite name="a" file="x.t">${inner}</testsuite>`).findings).toMatchObject([
      { file: 'x.t', message: 'a > b > c > d\nno\n</testsuite>' },
    ]);
  });

  test.for([
    ['<testsuite errors="1"/>', 'unreadable'],
    ['<testsuite><error message="no setup"/></testsuite>', 'collection'],
  ])('%s is not clean', ([report, kind]) => {
    expect(FORMATS.junit(report).findings).toMatchObject([{ kind }]);
  });

  test('the end of a report whose start is missing shows a cut', () => {
    expect(FORMATS.junit('<testsuite><testcase name="a"/></testsuite>\n</testsuites>').isCut).toBe(true);
  });
});

describe('sarif', () => {
  const read = (run) => FORMATS.sarif(JSON.stringify({ runs: [{ tool: {}, results: [], ...run }] })).findings;
  const at = (artifactLocation) => ({
    message: { text: 'm' },
    locations: [{ physicalLocation: { artifactLocation } }],
  });

  test('follows bases and artifact indexes', () => {
    const findings = read({
      originalUriBaseIds: {
        ROOT: { uri: 'file:///my%20app/' },
        SRC: { uri: 'src', uriBaseId: 'ROOT' },
        LOOP: { uriBaseId: 'LOOP' },
      },
      artifacts: [{ location: { uri: '%C3%A9.c', uriBaseId: 'SRC' } }],
      results: [
        at({ index: 0 }),
        at({ uri: 'a.c', uriBaseId: '%SRCROOT%' }),
        at({ uri: '100%.c', uriBaseId: 'LOOP' }),
        at({ uri: 'file:/b.c', uriBaseId: 'SRC' }),
      ],
    });
    expect(findings.map(({ file }) => file)).toEqual(['/my app/src/é.c', 'a.c', '100%.c', '/b.c']);
  });

  test("takes a rule's level and wording, and leaves out what passed or is suppressed", () => {
    const rule = { id: 'R', defaultConfiguration: { level: 'error' }, messageStrings: { m: { text: 'No {0}.' } } };
    const findings = read({
      tool: { driver: { rules: [rule] } },
      results: [
        { ruleIndex: 0, message: { id: 'm', arguments: ['x'] } },
        { ruleId: 'R', level: 'note' },
        { ruleId: 'R', suppressions: [{ kind: 'external', status: 'rejected' }] },
        { ruleId: 'other' },
        { ruleId: 'R', kind: 'pass' },
        { ruleId: 'R', suppressions: [{ kind: 'inSource' }] },
      ],
    });
    expect(findings.map(({ severity }) => severity)).toEqual(['error', 'info', 'error', 'warning']);
    expect(findings[0]).toMatchObject({ code: 'R', message: 'No x.' });
  });

  test.for([
    { results: null },
    { invocations: [{ executionSuccessful: false }] },
    { invocations: [{ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error', ...at({}) }] }] },
  ])('a run with %j is not clean', (run) => {
    expect(read(run)).toMatchObject([{ kind: 'unreadable' }]);
  });
});

test('rdjson may be one diagnostic on each line, among lines of a log', () => {
  const line = JSON.stringify({ message: 'm', severity: 2, location: { path: 'a', range: { start: { line: 3 } } } });
  expect(FORMATS.rdjson(`${line}\n{"level":"info","message":"working"}\n${line.slice(0, 30)}`)).toMatchObject({
    findings: [{ file: 'a', line: 3, severity: 'warning' }],
    isCut: true,
  });
});

test('checkstyle leaves out what is ignored, and reports a crash', () => {
  const file = '<file name="A.java"><error severity="ignore"/><exception>Overflow</exception></file>';
  expect(FORMATS.checkstyle(`<checkstyle>${file}</checkstyle>`).findings).toMatchObject([
    { kind: 'unreadable', file: 'A.java', message: 'Overflow' },
  ]);
});

test('a pattern reads each line of plain text, cut to a length that is safe to match', () => {
  const pattern = /^(?<file>\S+)@(?<line>\d+)(?:,(?<column>\d+))? (?:(?<severity>warn) )?(?<code>\w+) (?<message>.*)$/g;
  const findings = readByPattern(
    pattern,
    `\x1b[31ma.c@1,2 E1 bad\x1b[0m\r\nb.c@3 warn W1 ${'x'.repeat(9000)}\nDone.\n`,
  );
  expect(findings).toMatchObject([
    { tool: 'command', severity: 'error', file: 'a.c', line: 1, column: 2, code: 'E1', message: 'bad' },
    { severity: 'warning', file: 'b.c', line: 3, column: 0, code: 'W1' },
  ]);
  expect(findings[1].message.length).toBeLessThan(4000);
});
