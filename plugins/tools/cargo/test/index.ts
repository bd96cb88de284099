import {
  argv,
  defineTool,
  type ExecResult,
  inShell,
  interruptionOf,
  isError,
  type JsonMap,
  type MeasureRequest,
  nothingChecked,
  plainText,
  type Report,
  reportOf,
} from '../../../../sdk/index.js';
import { buildFindings, isBuildOver, keepGoing, recordsIn } from '../build.js';
import { argumentsOf, type CargoCommand, cargoCommand, cargoTool, isCallOf } from '../command.js';
import { keepingLockFile } from '../lock-file.js';
import { TARGET_FLAGS, TARGET_OPTIONS, unfinishedParts } from '../unchecked.js';
import { buildEnvironment, chosenMembers, readWorkspace, refusals, type Workspace } from '../workspace.js';
import { type BinaryRun, binaryRuns } from './binaries.js';
import { cargoTestParser } from './parser.js';

const NAME = 'cargo-test';
const PACKAGE_FLAGS = ['--workspace', '--all'];
const PACKAGE_OPTIONS = ['--package', '-p', '--exclude'];
const BUILD_FLAGS = ['--all-features', '--no-default-features', '--release', '-r', '--locked', '--offline', '--frozen'];
const BUILD_OPTIONS = [
  '--features',
  '-F',
  '--profile',
  '--target',
  '--target-dir',
  '--manifest-path',
  '--config',
  '-Z',
];
const HARNESS_REPORTING = [
  '--nocapture',
  '--no-capture',
  '--show-output',
  '--quiet',
  '-q',
  '--report-time',
  '--fail-fast',
];

interface Attempt {
  readonly result: ExecResult;
  readonly records: JsonMap[];
  readonly isBuilt: boolean;
  readonly runs: BinaryRun[];
}

export const cargoTest = defineTool({
  name: NAME,
  role: 'test-runner',
  ...cargoTool,
  parser: cargoTestParser,
  usual: () => ['cargo', 'test', '--workspace'],
  understand: (args) => (isCallOf('test', args) && !argv.has(args, '--no-run') ? 'checks' : null),

  async measure(request) {
    const command = cargoCommand(request.args);
    const workspace = await readWorkspace(NAME, request, command);
    if ('exitCode' in workspace) return workspace;
    const report = await keepingLockFile(workspace.workspace_root, async () => {
      const first = await attempt(request, workspace, command);
      if (first.isBuilt || interruptionOf(first.result)) return reportOfRuns(request, first);
      if (first.records.length > 0) return pastBrokenPackages(request, workspace, command, first);
      const findings = refusals(NAME, { stderr: first.result.stdout }, request);
      return reportOf(NAME, request.shown, first.result, { findings, finished: false });
    });
    if (report.findings.length === 0 && report.tests?.every(({ status }) => status === 'skipped')) {
      throw nothingChecked(`\`${request.shown}\` ran no test.`, 'Check its packages, features and filter.');
    }
    return report;
  },
});

async function attempt({ exec, cache }: MeasureRequest, workspace: Workspace, command: CargoCommand): Promise<Attempt> {
  const options = [...argv.without(command.options, ['--no-fail-fast']), '--no-fail-fast', '--message-format=json'];
  const passed = argv.without(command.passed, HARNESS_REPORTING, ['--format', '--color', '--logfile']);
  // Cargo names each binary on stderr, and the binary reports on stdout. Only their order ties the two together.
  const result = await exec(inShell('exec cargo "$@" 2>&1', argumentsOf({ ...command, options, passed })), {
    env: { ...buildEnvironment(workspace, cache), RUST_TEST_NOCAPTURE: '0', NO_COLOR: '1' },
  });
  const lines = plainText(result.stdout).split('\n');
  const end = lines.findIndex((line) => line.startsWith('{"reason":"build-finished"'));
  const records = recordsIn(lines.slice(0, end + 1).join('\n'));
  const isBuilt = records.at(-1)?.success === true;
  return { result, records, isBuilt, runs: isBuilt ? binaryRuns(workspace, records, lines.slice(end + 1)) : [] };
}

function reportOfRuns({ shown }: MeasureRequest, { result, runs }: Attempt): Report {
  const findings = runs.flatMap((run) => run.findings);
  return {
    ...reportOf(NAME, shown, result, { findings, finished: result.ok || result.exitCode === 101 }),
    tests: runs.flatMap((run) => run.tests),
    output: result.stdout.replace(/^\{"reason":.*\n/gm, ''),
    unchecked: runs.flatMap((run) => run.unchecked),
  };
}

/** `cargo test` has no --keep-going. So a build finds every error, and then the packages that do build are tested. */
async function pastBrokenPackages(
  request: MeasureRequest,
  workspace: Workspace,
  command: CargoCommand,
  first: Attempt,
): Promise<Report> {
  const targets = argv.only(command.options, TARGET_FLAGS, TARGET_OPTIONS);
  const usualTargets = argv.has(command.options, '--doc') ? [] : ['--tests', '--examples'];
  const options = [
    ...argv.only(command.options, [...PACKAGE_FLAGS, ...BUILD_FLAGS], [...PACKAGE_OPTIONS, ...BUILD_OPTIONS]),
    ...(targets.length > 0 ? targets : usualTargets),
  ];
  const env = buildEnvironment(workspace, request.cache);
  const built = await keepGoing(request, { ...command, subcommand: 'build', options, passed: [] }, env);
  const records = [...first.records, ...recordsIn(built.stdout)];
  const errors = buildFindings(NAME, workspace, records, built.stderr).filter(isError);
  const finished = isBuildOver(recordsIn(built.stdout), errors, built.stderr) && errors.length > 0;
  const report = reportOf(NAME, request.shown, built.ok ? first.result : built, { findings: errors, finished });

  const parts = unfinishedParts(workspace, options, records);
  const broken = new Set(parts.map(({ member }) => member));
  const sound = chosenMembers(workspace, options)
    .map(({ name }) => name)
    .filter((name) => !broken.has(name));
  const only = [
    ...argv.without(command.options, PACKAGE_FLAGS, PACKAGE_OPTIONS),
    ...sound.flatMap((name) => ['-p', name]),
  ];
  const second =
    finished && sound.length > 0 ? await attempt(request, workspace, { ...command, options: only }) : undefined;
  // They may not build by themselves, as when the call names a feature of a broken package.
  const tested = second?.isBuilt ? reportOfRuns(request, second) : { findings: [], tests: [], unchecked: sound };
  const unchecked = new Set([...broken, ...parts.map(({ name }) => name), ...(tested.unchecked ?? [])]);
  return {
    ...report,
    findings: [...report.findings, ...tested.findings],
    tests: tested.tests,
    output: [...errors.map(({ file, line, message }) => `${file}:${line}: ${message}`), built.stderr].join('\n'),
    unchecked: [...unchecked].sort(),
  };
}
