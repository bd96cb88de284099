import { argv, defineTool, noPythonFiles, parsing, pythonTool, reportOf, valueAt } from '../../../sdk/index.js';
import { pyrightParser } from './parser.js';

const NO_CHECK = ['--watch', '-w', '--verifytypes', '--createstub', '--version', '--help', '-h'];

export const pyright = defineTool({
  name: 'pyright',
  role: 'checker',
  ...pythonTool('pyright', ['pyrightconfig.json']),
  programs: ['pyright', 'basedpyright'],
  parser: pyrightParser,
  usual: (paths) => ['pyright', ...paths],
  understand: (args) => (argv.has(args, ...NO_CHECK) ? null : 'checks'),

  async measure({ args, shown, run }) {
    const result = await run(['--outputjson', ...argv.without(args, ['--outputjson', '--stats', '--verbose'])]);
    const { findings, documents } = parsing.readJson(result, pyrightParser);
    const sawNothing = documents.some((report) => valueAt(report, 'summary', 'filesAnalyzed') === 0);
    if (sawNothing && !findings.some(({ kind }) => kind === 'config')) throw noPythonFiles('pyright');
    const finished = documents.length > 0 && (result.ok || result.exitCode === 1);
    return {
      ...reportOf('pyright', shown, result, { findings, finished }),
      failsOnWarnings: argv.has(args, '--warnings'),
    };
  },
});
