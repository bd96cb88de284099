import { argv, defineTool, pythonTool, textAt } from '../../../../sdk/index.js';
import { pythonEnvironment } from '../environment.js';
import { linesAt, readRunReport, reportOfTests } from '../run-report.js';
import { failures, unittestParser } from './parser.js';

const NO_TESTS = 5;

export const unittest = defineTool({
  name: 'unittest',
  role: 'test-runner',
  ...pythonTool('unittest', []),
  install: 'Install Python 3, of which it is a part.',
  parser: unittestParser,
  // It has neither a config file nor a package, so only a script can ask for it.
  isConfigured: () => false,
  usual: (paths) => ['python3', '-m', 'unittest', ...paths],
  understand: (args) => (argv.has(args, '--help', '-h') ? null : 'checks'),

  async measure(request) {
    const env = { ...pythonEnvironment(request), FIXBOOK_UNITTEST_ARGUMENTS: JSON.stringify(request.args) };
    const result = await request.run(['fixbook_unittest.main'], { env });
    const { tests, finished, failures: records } = readRunReport(request);
    const findings = failures(
      records.map((one) => ({ id: textAt(one, 'id'), file: textAt(one, 'file'), traceback: linesAt(one, 'text') })),
    );
    const foundNone = finished && result.exitCode === NO_TESTS;
    return reportOfTests('unittest', request, result, { tests, findings, finished, foundNone });
  },
});
