import { argv } from '../../../sdk/index.js';

export const CHECKING = ['--check', '-c', '--list-different', '-l'];
export const WRITING = ['--write', '-w'];
const DROPPED_FLAGS = [
  ...CHECKING,
  ...WRITING,
  '--cache',
  '--no-cache',
  '--color',
  '--debug-check',
  '--experimental-cli',
  '--parallel',
  '--no-parallel',
];
const DROPPED_OPTIONS = ['--log-level', '--loglevel', '--cache-location', '--cache-strategy', '--parallel-workers'];
/** Every other option, a plugin's included, is taken to have a value. */
const FLAG =
  /^(-u|--(no-.*|ignore-unknown|use-tabs|(jsx-)?single-quote|single-attribute-per-line|(jsx-)?bracket-same-line|vue-indent-script-and-style|with-node-modules|experimental-ternaries|.*-pragma))$/;

/** The experimental CLI has other output, and keeps a cache in the project. */
export const CLASSIC_CLI = { PRETTIER_EXPERIMENTAL_CLI: undefined };

/** `-uw` is `-u -w`. */
export function unbundled(args: readonly string[]): string[] {
  return args.flatMap((arg) => (/^-[a-z]{2,}$/.test(arg) ? [...arg.slice(1)].map((letter) => `-${letter}`) : arg));
}

/** The arguments without those that say what to do with the files, and how to report it. */
export function ownArguments(args: readonly string[]): string[] {
  return argv.without(unbundled(args), DROPPED_FLAGS, DROPPED_OPTIONS);
}

/** The project's options and its `!pattern` exclusions, for running on other files. */
export function settingsIn(args: readonly string[]): string[] {
  const { options, paths } = argv.separatePaths(ownArguments(args), (name) => !FLAG.test(name));
  return [...options, ...paths.filter((path) => path.startsWith('!'))];
}
