import { join } from 'node:path';
import {
  argv,
  defineTool,
  type ExecResult,
  type Finding,
  type JsonMap,
  missingTool,
  numberAt,
  parsing,
  setup,
  textAt,
} from '../../../../sdk/index.js';
import { isSwitchedOn, withoutLooseOptions } from '../options.js';
import {
  frameIn,
  linesAt,
  missedCoverage,
  printedBy,
  readRunReport,
  reporterPath,
  reportOfTests,
  reportPath,
} from '../run-report.js';
import { vitestParser } from './parser.js';

const CONFIG_FILES = ['config', 'workspace'].flatMap((name) =>
  ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts', 'json'].map((extension) => `vitest.${name}.${extension}`),
);
const OTHER_COMMANDS = ['watch', 'dev', 'bench', 'init', 'list', 'complete'];
const NO_CHECK = [
  ...['--version', '-v', '--help', '-h', '--standalone', '--clearCache', '--listTags', '--list-tags'],
  ...['--mergeReports', '--merge-reports'],
];
const UPDATING = ['--update', '-u'];
/** Vitest refuses an option that is given twice, so each that we set has to go. */
const SWITCHES = [
  ...[...UPDATING, '--run', '--watch', '-w', '--no-watch', '--ui', '--open', '--cache', '--no-cache'],
  '--coverage.thresholds.autoUpdate',
];
const SPELLED_OUT: Readonly<Record<string, string>> = {
  '--coverage': '--coverage.enabled',
  '--no-coverage': '--coverage.enabled=false',
};
const NO_FILES = /^No test files found/m;
const SET_UP_FAILED = /^⎯+ (Unhandled|Startup) Error ⎯/m;
const MISSING_PACKAGE = /^ *MISSING DEP\w* +Cannot find dependency '(.+)'/m;
const MISSED_COVERAGE = /^ERROR: (Coverage for|Uncovered) .*/gm;

function ownArguments(args: readonly string[]): string[] {
  const outputs = args.filter((arg) => /^--output-?file/i.test(arg)).map((arg) => arg.replace(/=.*/s, ''));
  const valued = ['--reporter', '--bail', '--coverage.reportsDirectory', ...outputs];
  // `--coverage` cannot stand beside `--coverage.reportsDirectory` in every version.
  return withoutLooseOptions(argv.without(args, [], valued), SWITCHES, /^(true|false|new|all|none)$/).map((arg) =>
    arg.replace(/^--(no-)?coverage(?=$|=)/, (flag) => SPELLED_OUT[flag] ?? flag),
  );
}

function findingOf(failure: JsonMap): Finding {
  const file = textAt(failure, 'file');
  const title = failure.title === null ? null : textAt(failure, 'title');
  const detail = linesAt(failure, 'text').filter((line) => !/^ *\d* *\|/.test(line));
  return parsing.testFailure('vitest', { title, file, ...(file && frameIn(linesAt(failure, 'stack'), file)), detail });
}

function typeErrorOf(record: JsonMap): Finding {
  const place = { file: textAt(record, 'file'), line: numberAt(record, 'line'), column: numberAt(record, 'column') };
  return { tool: 'vitest', ...place, message: textAt(record, 'text') };
}

function badConfig(result: ExecResult): Finding[] {
  const output = printedBy(result);
  const file = /^failed to load config from (.+)/m.exec(output)?.[1];
  const cause = /^\w*Error\b.*/m.exec(output)?.[0] ?? '';
  return file ? [{ tool: 'vitest', kind: 'config', file, message: `The config could not be loaded.\n${cause}` }] : [];
}

export const vitest = defineTool({
  name: 'vitest',
  role: 'test-runner',
  programs: ['vitest'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev vitest`.",
  parser: vitestParser,
  accepts: (file) => !/\.(pyi?|ipynb|go|rs)$/.test(file),
  isConfigured: (folder) => setup.hasAny(folder, CONFIG_FILES) || setup.dependsOn(folder, 'vitest'),
  usual: (paths) => ['vitest', 'run', ...paths],
  understand(args) {
    if (OTHER_COMMANDS.includes(args[0] ?? '') || argv.has(args, ...NO_CHECK)) return null;
    if (isSwitchedOn(args, '--watch', '-w')) return null;
    return isSwitchedOn(args, ...UPDATING) && !argv.valuesOf(args, ...UPDATING).includes('none')
      ? 'rewrites'
      : 'checks';
  },

  async measure(request) {
    const args = argv.plus(
      ownArguments(request.args),
      '--run',
      '--no-cache',
      '--reporter=default',
      `--reporter=${reporterPath('vitest-reporter.mjs')}`,
      `--coverage.reportsDirectory=${join(request.scratch, 'coverage')}`,
      '--coverage.thresholds.autoUpdate=false',
    );
    const result = await request.run(args, { env: { FIXBOOK_TEST_REPORT: reportPath(request) } });
    const { records, tests, failures, finished } = readRunReport(request);
    const output = tests.length > 0 ? '' : printedBy(result);
    const missing = MISSING_PACKAGE.exec(output)?.[1];
    if (missing) throw missingTool(`vitest needs ${missing}, which is not installed.`, vitest.install);
    const findings = [
      ...failures.map(findingOf),
      ...records.filter(({ type }) => type === 'type-error').map(typeErrorOf),
      ...missedCoverage('vitest', result, MISSED_COVERAGE),
      ...(finished ? [] : badConfig(result)),
    ];
    // It also says that it found no files when a global set-up throws.
    const foundNone = NO_FILES.test(output) && !SET_UP_FAILED.test(output);
    return reportOfTests('vitest', request, result, { tests, findings, finished, foundNone });
  },
});
