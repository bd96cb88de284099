import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  argv,
  defineTool,
  type ExecResult,
  type Finding,
  type MeasureRequest,
  noPythonFiles,
  parsing,
  plainText,
  pythonTool,
  type Report,
  reportOf,
  setup,
} from '../../../sdk/index.js';
import { KEEP_GOING, keepGoing } from './keep-going.js';
import { mypyErrors, mypyParser } from './parser.js';

const python = pythonTool('mypy', ['mypy.ini', '.mypy.ini']);

/** Its JSON has no summary to show that it finished, and is missing from older versions. */
const FIXED_TEXT = [
  ...['--no-pretty', '--no-color-output', '--hide-error-context', '--show-error-codes', '--show-column-numbers'],
  ...['--show-error-end', '--error-summary', '--soft-error-limit=-1'],
];
const SUMMARY = /^(?:Success: no issues found in|Found \d+ errors? in) \d+ /m;
const STOPPED = /^Found .*\(errors prevented further checking\)$/m;
const NO_TARGET = /error: Missing target module, package, files, or command/;
const NO_FILES = /^There are no \.py\[i\] files in |^Success: no issues found in 0 source files/m;
const CONFIG_REMARK = /^(?<file>[^\s:][^:]*\.(?:ini|cfg|toml)): (?!note: |error: )(?<message>.+)/gm;

async function check({ args, cache, scratch, run }: MeasureRequest, ...targets: string[]): Promise<ExecResult> {
  const reports = args.flatMap((arg) => /^--[a-z-]+-report(?==|$)/.exec(arg) ?? []);
  const own = argv.without(args, ['--install-types', '--non-interactive', '--pdb'], ['--output', '-O', ...reports]);
  const places = [`--cache-dir=${cache}`, `--junit-xml=${join(scratch, 'junit.xml')}`];
  // Its plugins may import the project's code.
  const env = { PYTHONDONTWRITEBYTECODE: '1' };
  const nextSecond = Math.ceil(Date.now() / 1000) * 1000;
  const result = await run(argv.plus([...own, ...targets], ...FIXED_TEXT, ...places), { env });
  // Its cache goes by size and whole seconds, so it would miss another edit within the second of the last.
  if (SUMMARY.test(result.stdout)) await sleep(Math.max(0, nextSecond - Date.now()));
  return result;
}

/** mypy goes on without a setting that it does not know, and without the whole of a config that does not parse. */
function configRemarks(stderr: string): Finding[] {
  return [...stderr.matchAll(CONFIG_REMARK)].map(({ groups: { file, message = '' } = {} }) =>
    /^(No )?\[/.test(message)
      ? { tool: 'mypy', severity: 'warning', file, message }
      : { tool: 'mypy', kind: 'config', file, message },
  );
}

/** When mypy stops short, its last error is the reason, whatever its code. */
function asReason(error: Finding): Finding {
  const { file = '', line } = error;
  const isInSource = line && /\.pyi?$/.test(file);
  return { ...error, kind: isInSource ? 'syntax' : 'config', file: file === 'mypy' ? '' : file };
}

async function measureOnce(request: MeasureRequest): Promise<Report> {
  // mypy knows best which config it reads, and whether that names files, packages or modules.
  const first = await check(request);
  const hasTargets = !NO_TARGET.test(first.stderr);
  const result = hasTargets ? first : await check(request, '.');
  const command = hasTargets ? request.shown : `${request.shown} .`;
  const output = plainText(`${result.stdout}\n${result.stderr}`);
  if (NO_FILES.test(output)) throw noPythonFiles('mypy');

  const finished = SUMMARY.test(output) && !STOPPED.test(output) && (result.ok || result.exitCode === 1);
  const errors = SUMMARY.test(output) ? mypyErrors(output.split('\n')) : [];
  const reason = STOPPED.test(output) && errors.every(({ kind }) => kind !== 'syntax') ? errors.pop() : undefined;
  const findings = parsing.withoutRepeats([
    ...errors,
    ...(reason ? [asReason(reason)] : []),
    ...configRemarks(result.stderr),
  ]);
  return { ...reportOf('mypy', command, result, { findings, finished }), ...(!hasTargets && { command }) };
}

export const mypy = defineTool({
  name: 'mypy',
  role: 'checker',
  ...python,
  parser: mypyParser,
  accepts: (file) => python.accepts(file) && !file.endsWith('.ipynb'),
  isConfigured: (folder) => python.isConfigured(folder) || /^\[mypy\]/m.test(setup.textOf(join(folder, 'setup.cfg'))),
  usual: (paths) => ['mypy', ...paths],
  understand(args) {
    if (argv.has(args, '--version', '-V', '--help', '-h')) return null;
    // With nothing else, this only installs what the last run missed.
    const onlyInstalls = args.length > 0 && args.every((arg) => /^--(install-types|non-interactive)$/.test(arg));
    return onlyInstalls ? null : 'checks';
  },

  measure: (request) => (request.args.includes(KEEP_GOING) ? keepGoing(request, measureOnce) : measureOnce(request)),
});
