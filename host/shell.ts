import { packagePath } from '../engine/package-path.js';

/** The shell that every Unix has, whatever is on PATH. */
export const SYSTEM_SHELL = '/bin/sh';

/** A program that is called as `sh` is, and in which a pipe fails when any part of it does. */
export const PIPEFAIL_SHELL = packagePath('host', 'pipefail-shell');

/** The command that runs POSIX shell text, for `exec`. Data goes in `args`, which the text reads as `"$@"`. */
export function inShell(script: string, args: readonly string[] = []): string[] {
  return [SYSTEM_SHELL, '-c', script, 'sh', ...args];
}
