import { basename, join } from 'node:path';
import { argv, defineTool, type Finding, type JsonMap, setup, textAt } from '../../../../sdk/index.js';
import { isSwitchedOn, withoutLooseOptions } from '../options.js';
import {
  linesAt,
  missedCoverage,
  printedBy,
  readRunReport,
  reporterPath,
  reportOfTests,
  reportPath,
} from '../run-report.js';
import { failure, jestParser } from './parser.js';

const CONFIG_FILES = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts', 'json'].map((extension) => `jest.config.${extension}`);
const NO_CHECK = [
  ...['--version', '-v', '--help', '-h', '--init', '--showConfig', '--show-config', '--clearCache', '--clear-cache'],
  ...['--listTests', '--list-tests', '--collectTests'],
];
const WATCHING = ['--watch', '--watchAll', '--watch-all'];
const UPDATING = ['--updateSnapshot', '--update-snapshot', '-u'];
const SWITCHES = [...WATCHING, ...UPDATING, '--bail', '-b', '--ci', '--no-ci', '--json', '--onlyFailures', '-f'];
const VALUED = [
  ...['--outputFile', '--output-file', '--testResultsProcessor', '--testFailureExitCode'],
  ...['--coverageDirectory', '--coverage-directory', '--cacheDirectory', '--cache-directory'],
];
/** With `--ci`, a snapshot that is missing is not written. */
const OURS = ['--ci', '--bail=0', '--watch=false', '--watchAll=false', '--testFailureExitCode=1'];
const NO_TESTS = /^No tests found/m;
const MISSED_COVERAGE = /^Jest: .*(threshold|was not found).*/gm;
const BAD_CONFIG = /^(?:● Validation Error:|● Multiple configs found|Error: Jest: Failed to parse)[\s\S]*/m;

function ownArguments(args: readonly string[]): string[] {
  const withoutReporters = withoutLooseOptions(argv.without(args, [], VALUED), ['--reporters'], /^[^-]/);
  return withoutLooseOptions(withoutReporters, SWITCHES, /^(true|false|\d+)$/);
}

function findingOf(record: JsonMap): Finding {
  const file = textAt(record, 'file');
  const text = linesAt(record, 'text');
  // Jest has formatted the error of a whole file already, with paths from a root that we do not know.
  return record.title === null
    ? failure(file, null, text, basename(file))
    : failure(file, textAt(record, 'title'), text);
}

function badConfig(output: string): Finding[] {
  const lines = BAD_CONFIG.exec(output)?.[0].split('\n');
  if (!lines) return [];
  const cause = lines.filter((line) => line.trim() !== '' && !/^\s+at /.test(line));
  return [{ tool: 'jest', kind: 'config', message: ['The config could not be loaded.', ...cause].join('\n') }];
}

export const jest = defineTool({
  name: 'jest',
  role: 'test-runner',
  programs: ['jest'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev jest`.",
  parser: jestParser,
  accepts: (file) => !/\.(pyi?|ipynb|go|rs)$/.test(file),
  isConfigured: (folder) =>
    setup.hasAny(folder, CONFIG_FILES) ||
    setup.manifestKeys(folder, 'jest').length > 0 ||
    setup.dependsOn(folder, 'jest'),
  // Jest takes its arguments for patterns.
  usual: (paths) => ['jest', ...paths.map((path) => path.replace(/[\\^$*+?()[\]{}|]/g, '\\$&'))],
  understand(args) {
    if (argv.has(args, ...NO_CHECK) || WATCHING.some((flag) => isSwitchedOn(args, flag))) return null;
    return isSwitchedOn(args, ...UPDATING) ? 'rewrites' : 'checks';
  },

  async measure(request) {
    const args = argv.plus(
      ownArguments(request.args),
      ...OURS,
      '--testResultsProcessor=',
      `--cacheDirectory=${request.cache}`,
      `--coverageDirectory=${join(request.scratch, 'coverage')}`,
      '--reporters=default',
      `--reporters=${reporterPath('jest-reporter.cjs')}`,
    );
    const result = await request.run(args, { env: { FIXBOOK_TEST_REPORT: reportPath(request) } });
    const { tests, failures, finished } = readRunReport(request);
    const output = tests.length + failures.length > 0 ? '' : printedBy(result);
    const findings = [
      ...failures.map(findingOf),
      ...missedCoverage('jest', result, MISSED_COVERAGE),
      ...badConfig(output),
    ];
    return reportOfTests('jest', request, result, { tests, findings, finished, foundNone: NO_TESTS.test(output) });
  },
});
