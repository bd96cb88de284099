import { argv, type ExecResult, missingTool, own, plainText, setup } from '../../../sdk/index.js';

/** The arguments of `cargo`, taken apart. None of them chooses how it reports. */
export interface CargoCommand {
  /** `+nightly`, or nothing. */
  readonly toolchain: readonly string[];
  /** Cargo's own options, before the subcommand. */
  readonly globals: readonly string[];
  readonly subcommand: string;
  readonly options: readonly string[];
  /** What follows `--`, for clippy, rustfmt or the tests. */
  readonly passed: readonly string[];
}

const ALIASES: Readonly<Record<string, string>> = { b: 'build', c: 'check', t: 'test' };
const VALUED_GLOBALS = ['--color', '--config', '--explain', '-Z', '-C'];
const REPORTING = ['-q', '--quiet', '-v', '-vv', '--verbose', '--timings', '--future-incompat-report'];
const NO_CHECK = ['-h', '--help', '-V', '--version', '--list', '--explain', '--unit-graph', '--build-plan'];
const ABSENT = /^error: (no such (sub)?command: .*|(toolchain )?'[^'\n]*' is not installed.*)/m;

/** These outrank a config that would change what cargo prints. */
export const PLAIN_OUTPUT = { CARGO_TERM_COLOR: 'never', CARGO_TERM_QUIET: 'false', CARGO_TERM_VERBOSE: 'false' };

export const cargoTool = {
  programs: ['cargo'],
  install: 'Install Rust from https://rustup.rs/.',
  accepts: (file: string): boolean => file.endsWith('.rs'),
  isConfigured: (folder: string): boolean => setup.hasAny(folder, ['Cargo.toml']),
};

export function cargoCommand(args: readonly string[]): CargoCommand {
  const start = args[0]?.startsWith('+') ? 1 : 0;
  const at = args.findIndex(
    (arg, index) => index >= start && !arg.startsWith('-') && !VALUED_GLOBALS.includes(args[index - 1] ?? ''),
  );
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const plain = (some: readonly string[]): string[] =>
    argv.without(some.flatMap(detached), REPORTING, ['--color', '--message-format']);
  const word = args[at] ?? '';
  return {
    toolchain: args.slice(0, start),
    globals: plain(args.slice(start, at)),
    subcommand: own(ALIASES, word) ?? word,
    options: plain(args.slice(at + 1, end)),
    passed: args.slice(end + 1),
  };
}

/** `-pname` is `-p name`. */
const detached = (arg: string): string[] => (/^-[pFZ][^=]/.test(arg) ? [arg.slice(0, 2), arg.slice(2)] : [arg]);

export function isCallOf(subcommand: string, args: readonly string[]): boolean {
  const command = cargoCommand(args);
  return command.subcommand === subcommand && !argv.has(args, ...NO_CHECK) && !argv.has(command.passed, ...NO_CHECK);
}

export function argumentsOf({ toolchain, globals, subcommand, options, passed }: CargoCommand): string[] {
  return [...toolchain, ...globals, subcommand, ...options, ...(passed.length > 0 ? ['--', ...passed] : [])];
}

/** Cargo may be there without the toolchain or the component that a call needs. */
export function requireInstalled({ ok, stderr }: ExecResult, install: string): void {
  const absent = ok ? undefined : ABSENT.exec(plainText(stderr))?.[1];
  if (absent) throw missingTool(`cargo says: ${absent}`, install);
}
