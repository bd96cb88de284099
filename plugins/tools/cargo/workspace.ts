import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  argv,
  type ExecResult,
  type Finding,
  isError,
  isMap,
  type JsonMap,
  jsonIn,
  mapsIn,
  nothingChecked,
  plainText,
  type Report,
  reportOf,
  type ToolCall,
  textAt,
  textsIn,
  valueAt,
} from '../../../sdk/index.js';
import { type CargoCommand, cargoTool, PLAIN_OUTPUT, requireInstalled } from './command.js';
import { drawnErrors } from './parser.js';

export interface Target {
  readonly name: string;
  readonly kind: readonly string[];
  readonly src_path: string;
  readonly test: boolean;
  readonly 'required-features'?: readonly string[];
}

export interface Member {
  readonly id: string;
  readonly name: string;
  readonly manifest_path: string;
  readonly edition: string;
  readonly targets: readonly Target[];
}

/** As `cargo metadata` gives it. */
export interface Workspace {
  readonly workspace_root: string;
  readonly target_directory: string;
  readonly packages: readonly Member[];
  readonly workspace_default_members?: readonly string[];
}

const BAD_SETUP = /manifest|Cargo\.(toml|lock)|lock file|no matching package|select a version|feature|cyclic|config/;
const NETWORK = /network|download|failed to (fetch|update)/;

/** The workspace that a call is about, or the report of why cargo cannot read it. It writes no Cargo.lock. */
export async function readWorkspace(tool: string, call: ToolCall, command: CargoCommand): Promise<Workspace | Report> {
  const options = argv.only(command.options, [], ['--manifest-path', '--config', '-Z']);
  const result = await call.run(
    [...command.toolchain, ...command.globals, 'metadata', '--no-deps', '--format-version=1', ...options],
    { env: PLAIN_OUTPUT },
  );
  requireInstalled(result, cargoTool.install);
  const metadata = jsonIn(result.stdout);
  const workspace =
    result.ok && isMap(metadata) && Array.isArray(metadata.packages) ? workspaceIn(metadata) : undefined;
  if (workspace?.packages.length === 0 || /could not find `Cargo\.toml`|has no members/.test(result.stderr)) {
    throw noCrates(call);
  }
  return workspace ?? reportOf(tool, call.shown, result, { findings: refusals(tool, result, call), finished: false });
}

function workspaceIn(metadata: JsonMap): Workspace {
  // A list that is missing means something else than an empty one.
  const listAt = (entry: JsonMap, key: string): string[] | undefined =>
    entry[key] ? textsIn(valueAt(entry, key)) : undefined;
  const targetIn = (target: JsonMap): Target => ({
    name: textAt(target, 'name'),
    kind: textsIn(valueAt(target, 'kind')),
    src_path: textAt(target, 'src_path'),
    test: target.test === true,
    'required-features': listAt(target, 'required-features'),
  });
  return {
    workspace_root: textAt(metadata, 'workspace_root'),
    target_directory: textAt(metadata, 'target_directory'),
    packages: mapsIn(metadata.packages).map((member) => ({
      id: textAt(member, 'id'),
      name: textAt(member, 'name'),
      manifest_path: textAt(member, 'manifest_path'),
      edition: textAt(member, 'edition'),
      targets: mapsIn(member.targets).map(targetIn),
    })),
    workspace_default_members: listAt(metadata, 'workspace_default_members'),
  };
}

export function noCrates({ shown }: ToolCall): Error {
  return nothingChecked(`\`${shown}\` found no crate to check.`, 'Check its options, and the members in Cargo.toml.');
}

/** Why cargo would not begin, where the cause is in the project's manifests. */
export function refusals(tool: string, { stderr }: Pick<ExecResult, 'stderr'>, { folder }: ToolCall): Finding[] {
  const text = plainText(stderr);
  const placed = drawnErrors(tool, text.split('\n')).filter(isError);
  // Unlike rustc's, cargo's own paths are from where it runs.
  if (placed.length > 0) return placed.map((error) => ({ ...error, file: resolve(folder, error.file ?? '') }));
  const message = /^error: (.*)/ms.exec(text)?.[1]?.trim() ?? '';
  if (!BAD_SETUP.test(message) || NETWORK.test(message)) return [];
  const manifest = [...message.matchAll(/`(\/[^`\n]*Cargo\.toml)`/g)].at(-1)?.[1];
  return [{ tool, kind: 'config', file: manifest ?? resolve(folder, 'Cargo.toml'), message }];
}

/** The members that a call's options choose. */
export function chosenMembers(
  { packages, workspace_default_members }: Workspace,
  options: readonly string[],
): Member[] {
  const isAmong = (specs: readonly string[], { name }: Member): boolean =>
    specs.some((spec) => new RegExp(`^${spec.replace(/@.*|[^\w*-]/g, '').replaceAll('*', '.*')}$`).test(name));
  if (argv.has(options, '--workspace', '--all')) {
    return packages.filter((member) => !isAmong(argv.valuesOf(options, '--exclude'), member));
  }
  const specs = argv.valuesOf(options, '--package', '-p');
  if (specs.length > 0) return packages.filter((member) => isAmong(specs, member));
  return packages.filter(({ id }) => workspace_default_members?.includes(id) ?? true);
}

/** The variables under which cargo makes no new target folder in the project. */
export function buildEnvironment(workspace: Workspace, cache: string | undefined): Record<string, string> {
  const { target_directory: target, workspace_root: root } = workspace;
  const isTheProjects = cache === undefined || target !== join(root, 'target') || existsSync(target);
  // Both CARGO_TARGET_DIR and --target-dir outrank this one.
  return isTheProjects ? PLAIN_OUTPUT : { ...PLAIN_OUTPUT, CARGO_BUILD_TARGET_DIR: cache };
}
