import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { argv, defineTool, type Finding, type JsonMap, numberAt, textAt } from '../../../../sdk/index.js';
import { inheritedVariable } from '../environment.js';
import { linesAt, missedCoverage, readRunReport, reporterPath, reportOfTests, reportPath } from '../run-report.js';
import { failure, nodeTestParser } from './parser.js';

const UPDATING = '--test-update-snapshots';
const REPORTING = ['--test-reporter', '--test-reporter-destination', '--test-rerun-failures'];
const REPORTER_OPTION = /(?<!\S)--test-reporter(?:-destination)?[= ](?:"[^"]*"|\S+)/g;
/** The options that may come before `--test` with their value as a word of its own. */
const VALUED = [
  ...['--require', '-r', '--import', '--loader', '--experimental-loader', '--conditions', '-C', '--tsconfig'],
  ...['--env-file', '--env-file-if-exists', '--disable-warning', '--unhandled-rejections', ...REPORTING],
  ...['--test-name-pattern', '--test-skip-pattern', '--test-concurrency', '--test-timeout', '--test-shard'],
  ...['--test-isolation', '--test-global-setup', '--test-coverage-include', '--test-coverage-exclude'],
];
const MISSED_COVERAGE = /(?<=^ℹ )Error: .* coverage does not meet threshold.*/gm;

/** In `node build.js --test`, the flag is the script's. */
function runsTests(args: readonly string[]): boolean {
  const before = args.slice(0, args.indexOf('--test'));
  return argv.has(args, '--test') && argv.without(before, [], VALUED).every((arg) => arg.startsWith('-'));
}

function findingOf(record: JsonMap): Finding {
  const place = { file: textAt(record, 'file'), line: numberAt(record, 'line'), column: numberAt(record, 'column') };
  return failure(textAt(record, 'title'), place, linesAt(record, 'text'), linesAt(record, 'above'));
}

/** The files whose process ended before their tests did, but for those that are reported as failing whole. */
function cutShort(records: readonly JsonMap[], failures: readonly Finding[]): Finding[] {
  const unfinished = new Set<string | undefined>();
  for (const record of records) {
    if (record.type === 'file-start') unfinished.add(textAt(record, 'file'));
    if (record.type === 'file-end') unfinished.delete(textAt(record, 'file'));
  }
  for (const { kind, file } of failures) if (kind === 'collection') unfinished.delete(file);
  const message = 'The process of this test file ended before all of its tests had run.';
  return [...unfinished].sort().map((file) => ({ tool: 'node:test', kind: 'unreadable', file, message }));
}

export const nodeTest = defineTool({
  name: 'node:test',
  role: 'test-runner',
  programs: ['node', 'tsx'],
  install: "Install Node.js, and the project's dependencies.",
  parser: nodeTestParser,
  accepts: (file) => !/\.(pyi?|ipynb|go|rs)$/.test(file),
  // It has neither a config file nor a package, so only a script can ask for it.
  isConfigured: () => false,
  usual: (paths) => ['node', '--test', ...paths],
  understand(args) {
    if (!runsTests(args) || argv.has(args, '--watch', '--watch-path', '--version', '-v', '--help', '-h')) return null;
    return argv.has(args, UPDATING) ? 'rewrites' : 'checks';
  },

  async measure(request) {
    const nodeOptions = inheritedVariable(request, 'NODE_OPTIONS');
    const env = {
      FIXBOOK_TEST_REPORT: reportPath(request),
      // Node refuses to run unless each reporter has a destination, and runs nothing inside another run.
      NODE_OPTIONS: nodeOptions.replace(REPORTER_OPTION, '') || undefined,
      NODE_TEST_CONTEXT: undefined,
    };
    // Node's coverage counts every file that is loaded, unless it is under a folder of this name.
    const ours = join(request.scratch, 'node_modules');
    cpSync(reporterPath(), ours, { recursive: true });
    // Node reads no option that follows a path.
    const args = [
      `--require=${join(ours, 'node-test-witness.cjs')}`,
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      `--test-reporter=${pathToFileURL(join(ours, 'node-test-reporter.mjs'))}`,
      '--test-reporter-destination=stderr',
      ...argv.without(request.args, [UPDATING], REPORTING),
    ];
    const result = await request.run(args, { env });
    const { tests, failures, finished, records } = readRunReport(request);
    const failed = failures.map(findingOf);
    const findings = [...failed, ...cutShort(records, failed), ...missedCoverage('node:test', result, MISSED_COVERAGE)];
    const foundNone = !finished && /^Could not find '/m.test(result.stderr);
    return reportOfTests('node:test', request, result, { tests, findings, finished, foundNone });
  },
});
