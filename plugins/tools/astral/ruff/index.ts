import {
  argv,
  defineTool,
  type Finding,
  noPythonFiles,
  parsing,
  pythonTool,
  reportOf,
  unreadable,
} from '../../../../sdk/index.js';
import { ruffParser } from './parser.js';

const NO_FILES = /No python files found/i;
const SKIPPED = /Failed to lint(?: (.+?))?: (.*)/g;
const PANICKED = /Panicked while linting(?: (.+?\.(?:pyi?|ipynb)):)?/g;
const NO_CHECK = ['--watch', '-w', '--add-noqa', '--show-files', '--show-settings', '--help'];
const FIXING = ['--fix', '--fix-only', '--diff'];
const REPORTING = [
  '--exit-zero',
  '-e',
  '--exit-non-zero-on-fix',
  '--statistics',
  '--show-fixes',
  '--quiet',
  '-q',
  '--silent',
  '-s',
];
const OUTPUTS = ['--output-format', '--output-file', '-o', '--cache-dir'];
const OURS = ['--no-fix', '--no-fix-only', '--no-cache'];
const CHOOSING_RULES = [
  '--config',
  '--select',
  '--extend-select',
  '--ignore',
  '--extend-ignore',
  '--per-file-ignores',
  '--fixable',
  '--unfixable',
  '--target-version',
  '--line-length',
];

export const ruff = defineTool({
  name: 'ruff',
  role: 'checker',
  ...pythonTool('ruff', ['ruff.toml', '.ruff.toml']),
  parser: ruffParser,
  usual: (paths) => ['ruff', 'check', ...paths],
  understand(args) {
    if (args[0] !== 'check' || argv.has(args, ...NO_CHECK)) return null;
    return argv.has(args, '--fix', '--fix-only') ? 'rewrites' : 'checks';
  },

  async measure({ args, shown, run }) {
    const own = argv.without(args, [...FIXING, ...REPORTING, ...OURS, '-n'], OUTPUTS);
    const result = await run(argv.plus(own, ...OURS, '--output-format', 'json'), {
      env: { RUFF_OUTPUT_FILE: undefined },
    });
    if (result.ok && NO_FILES.test(result.stderr)) throw noPythonFiles('ruff');
    const { findings, documents } = parsing.readJson(result, ruffParser);
    // Unless rule E902 is selected, a file that ruff cannot read is only a warning on stderr.
    const skipped = [...result.stderr.matchAll(SKIPPED)].map(
      ([, file, reason]): Finding => ({
        tool: 'ruff',
        kind: 'unreadable',
        file,
        message: `ruff skipped a file: ${reason}`,
      }),
    );
    const crashed = [...result.stderr.matchAll(PANICKED)].map(
      ([, file]): Finding => ({
        ...unreadable('ruff', shown, 'crashed on a file', { ...result, stdout: '' }),
        ...(file && { file, code: 'panic' }),
      }),
    );
    const finished = documents.length > 0 && (result.ok || result.exitCode === 1);
    return reportOf('ruff', shown, result, { findings: [...findings, ...skipped, ...crashed], finished });
  },

  async repair(job, { args, run }) {
    const { fixWithRuff } = await import('./fix/fix-with-ruff.js');
    const rules = argv.only(args, ['--preview', '--isolated'], CHOOSING_RULES);
    const env = { RUFF_OUTPUT_FILE: undefined, RUFF_OUTPUT_FORMAT: undefined };
    return fixWithRuff(job, (more, stdin) => run(argv.plus(more, ...rules), { stdin, env }));
  },
});
