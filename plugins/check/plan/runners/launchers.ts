// Programs that start one other program or script.
import { basename, join, resolve } from 'node:path';
import { setup, shell } from '../../../../sdk/index.js';
import type { Follower, Runner } from '../follow.js';
import { type Scope, withAssignments } from '../scope.js';
import type { Step } from '../step.js';
import { toolStep } from '../tool-step.js';
import { readOptions } from './options.js';
import { packageFolderOf, runScript } from './scripts.js';

/** The word after one of these names a package or a group, though it may look like a tool. */
const NAMES_A_PACKAGE = ['--with', '--from', '--package', '-p', '--group', '--only-group', '--extra'];
const SHELL_SCRIPT = /^#!.*\b(?:ba|da)?sh\b(.*)/;

/** `env A=1 tsc`, `time tsc`. */
export const prefix: Runner = ([, ...words], scope, follower) => {
  const start = words.findIndex(({ value, isFixed }) => !isFixed || !/^\w+=/.test(value));
  return start < 0
    ? null
    : follower.known(words.slice(start), withAssignments(scope, shell.valuesOf(words.slice(0, start))));
};

/** A program that stays in front of the tool, as in `python -m mypy` and `c8 node --test`. */
export const launcher: Runner = (words, scope, follower) => {
  const needsModule = /^(python|coverage)/.test(basename(words[0]?.value ?? ''));
  for (let at = 1; at < words.length; at++) {
    const before = words[at - 1]?.value ?? '';
    if (needsModule ? before !== '-m' : NAMES_A_PACKAGE.includes(before)) continue;
    const step = toolStep(words.slice(0, at), words.slice(at), scope, follower);
    if (step) return [step];
  }
  return null;
};

/** `uv run` would first sync the environment, which a check has no business doing where the program is there already. */
export const pythonEnvironment: Runner = (words, scope, follower) => {
  if (words[1]?.value !== 'run') return null;
  const options = readOptions(words.slice(2), {
    flags: [
      '--frozen',
      '--locked',
      '--no-sync',
      '--dev',
      '--all-extras',
      '--all-groups',
      '--all-packages',
      '--active',
      '--offline',
      '--quiet',
      '-q',
    ],
    valued: ['--directory', '--package', '--group', '--only-group', '--extra'],
    stopsAfter: (seen) => seen.length > 0,
  });
  if (!options)
    return shell.valuesOf(words).some((word) => word.startsWith('--directory'))
      ? null
      : launcher(words, scope, follower);
  const inner = { ...scope, folder: resolve(scope.folder, options.values('--directory').at(-1) ?? '.') };
  const command = words.slice(words.length - options.rest.length - options.words.length);
  const program = command[0]?.value ?? '';
  const isInstalled = setup
    .virtualEnvironments(inner.folder)
    .some((folder) => setup.hasAny(join(folder, 'bin'), [program]));
  if (isInstalled || ['make', 'poe'].includes(program) || !setup.locateTool(scope.folder, words[0]?.value ?? ''))
    return follower.known(command, inner);
  return options.has('--directory') ? null : launcher(words, scope, follower);
};

/** `node --run lint`, or `node node_modules/typescript/bin/tsc`. */
export const nodeProgram: Runner = (words, scope, follower) => {
  const [, flag, name, ...rest] = words;
  if (flag?.value === '--run' && name)
    return runScript(packageFolderOf(scope.folder), name.value, rest.slice(1), scope, follower);
  const at = words.findIndex(({ value }, index) => index > 0 && !value.startsWith('-'));
  const step = words[at]?.value.includes('node_modules/')
    ? toolStep(words.slice(0, at), words.slice(at), scope, follower)
    : null;
  return step && [step];
};

/** `sh -c 'tsc'`, or `sh check.sh`. */
export const shellProgram: Runner = (words, scope, follower) => {
  const [, ...args] = words;
  const at = args.findIndex(({ value }) => !value.startsWith('-'));
  const [flags, subject] = [shell.valuesOf(args.slice(0, at)).join(''), args[at]];
  if (!subject?.isFixed) return null;
  if (!flags.includes('c'))
    return scriptFile(words, subject.value, flags.includes('e'), at === args.length - 1, scope, follower);
  const steps = at === args.length - 1 ? follower.text(subject.value, scope, flags.includes('e')) : [];
  return steps.some(({ tool }) => tool) ? steps : [follower.whole(shell.textOf(words), scope, subject.value)];
};

/** `./check.sh`. */
export const shellScript: Runner = (words, scope, follower) => {
  const path = words[0]?.value ?? '';
  const flags = path.includes('/') ? SHELL_SCRIPT.exec(setup.textOf(resolve(scope.folder, path)))?.[1] : undefined;
  return flags === undefined ? null : scriptFile(words, path, /-\w*e/.test(flags), words.length === 1, scope, follower);
};

/** A script is taken apart only when every command in it is known. Its own may lean on its shell, or on its `$0`. */
function scriptFile(
  words: readonly shell.Word[],
  path: string,
  stops: boolean,
  isBare: boolean,
  scope: Scope,
  follower: Follower,
): Step[] {
  const file = resolve(scope.folder, path);
  const text = setup.textOf(file);
  const inner = follower.enter(scope, {
    name: basename(file),
    command: shell.textOf(words),
    folder: scope.folder,
    file,
  });
  const steps = inner && isBare ? follower.text(text, inner, stops) : [];
  const isKnown =
    steps.length > 0 &&
    steps.every(
      ({ tool, trail, launch }) => (tool && !/\$[\d@*]/.test(launch.expand)) || trail.length > scope.trail.length + 1,
    );
  if (isKnown) return steps;
  const step = follower.whole(shell.textOf(words), scope, text);
  if (!shell.pipesToDisplay(text) || !setup.locateTool(scope.folder, 'bash')) return [step];
  const fromPath = words.slice(words.findIndex(({ value }) => value === path));
  return [{ ...step, command: `bash ${stops ? '-eo' : '-o'} pipefail ${shell.textOf(fromPath)}` }];
}
