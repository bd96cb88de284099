import { dirname, isAbsolute, resolve } from 'node:path';
import { setup } from '../../../sdk/index.js';

export interface Flag {
  /** Without dashes. */
  readonly name: string;
  readonly value?: string;
}

/** The arguments of `go`, taken apart. */
export interface GoCommand {
  readonly subcommand: string;
  /** Where it works, which `-C` changes. */
  readonly cwd: string;
  readonly flags: readonly Flag[];
  readonly packages: readonly string[];
  /** From `go test`: the rest of the line, which is for the test binary. */
  readonly rest: readonly string[];
}

const VALUED = new Set(
  `C o p asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile overlay pgo pkgdir tags toolexec
  covermode coverpkg vettool exec vet bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz
  fuzzminimizetime fuzztime list memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run
  shuffle skip timeout trace`.split(/\s+/),
);
const REPORTING = ['C', 'json', 'v', 'x', 'work', 'a'];

export const goTool = {
  programs: ['go'],
  install: 'Install Go from https://go.dev/dl/.',
  accepts: (file: string): boolean => file.endsWith('.go'),
  isConfigured: (folder: string): boolean => setup.hasAny(folder, ['go.mod']),
};

export function goCommand(args: readonly string[], folder: string): GoCommand {
  const flags: Flag[] = [];
  const words: string[] = [];
  let index = 0;
  let areWordsOver = false;
  for (; index < args.length; index++) {
    const arg = args[index] ?? '';
    const [, name, value] = /^--?(?:test\.)?([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (arg === '--' || name === 'args') break;
    if (name !== undefined) {
      const isValued = VALUED.has(name) || (name === 'c' && words[0] === 'vet');
      flags.push({ name, value: value ?? (isValued ? args[++index] : undefined) });
      areWordsOver = words.length > 1;
    } else if (areWordsOver) {
      // The value of a flag that the tests define for themselves.
      const last = flags.at(-1);
      if (last?.value !== undefined) break;
      flags.splice(-1, 1, { name: last?.name ?? '', value: arg });
    } else words.push(arg);
  }
  const [subcommand = '', ...packages] = words;
  const cwd = resolve(folder, flags.find(({ name }) => name === 'C')?.value ?? '.');
  return { subcommand, cwd, flags, packages, rest: args.slice(index) };
}

export function hasFlag({ flags }: GoCommand, ...names: string[]): boolean {
  return flags.some(({ name }) => names.includes(name));
}

export function isCallOf(subcommand: string, command: GoCommand): boolean {
  return command.subcommand === subcommand && !hasFlag(command, 'n', 'h', 'help');
}

/** The flags to measure with, of those that `keep` accepts. None lets Go edit go.mod. */
export function flagsOf({ flags }: GoCommand, keep: (name: string) => boolean): string[] {
  return flags
    .filter(({ name }) => keep(name) && !REPORTING.includes(name))
    .map(({ name, value }) => {
      if (name === 'mod' && value === 'mod') return '-mod=readonly';
      // The last -gcflags that matches a package replaces the others.
      if (name === 'gcflags') return `-gcflags=${value} -e`;
      return value === undefined ? `-${name}` : `-${name}=${value}`;
    });
}

/** Without it, the compiler stops at ten errors in a package. */
export const ALL_ERRORS = '-gcflags=-e';

/** Go checks whole packages: a file stands for its own, and a folder for all that are under it. */
export function patternsFor(paths: readonly string[]): string[] {
  const patterns = (paths.length > 0 ? paths : ['.']).map((path) =>
    path.endsWith('.go') ? dirname(path) : `${path.replace(/\/(\.\.\.)?$/, '')}/...`,
  );
  return [...new Set(patterns.map((path) => (isAbsolute(path) || /^\.\.?(\/|$)/.test(path) ? path : `./${path}`)))];
}
