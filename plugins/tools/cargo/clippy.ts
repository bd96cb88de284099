import { join } from 'node:path';
import { argv, defineTool, type JsonMap, setup, type Tool, textAt, valueAt } from '../../../sdk/index.js';
import { fixBuild, measureBuild } from './build.js';
import { type CargoCommand, cargoCommand, cargoTool, isCallOf } from './command.js';
import { compilerParser } from './parser.js';
import type { Workspace } from './workspace.js';

const FIXING = ['--fix', '--allow-dirty', '--allow-staged', '--allow-no-vcs', '--broken-code'];
const LEVEL_OF_WARNINGS = /(?:^| )(-[ADWF]|--(?:allow|deny|warn|forbid))[ =]?warnings(?= |$)/g;

export const cargoClippy: Tool = defineTool({
  name: 'cargo-clippy',
  role: 'checker',
  ...cargoTool,
  install: 'Install it with `rustup component add clippy`.',
  replaces: ['cargo-check'],
  parser: compilerParser('cargo-clippy', true),
  isConfigured(folder) {
    const manifest = setup.tomlOf(join(folder, 'Cargo.toml'));
    const lints = valueAt(manifest, 'lints', 'clippy') ?? valueAt(manifest, 'workspace', 'lints', 'clippy');
    return lints !== undefined || setup.hasAny(folder, ['clippy.toml', '.clippy.toml']);
  },
  usual: () => ['cargo', 'clippy', '--workspace', '--all-targets'],
  understand: (args) => (isCallOf('clippy', args) ? (argv.has(args, '--fix') ? 'rewrites' : 'checks') : null),
  measure(request) {
    const isCapped = deniesEveryLint(cargoCommand(request.args));
    return measureBuild(cargoClippy, request, checking(request.args), isCapped ? isLintOfMember : undefined);
  },
  fix: (request) => fixBuild(cargoClippy, request, checking(request.args)),
});

/** A crate with a denied lint hides those that need it. Capped, its lints are warnings, and cargo goes on. */
function checking(args: readonly string[]): CargoCommand {
  const command = cargoCommand(args);
  const cap = deniesEveryLint(command) ? ['--cap-lints=warn'] : [];
  return { ...command, options: argv.without(command.options, FIXING), passed: [...command.passed, ...cap] };
}

/** Only then is it known, under a cap, which lints would have been errors. */
function deniesEveryLint({ options, passed }: CargoCommand): boolean {
  const level = [...passed.join(' ').matchAll(LEVEL_OF_WARNINGS)].at(-1)?.[1] ?? '';
  const sparesMembers = argv.has([...options, ...passed], '--no-deps') && !argv.has(options, '--workspace', '--all');
  return /^(-D|-F|--deny|--forbid)$/.test(level) && !sparesMembers && !argv.has(passed, '--force-warn', '--cap-lints');
}

function isLintOfMember(record: JsonMap, { packages }: Workspace): boolean {
  const isLint =
    textAt(record, 'message', 'level') === 'warning' && /^[a-z]/.test(textAt(record, 'message', 'code', 'code'));
  return isLint && packages.some(({ id }) => id === record.package_id);
}
