import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { argv, setup } from '../../../sdk/index.js';

export const hasConfig = (folder: string): boolean => setup.hasAny(folder, ['tsconfig.json']);

/** A call of the compiler, taken apart. */
export interface CompilerCall {
  /** The tsconfig files that it starts from. None when it names source files, or finds no config. */
  readonly configs: string[];
  readonly namesSources: boolean;
  /** Its other arguments, without those about where output goes and how it is shown. */
  readonly options: string[];
}

const BUILD_ONLY = ['--build', '-b', '--force', '-f', '--verbose', '-v', '--stopBuildOnErrors'];
const SWITCHES = ['--pretty', '--noEmit', '--incremental', '-i', '--emitDeclarationOnly', '--listFiles'];
const SOURCE = /\.([cm]?[jt]sx?|vue)$/;

/** Leaves out switches, which the compiler lets a `true` or `false` follow. */
export function withoutSwitches(args: readonly string[], names: readonly string[]): string[] {
  return args.filter((arg, at) => !names.includes(/^(true|false)$/.test(arg) ? (args[at - 1] ?? '') : arg));
}

export function readCall(args: readonly string[], folder: string): CompilerCall {
  const rest = argv.without(withoutSwitches(args, SWITCHES), [], ['--project', '-p', '--tsBuildInfoFile']);
  const isBuild = argv.has(args, '--build', '-b');
  const isPath = (arg: string): boolean => !/^-|^(true|false)$/.test(arg);
  const named = isBuild ? rest.filter(isPath) : argv.valuesOf(args, '--project', '-p');
  const options = isBuild ? rest.filter((arg) => !isPath(arg) && !BUILD_ONLY.includes(arg)) : rest;
  const namesSources =
    named.length === 0 && options.some((arg, at) => SOURCE.test(arg) && options[at - 1] !== '--outFile');
  const places =
    named.length > 0 || namesSources ? named : setup.foldersUpToRepository(folder).filter(hasConfig).slice(0, 1);
  const configs = places.map((place) => {
    const path = resolve(folder, place);
    return existsSync(path) && statSync(path).isDirectory() ? join(path, 'tsconfig.json') : path;
  });
  return { configs, namesSources, options };
}
