import { basename } from 'node:path';
import { type Finding, groupBy, type JsonMap, parsing, setup, type TestResult, textAt } from '../../../../sdk/index.js';
import { type Package, testFilesOf } from '../packages.js';
import { isFraming } from './parser.js';

export interface PackageRun {
  readonly tests: TestResult[];
  readonly findings: Finding[];
  /** Every test in it had its turn. */
  readonly isWhole: boolean;
}

interface Test {
  readonly name: string;
  readonly status: TestResult['status'] | 'running' | 'waiting';
  readonly log: readonly string[];
}

interface Declaration {
  readonly file: string;
  readonly line: number;
}

const TOOL = 'go-test';
/** As when it finds no database to test against. */
const MAIN_THAT_MAY_SKIP = /^func TestMain\((?:.*\n(?!\}))*?.*(?:\breturn\b|os\.Exit\(0\))/m;

export const outputOf = (events: readonly JsonMap[]): string => events.map((event) => textAt(event, 'Output')).join('');
const topOf = (name: string): string => name.split('/', 1)[0] ?? name;

/** Reads the events of `go test -json` about one package that was built and has tests. */
export function packageRun(entry: Package, events: readonly JsonMap[]): PackageRun {
  const files = testFilesOf(entry);
  const declared = declarations(files);
  const homeOf = (name: string): Declaration => declared.get(topOf(name)) ?? { file: files[0] ?? '', line: 0 };
  const resultOf = (name: string, status: TestResult['status']): TestResult => ({
    file: homeOf(name).file,
    name: `${entry.ImportPath} ${name}`,
    status,
  });
  const byTest = groupBy(events, (event) => textAt(event, 'Test'));
  const ownLines = outputOf(byTest.get('') ?? []).split('\n');
  const all = [...byTest].flatMap(([name, own]) => (name === '' ? [] : testFrom(name, own)));
  const isWhole = ownLines.some((line) => /(^FAIL|PASS)$/.test(line));
  const exitedWell = events.at(-1)?.Action === 'pass';

  if (!isWhole && exitedWell && all.length === 0 && MAIN_THAT_MAY_SKIP.test(setup.textOf(homeOf('TestMain').file))) {
    const names = [...declared.keys()].filter((name) => name !== 'TestMain');
    return { tests: names.map((name) => resultOf(name, 'skipped')), findings: [], isWhole: true };
  }

  // A test that panics has its verdict. One that exits or hangs has none.
  const panicked = all.some(({ status, log }) => status === 'failed' && log.some((line) => line.startsWith('panic: ')));
  const blamesRunning = !isWhole && !exitedWell && !panicked;
  const failed = all.filter(({ status }) => status === 'failed' || (status === 'running' && blamesRunning));
  const findings = [...groupBy(failed, ({ name }) => topOf(name))].map(([title, parts]) => {
    const home = homeOf(title);
    const detail = parts.flatMap(({ log }) => log);
    const ending = parts.some(({ status }) => status === 'running') ? ['The test binary ended in this test.'] : [];
    const line = failingLine(detail, home.file) ?? home.line;
    return parsing.testFailure(TOOL, { title, file: home.file, line, detail: [...ending, ...detail] });
  });
  if (!isWhole && exitedWell) {
    const home = homeOf(all.findLast(({ status }) => status === 'running')?.name ?? 'TestMain');
    const message = `The test binary of ${entry.ImportPath} exited with 0 before its tests were over.`;
    findings.push({ tool: TOOL, kind: 'unreadable', ...home, message });
  } else if (!exitedWell && failed.length === 0) {
    const detail = ownLines.filter((line) => !/^(PASS$|FAIL\b)/.test(line));
    findings.push(parsing.testFailure(TOOL, { title: isWhole ? 'TestMain' : null, ...homeOf('TestMain'), detail }));
  }
  const tests = all.flatMap((test) => {
    const status = failed.includes(test) ? 'failed' : test.status;
    return status === 'running' || status === 'waiting' ? [] : resultOf(test.name, status);
  });
  return { tests, findings, isWhole };
}

/** It goes by what the test printed: Go gives an event `pass` to a test that ends the process with 0. */
function testFrom(name: string, events: readonly JsonMap[]): Test {
  const output = outputOf(events);
  const said = (verdict: string): boolean => output.includes(`--- ${verdict}: ${name} (`);
  const has = (action: string): boolean => events.some((event) => event.Action === action);
  const log = output.split('\n').filter((line) => !isFraming(line) && !/^(FAIL|ok {2})\t/.test(line));
  if (has('fail') && (said('FAIL') || output.includes(`--- FAIL: ${name}\n`))) return { name, status: 'failed', log };
  if (said('PASS')) return { name, status: 'passed', log };
  if (said('SKIP')) return { name, status: 'skipped', log };
  return { name, status: has('pause') && !has('cont') ? 'waiting' : 'running', log };
}

function declarations(files: readonly string[]): Map<string, Declaration> {
  return new Map(
    files.flatMap((file) =>
      setup
        .textOf(file)
        .split('\n')
        .flatMap((text, index): [string, Declaration][] => {
          const name = /^func ((?:Test|Example|Fuzz|Benchmark)[^(\s]*)\(/.exec(text)?.[1];
          return name ? [[name, { file, line: index + 1 }]] : [];
        }),
    ),
  );
}

/** A panic's innermost frame in the test's file, or else the last line that the test logged from it. */
function failingLine(log: readonly string[], file: string): number | undefined {
  const places = log.flatMap((text) => {
    const [, margin, path = '', line] = /^(\t| +)([^\s:][^:]*\.go):(\d+)/.exec(text) ?? [];
    return path === file || path === basename(file) ? [{ isFrame: margin === '\t', line: Number(line) }] : [];
  });
  return (places.find(({ isFrame }) => isFrame) ?? places.at(-1))?.line;
}
