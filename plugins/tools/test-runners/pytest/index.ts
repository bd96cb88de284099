import { join } from 'node:path';
import {
  argv,
  defineTool,
  type Finding,
  type JsonMap,
  plainText,
  pythonTool,
  setup,
  textAt,
} from '../../../../sdk/index.js';
import { pythonEnvironment } from '../environment.js';
import { linesAt, missedCoverage, readRunReport, reportOfTests } from '../run-report.js';
import { brokenConftests, failure, pytestParser } from './parser.js';

const CONFIG_FILES = [
  ...['pytest.ini', '.pytest.ini', 'pytest.toml', '.pytest.toml'],
  ...['conftest.py', 'tests/conftest.py', 'test/conftest.py'],
];
const MAY_MENTION_IT = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'requirements.txt',
  'requirements-dev.txt',
  'tox.ini',
];
const NO_CHECK = [
  ...['--version', '-V', '--help', '-h', '--collect-only', '--collectonly', '--co', '--markers', '--cache-show'],
  ...['--fixtures', '--funcargs', '--fixtures-per-test', '--setup-only', '--setup-plan', '--looponfail', '-f'],
];
const UPDATING = /^--(snapshot-update|force-regen|regen-all|inline-snapshot=.*(create|fix|trim|update).*)$/;
const MISSED_COVERAGE = /^FAIL Required test coverage .*|^ERROR: Coverage failure: .*/gm;
const USAGE_ERROR = 4;
const NO_TESTS = 5;

function findingOf(record: JsonMap): Finding {
  const finding = failure({
    file: textAt(record, 'file'),
    title: textAt(record, 'title') || null,
    traceback: linesAt(record, 'text'),
    reason: plainText(textAt(record, 'reason')),
  });
  return record.collecting ? { ...finding, kind: 'collection' } : finding;
}

/** Why pytest would not start: a conftest.py, its config or its arguments. */
function refusals(stderr: string): Finding[] {
  const conftests = brokenConftests(stderr.split('\n'));
  const message = /^(?:ERROR: (?!usage:)|\S+(?: -m pytest)?: error: )(.+)/m.exec(stderr)?.[1];
  return conftests.length === 0 && message ? [{ tool: 'pytest', kind: 'config', message }] : conftests;
}

const python = pythonTool('pytest', CONFIG_FILES);

export const pytest = defineTool({
  name: 'pytest',
  role: 'test-runner',
  ...python,
  programs: ['pytest', 'py.test'],
  parser: pytestParser,
  isConfigured: (folder) =>
    python.isConfigured(folder) ||
    MAY_MENTION_IT.some((file) => /^[^#\n]*\bpytest\b/m.test(setup.textOf(join(folder, file)))),
  usual: (paths) => ['pytest', ...paths],
  understand(args) {
    if (argv.has(args, ...NO_CHECK)) return null;
    return args.some((arg) => UPDATING.test(arg)) ? 'rewrites' : 'checks';
  },

  async measure(request) {
    const { args, scratch, run } = request;
    const env = { ...pythonEnvironment(request), COVERAGE_FILE: join(scratch, 'coverage') };
    // With a cache that is kept, `--last-failed` would leave tests out.
    const ours = ['-p', 'fixbook_pytest', '-o', `cache_dir=${join(scratch, 'pytest-cache')}`];
    const result = await run(argv.plus(args, ...ours), { env });
    const { tests, failures, finished } = readRunReport(request);
    const findings = [
      ...failures.map(findingOf),
      ...missedCoverage('pytest', result, MISSED_COVERAGE),
      ...(result.exitCode === USAGE_ERROR && failures.length === 0 ? refusals(plainText(result.stderr)) : []),
    ];
    const foundNone = finished && result.exitCode === NO_TESTS;
    return reportOfTests('pytest', request, result, { tests, findings, finished, foundNone });
  },
});
