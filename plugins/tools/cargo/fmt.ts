import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import {
  argv,
  defineTool,
  type EditRequest,
  type ExecResult,
  type Finding,
  FixbookError,
  isError,
  plainText,
  reportOf,
  setup,
  type ToolCall,
  wording,
} from '../../../sdk/index.js';
import { argumentsOf, type CargoCommand, cargoCommand, cargoTool, isCallOf, requireInstalled } from './command.js';
import { drawnErrors } from './parser.js';
import { noCrates, readWorkspace } from './workspace.js';

const NAME = 'cargo-fmt';
const INSTALL = 'Install it with `rustup component add rustfmt`.';
const REPORTING = ['--check', '-l', '--files-with-diff', '--backup', '-v', '--verbose', '-q', '--quiet'];
const DIFF = /^Diff in (.+\.rs)(?::\d+| at line \d+):$/;
const LINE_ENDS = /^Incorrect newline style in (.+\.rs)$/;

const unformatted = (files: readonly string[]): Finding[] =>
  [...new Set(files)].map((file) => ({
    tool: NAME,
    file,
    line: 0,
    code: 'format',
    message: 'The file is not formatted as rustfmt would format it.',
  }));

export const cargoFmt = defineTool({
  name: NAME,
  role: 'formatter',
  ...cargoTool,
  install: INSTALL,
  parser: {
    text: (lines) => unformatted(lines.flatMap((line) => (DIFF.exec(line) ?? LINE_ENDS.exec(line))?.[1] ?? [])),
  },
  isConfigured: () => false,
  usual: () => ['cargo', 'fmt', '--all', '--check'],
  understand: (args) => (isCallOf('fmt', args) ? (args.includes('--check') ? 'checks' : 'rewrites') : null),

  async measure(request) {
    const command = cargoCommand(request.args);
    const workspace = await readWorkspace(NAME, request, command);
    if ('exitCode' in workspace) return workspace;
    const { result, files } = await check(request, command);
    if (result.stderr.startsWith('Failed to find targets')) throw noCrates(request);
    const findings = [...unformatted(files), ...errorsIn(plainText(result.stderr))];
    const finished = result.ok || (result.exitCode === 1 && !result.stderr.includes('panicked at'));
    return reportOf(NAME, request.shown, result, { findings, finished });
  },

  fix: format,
  formatter: {
    isUsedBy: (args) => isCallOf('fmt', args),
    isConfigured: (folder) => setup.hasAny(folder, ['rustfmt.toml', '.rustfmt.toml']),
    format,
  },
});

async function check({ run }: ToolCall, command: CargoCommand): Promise<{ result: ExecResult; files: string[] }> {
  const options = argv.without(command.options, ['--check']);
  const passed = [...argv.without(command.passed, REPORTING, ['--emit', '--color']), '--check', '-l'];
  const result = await run(argumentsOf({ ...command, options, passed }));
  requireInstalled(result, INSTALL);
  const files = result.stdout.split('\n').map((line) => LINE_ENDS.exec(line)?.[1] ?? line);
  return { result, files: files.filter((file) => isAbsolute(file)) };
}

function errorsIn(stderr: string): Finding[] {
  const drawn = drawnErrors(NAME, stderr.split('\n'))
    .filter(isError)
    .map((error): Finding => ({ ...error, kind: error.code === 'internal' ? 'finding' : 'syntax' }));
  const missing = [...stderr.matchAll(/^Error writing files: (failed to resolve mod .*)/gm)]
    .filter(([line]) => !line.includes('cannot parse'))
    .map(([, message = '']): Finding => ({ tool: NAME, kind: 'collection', message }));
  const [message, file] =
    /^(?:The file `(.+)` failed to parse|Could not parse TOML|Error: Decoding config).*(?:\n.+)*/m.exec(stderr) ?? [];
  return [...drawn, ...missing, ...(message ? [{ tool: NAME, kind: 'config', file, message } as const] : [])];
}

/** Given a path, rustfmt would rewrite the modules under it too, so each file goes through its input. */
async function format(request: EditRequest): Promise<void> {
  const { folder, exec } = request;
  const command = cargoCommand(request.args);
  const workspace = await readWorkspace(NAME, request, command);
  if ('exitCode' in workspace) return;
  // Only a check of the whole crate knows which files the project has it skip.
  const listed = new Set((await check(request, command)).files.map((file) => resolve(file)));
  const innermostFirst = workspace.packages.toSorted((a, b) => b.manifest_path.length - a.manifest_path.length);
  const settings = [
    ...argv.only(command.passed, ['--unstable-features'], ['--config', '--style-edition']),
    ...argv.valuesOf(command.passed, '--config-path').map((path) => `--config-path=${resolve(folder, path)}`),
  ];
  for (const path of request.files.map((file) => resolve(folder, file)).filter((file) => listed.has(file))) {
    const member = innermostFirst.find(({ manifest_path }) => path.startsWith(dirname(manifest_path) + sep));
    const edition = member ? ['--edition', member.edition] : [];
    const rustfmt = ['rustfmt', ...command.toolchain, ...edition, ...settings];
    // It looks for its config from where it runs.
    const options = { cwd: dirname(path), stdin: readFileSync(path) };
    const { ok, truncated, stdoutBytes, stderr } = await exec(rustfmt, options);
    if (!ok || truncated)
      throw new FixbookError('fixer-failed', `rustfmt failed on ${path}: ${wording.startOf(stderr.trim(), 300)}`);
    if (stdoutBytes.length > 0) writeFileSync(path, stdoutBytes);
  }
}
