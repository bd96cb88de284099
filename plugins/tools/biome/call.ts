import { argv } from '../../../sdk/index.js';

export const WRITING = ['--write', '--fix', '--apply', '--apply-unsafe'];
const DROPPED_FLAGS = [
  ...WRITING,
  '--unsafe',
  '--verbose',
  '--use-server',
  '--profile-rules',
  '--profile-type-inference',
];
const DROPPED_OPTIONS = ['--reporter', '--reporter-file', '--max-diagnostics', '--colors', '--log-level', '--log-file'];
/** Every other option takes a value. */
const FLAGS = [
  '--staged',
  '--changed',
  '--error-on-warnings',
  '--no-errors-on-unmatched',
  '--skip-parse-errors',
  '--skip-errors',
];

/** `biome ci` prints in colour unless it is told not to. */
export const AS_JSON = ['--reporter=json', '--max-diagnostics=none', '--colors=off'];

export interface BiomeCall {
  readonly subcommand: string;
  /** Without those that write files or shape the output. */
  readonly options: string[];
  readonly paths: string[];
}

export function readCall([subcommand = '', ...rest]: readonly string[]): BiomeCall {
  const own = argv.without(rest, DROPPED_FLAGS, DROPPED_OPTIONS);
  return { subcommand, ...argv.separatePaths(own, (name) => !FLAGS.includes(name)) };
}
