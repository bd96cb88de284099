import { posix } from 'node:path';
import type { shell } from '../../../sdk/index.js';

/** How one test runner is told to run less than everything. `hasSeparator` says that its call has a `--` already. */
export interface Runner {
  readonly name: string;
  /** The programs that start it, each with the subcommand or option that it needs. */
  readonly calls: readonly string[];
  /** The arguments that select these files. None when it cannot select them, and so runs them with the rest. */
  files(paths: readonly string[], hasSeparator: boolean): string[];
  /** The arguments that select tests by name. */
  filter(pattern: string, hasSeparator: boolean): string[];
}

const listed = (paths: readonly string[]): string[] => [...paths];
const option = (name: string) => (pattern: string) => [`${name}=${pattern}`];

function goPackages(paths: readonly string[]): string[] {
  return [...new Set(paths.map((path) => posix.dirname(path)))].map((folder) => (folder === '.' ? '.' : `./${folder}`));
}

/** Cargo can name only the integration tests directly under tests/. */
function cargoTargets(paths: readonly string[], hasSeparator: boolean): string[] {
  const names = paths.flatMap((path) => /^tests\/([\w-]+)(?:\/main)?\.rs$/.exec(path)?.[1] ?? []);
  return names.length < paths.length || hasSeparator ? [] : names.map((name) => `--test=${name}`);
}

const RUNNERS: readonly Runner[] = [
  { name: 'vitest', calls: ['vitest'], files: listed, filter: option('--testNamePattern') },
  {
    name: 'jest',
    calls: ['jest', 'react-scripts test'],
    // Without the flag, jest reads each path as a regular expression.
    files: (paths) => ['--runTestsByPath', ...paths],
    filter: option('--testNamePattern'),
  },
  { name: 'mocha', calls: ['mocha', '_mocha'], files: listed, filter: option('--grep') },
  { name: 'playwright', calls: ['playwright test'], files: listed, filter: option('--grep') },
  { name: 'ava', calls: ['ava'], files: listed, filter: option('--match') },
  { name: 'bun', calls: ['bun test'], files: listed, filter: option('--test-name-pattern') },
  { name: 'node:test', calls: ['node --test', 'tsx --test'], files: listed, filter: option('--test-name-pattern') },
  { name: 'pytest', calls: ['pytest', 'py.test'], files: listed, filter: (pattern) => ['-k', pattern] },
  { name: 'go', calls: ['go test'], files: goPackages, filter: option('-run') },
  {
    name: 'cargo',
    calls: ['cargo test'],
    files: cargoTargets,
    filter: (pattern, hasSeparator) => (hasSeparator ? [pattern] : ['--', pattern]),
  },
  { name: 'maven', calls: ['mvn', 'mvnw'], files: () => [], filter: option('-Dtest') },
  { name: 'gradle', calls: ['gradle', 'gradlew'], files: () => [], filter: (pattern) => ['--tests', pattern] },
  { name: 'dotnet', calls: ['dotnet test'], files: () => [], filter: (pattern) => ['--filter', pattern] },
  {
    // These would take a further argument for the name of another task.
    name: 'task',
    calls: ['make', 'just', 'rake', 'tox', 'nox', 'ctest', 'bazel', 'sbt', 'turbo', 'nx', 'lerna', 'unittest'],
    files: () => [],
    filter: () => [],
  },
];

/** A project's own script is given plain arguments. */
export const OWN_SCRIPT: Runner = { name: 'command', calls: [], files: listed, filter: (pattern) => [pattern] };

function isCall(call: string, words: readonly shell.Word[]): boolean {
  const [program, needed] = call.split(' ');
  // With their quotes, since a quoted word is an argument. `+nightly` chooses cargo's toolchain.
  const texts = words.map(({ text }) => text).filter((text) => !text.startsWith('+'));
  return texts.some(
    (text, at) =>
      posix.basename(text).replace(/\.[cm]?js$/, '') === program &&
      (!needed || (needed.startsWith('-') ? texts.includes(needed, at) : texts[at + 1] === needed)),
  );
}

/** The runner that one of some commands starts, behind whatever launcher. */
export function runnerIn(commands: readonly (readonly shell.Word[])[]): Runner {
  return RUNNERS.find(({ calls }) => calls.some((call) => commands.some((words) => isCall(call, words)))) ?? OWN_SCRIPT;
}
