import { join, resolve } from 'node:path';
import {
  argv,
  type ExecResult,
  type Finding,
  type FixRequest,
  groupBy,
  isError,
  type JsonMap,
  jsonIn,
  type MeasureRequest,
  mapsIn,
  parsing,
  type Report,
  repairs,
  reportOf,
  type Tool,
  type ToolCall,
} from '../../../sdk/index.js';
import { argumentsOf, type CargoCommand, requireInstalled } from './command.js';
import { findingIn, safeEdits } from './diagnostics.js';
import { keepingLockFile } from './lock-file.js';
import { unfinishedParts } from './unchecked.js';
import { buildEnvironment, noCrates, readWorkspace, refusals, type Workspace } from './workspace.js';

type Named = Pick<Tool, 'name' | 'install'>;

const BUILD_SCRIPT = /^error: failed to run custom build command for `(\S+)/;
const LOST_COMPILER = /^ +process didn't exit successfully: .*--crate-name .*\(signal: \d+/m;

export const recordsIn = (output: string): JsonMap[] =>
  output.split('\n').flatMap((line) => (line.startsWith('{"reason":') ? mapsIn(jsonIn(line)) : []));

/** Builds all that can be built. Cargo replays the warnings of what it need not build again. */
export function keepGoing({ run }: ToolCall, command: CargoCommand, env: Record<string, string>): Promise<ExecResult> {
  const options = [...argv.without(command.options, ['--keep-going']), '--keep-going', '--message-format=json'];
  return run(argumentsOf({ ...command, options }), { env });
}

/** Each build gives a type as much of its path and its arguments as is needed and fits there. */
const withoutSpelling = (message: string): string => message.replace(/\w+::|[<(][^`]*(?=`)/g, '');

/** What the compiler and the build scripts said, once each, though a file is compiled for its tests as well. */
export function buildFindings(
  tool: string,
  workspace: Workspace,
  records: readonly JsonMap[],
  text: string,
): Finding[] {
  const compiled = records.flatMap((record) => placed(tool, workspace, record) ?? []);
  const repeats = groupBy(compiled, ({ file, line, column, code, message }) =>
    [file, line, column, code, withoutSpelling(message)].join(),
  );
  const scripts = parsing
    .blocks(text.split('\n'), BUILD_SCRIPT, /^\S(?!aused by:)/)
    .map(({ heading: [, name], body }): Finding => {
      const member = workspace.packages.find((one) => one.name === name);
      const script = member?.targets.find(({ kind }) => kind.includes('custom-build'))?.src_path;
      const file = script ?? join(workspace.workspace_root, 'Cargo.toml');
      const detail = body.filter((line) => line.trim() !== '').slice(0, 30);
      return { tool, kind: 'collection', file, message: [`The build script of ${name} failed.`, ...detail].join('\n') };
    });
  return [...[...repeats.values()].flatMap((same) => same.find(isError) ?? same.slice(0, 1)), ...scripts];
}

/** Whether a build came to its end, and its findings account for a failure. */
export function isBuildOver(records: readonly JsonMap[], findings: readonly Finding[], text: string): boolean {
  const end = records.find(({ reason }) => reason === 'build-finished');
  return end !== undefined && (end.success === true || (findings.some(isError) && !LOST_COMPILER.test(text)));
}

/** Measures with `check`, `build` or `clippy`. Where the command caps lints, `isDenied` says which are errors. */
export async function measureBuild(
  { name, install }: Named,
  request: MeasureRequest,
  command: CargoCommand,
  isDenied: (record: JsonMap, workspace: Workspace) => boolean = () => false,
): Promise<Report> {
  const workspace = await readWorkspace(name, request, command);
  if ('exitCode' in workspace) return workspace;
  const env = buildEnvironment(workspace, request.build ? undefined : request.cache);
  const build = (): Promise<ExecResult> => keepGoing(request, command, env);
  const result = await (request.build ? build() : keepingLockFile(workspace.workspace_root, build));
  requireInstalled(result, install);
  const records = recordsIn(result.stdout);
  if (records.length === 0 && !result.ok) {
    return reportOf(name, request.shown, result, { findings: refusals(name, result, request), finished: false });
  }
  if (result.ok && records.length === 1) throw noCrates(request);

  const asMeant = records.map((record) =>
    isDenied(record, workspace) ? { ...record, message: { ...mapsIn(record.message)[0], level: 'error' } } : record,
  );
  const findings = buildFindings(name, workspace, asMeant, result.stderr);
  const finished = isBuildOver(records, buildFindings(name, workspace, records, result.stderr), result.stderr);
  const report = reportOf(name, request.shown, result, { findings, finished });
  const unchecked = result.ok ? [] : unfinishedParts(workspace, command.options, records).map((part) => part.name);
  return {
    ...report,
    exitCode: result.ok && findings.some(isError) ? 101 : report.exitCode,
    unchecked: unchecked.sort(),
  };
}

/** `cargo fix` cannot be held to some files, so the compiler's suggestions are applied here. */
export async function fixBuild({ name }: Named, request: FixRequest, command: CargoCommand): Promise<void> {
  const workspace = await readWorkspace(name, request, command);
  if ('exitCode' in workspace) return;
  const root = workspace.workspace_root;
  const env = buildEnvironment(workspace, request.cache);
  const { stdout } = await keepingLockFile(root, () => keepGoing(request, command, env));
  const fixes = recordsIn(stdout).flatMap((record) => {
    const finding = placed(name, workspace, record);
    return finding ? { finding, edits: safeEdits(record, root) } : [];
  });
  repairs.applyByteFixes(fixes, request);
}

function placed(tool: string, workspace: Workspace, record: JsonMap): Finding | undefined {
  const finding = findingIn(tool, record);
  return finding && { ...finding, file: resolve(workspace.workspace_root, finding.file ?? '') };
}
