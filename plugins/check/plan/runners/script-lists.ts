// npm-run-all and concurrently, which run a list of scripts or commands.
import { basename } from 'node:path';
import micromatch from 'micromatch';
import { setup, shell } from '../../../../sdk/index.js';
import type { Runner } from '../follow.js';
import { putAfter, type Step } from '../step.js';
import { readOptions } from './options.js';
import { packageFolderOf, runScript } from './scripts.js';

const IN_PARALLEL = ['-p', '--parallel'];
const IN_ORDER = ['-s', '--sequential', '--serial'];
const HARMLESS = [
  '-c',
  '--continue-on-error',
  '-l',
  '--print-label',
  '-n',
  '--print-name',
  '--silent',
  '--aggregate-output',
];

export const runAll: Runner = ([program, ...args], scope, follower) => {
  const folder = packageFolderOf(scope.folder);
  const steps: Step[] = [];
  let isParallel = basename(program?.value ?? '') === 'run-p';
  let before: Step[] = [];
  for (const { value } of args) {
    if (HARMLESS.includes(value) || (value === '-s' && program?.value !== 'npm-run-all')) continue;
    if ([...IN_PARALLEL, ...IN_ORDER].includes(value)) {
      [isParallel, before] = [IN_PARALLEL.includes(value), [...steps]];
      continue;
    }
    // `{@}` stands for the arguments after `--`, of which there are none here.
    const [pattern, ...rest] = (shell.commandsIn(value)[0] ?? []).filter((word) => !/^(--|\{.*\})$/.test(word.value));
    if (value === '--') break;
    if (!pattern || value.startsWith('-')) return null;
    const asPath = (name: string): string => name.replaceAll(':', '/');
    const names = setup
      .manifestKeys(folder, 'scripts')
      .filter((name) => micromatch.isMatch(asPath(name), asPath(pattern.value)));
    for (const name of names.length > 0 ? names : [pattern.value]) {
      const found = runScript(folder, name, rest, scope, follower);
      if (!found) return null;
      putAfter(isParallel ? before : steps, found, true);
      steps.push(...found);
    }
  }
  return steps;
};

export const concurrently: Runner = ([, ...args], scope, follower) => {
  const options = readOptions(args, {
    flags: ['--kill-others-on-fail', '--group', '-g', '--raw', '-r', '--timings', '--no-color', '--pad-prefix'],
    valued: ['--names', '-n', '--prefix-colors', '--prefixColors', '-c', '--prefix', '-p', '--max-processes', '-m'],
  });
  if (!options) return null;
  const folder = packageFolderOf(scope.folder);
  const lists = options.words.flatMap((command): (Step[] | null)[] => {
    const [, pattern, omitted] = /^(?:npm|pnpm|yarn|bun|node):([^\s(]+)(?:\(!([\w:-]+)\))?$/.exec(command) ?? [];
    if (!pattern) return [/^\w+:/.test(command) ? null : follower.text(command, scope)];
    const names = micromatch(setup.manifestKeys(folder, 'scripts'), pattern).filter(
      (name) => !omitted || !name.includes(omitted),
    );
    return names.map((name) => runScript(folder, name, [], scope, follower));
  });
  return lists.every((list) => list !== null) ? lists.flat() : null;
};
